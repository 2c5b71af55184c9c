"""Answers go to standard output, and progress and messages go to standard error."""

import json
import logging
import sys
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from math import ceil
from typing import Any

from golfsolve.bank.summary import BankInfo
from golfsolve.commands.common.flags import with_flags
from golfsolve.solver.model.errors import shown
from golfsolve.solver.model.grading.grades import Grade

BAR_WIDTH = 40


def tell(message: str) -> None:
    """Print a message on standard error, with Python's arguments rewritten as flags."""
    wipe_progress_bar()
    with suppress(OSError):  # The work goes on when nobody listens.
        print(shown(with_flags(message)), file=sys.stderr, flush=True)


def wipe_progress_bar() -> None:
    """Clear the line for other output. The bar is drawn again at its next tick."""
    if sys.stderr.isatty():
        with suppress(OSError):
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


class NoticeHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell(record.getMessage())


class SilentLogger(logging.Logger):
    """Libraries get this logger, as Dask and Tornado log tracebacks that we report in a line."""

    def handle(self, record: logging.LogRecord) -> None:
        """Drop the record."""


def print_json(data: Mapping[str, Any]) -> None:
    print(json.dumps(data))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def percent(chance: float) -> str:
    """Format a chance, and never round a slim one to 0% or a good one to 100%."""
    text = f"{chance:.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text) if 0 < chance < 1 else text


def table(rows: Sequence[Sequence[str]], text_columns: int = 1) -> str:
    """Align rows in columns: the first `text_columns` to the left, and the figures to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if index < text_columns else cell.rjust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    )


def histogram(scores: Mapping[int, int], heading: str = "best score") -> str:
    if not scores:
        return "No scores."
    total, most = sum(scores.values()), max(scores.values())
    span = range(min(scores), max(scores) + 1)
    counts = [scores.get(score, 0) for score in span]
    rows = [
        [str(score), f"{n:,}", f"{n / total:.1%}"] for score, n in zip(span, counts, strict=True)
    ]
    head, *lines = table([[heading, "deals", "share"], *rows], text_columns=0).splitlines()
    bars = ["#" * -(-n * BAR_WIDTH // most) for n in counts]
    return "\n".join([head, *(f"{a}  {b}".rstrip() for a, b in zip(lines, bars, strict=True))])


def spread_rows(bank: BankInfo) -> list[list[str]]:
    """Return summary rows for a bank's scores, and for its points, tiers and fairness."""
    scores, points = bank.scores, bank.points
    rows = [["Scores", f"{_spread(scores, min, max)} (par is 0)" if scores else "none"]]
    if bank.rules.points:
        unproven = bank.count - sum(points.values())
        words = [_spread(points, max, min)] if points else []
        words += [f"{counted(unproven, 'deal')} not proven"] if unproven else []
        rows.append(["Points", "; ".join(words) or "none"])
    if bank.tiers:
        rows.append(["Tiers", ", ".join(f"{n:,} {tier}" for tier, n in bank.tiers.items())])
    if "expert" in bank.recipe:
        rows.append(["Fair", "each deal is won by playing the odds, with no peeking"])
    return rows


def _spread(deals: Mapping[int, int], best: Callable[..., int], worst: Callable[..., int]) -> str:
    mean = sum(value * count for value, count in deals.items()) / sum(deals.values())
    return f"best {best(deals):,}, mean {mean:,.2f}, worst {worst(deals):,}"


def percentiles(deals: Mapping[int, int]) -> str:
    """List the points that each share of the deals can yield, as a guide to star thresholds."""
    values = sorted(Counter(deals).elements(), reverse=True)
    shares = (0.1, 0.25, 0.5, 0.75, 0.9, 1)
    rows = [[f"{share:.0%}", f"{values[ceil(share * len(values)) - 1]:,}"] for share in shares]
    return table([["deals", "best points at least"], *rows], text_columns=0)


def source_in_words(source: Mapping[str, Any]) -> str:
    if "start" not in source:
        what = "a file" if source["kind"] == "file" else f"the secret key {source['key_id'][:8]}"
        return f"the first {source['deals']:,} of {what}"
    owner = "PySolFC's " if source["kind"] == "pysolfc" else ""
    return f"{owner}deal numbers from {source['start']}"


def grade_in_words(grade: Grade) -> str:
    return (
        f"{grade.difficulty}: a careful player who sees no hidden card wins "
        f"{grade.win_chance:.0%} of games, with a mean score of {grade.mean_score:g}"
    )
