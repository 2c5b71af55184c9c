"""Generating a bank, in a run that survives being killed."""

import json
import os
import re
import time
from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from golfsolve.bank.bank_file import Recipe, write_bank
from golfsolve.bank.files import identity_of, is_same_path, locked, output_path
from golfsolve.jobs.earlier_work import EarlierWork
from golfsolve.jobs.selection import Selection
from golfsolve.jobs.tasks import KeepDeals
from golfsolve.jobs.verify import BankInfo, summarise
from golfsolve.solver.families import family_of
from golfsolve.solver.model.errors import InputError, one_of, whole_number
from golfsolve.solver.model.grades import GRADER_VERSION, Difficulty
from golfsolve.solver.model.rules import Rules, require_rules
from golfsolve.sources.choice import open_source
from golfsolve.work.batches import Batch
from golfsolve.work.journal import Journal
from golfsolve.work.pools import pool_opener
from golfsolve.work.schedule import ProgressReport, run_in_order

DEFAULT_COUNT = 1000
DEFAULT_GIVE_UP = 100_000
LARGEST_BATCH = 2048


@dataclass(frozen=True)
class Generated:
    """What `generate` did."""

    bank: BankInfo
    added: int
    """The deals that the bank has gained; 0 if it was long enough already."""
    tried: int
    """Deals of the source that the bank was chosen from, in this run and earlier ones."""
    repeats: int
    """Deals that this run passed over because the bank had them already."""
    shortfall: str | None
    """Why the bank has fewer deals than were asked for, if it has."""
    seconds: float

    def to_json(self) -> dict[str, Any]:
        """The summary as plain data, with the bank's fields among its own."""
        own = {key: value for key, value in vars(self).items() if key != "bank"}
        return own | self.bank.to_json()


def generate(
    rules: Rules,
    count: int | None = None,
    *,
    out: str | os.PathLike[str] | None = None,
    force: bool = False,
    start: int | None = None,
    shuffle: str | None = None,
    deals_from: str | os.PathLike[str] | None = None,
    max_left: int = 0,
    give_up: int = DEFAULT_GIVE_UP,
    grade: bool = False,
    difficulty: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: ProgressReport | None = None,
) -> Generated:
    """Write the first `count` deals whose best score is at most `max_left` to a bank.

    The deals are numbered from `start`, or read from the file `deals_from`. Without `count`, that
    is 1,000 deals, or the whole file. The same call goes on with an unfinished run, and a larger
    `count` extends a finished bank. If the deals run out, or `give_up` in a row are not kept, the
    bank is written as it is and the result has a `shortfall`.
    """
    began = time.perf_counter()
    require_rules(rules)
    if count is not None:
        whole_number(count, "`count`", 1)
    elif deals_from is None:
        count = DEFAULT_COUNT
    whole_number(give_up, "`give_up`", 1)
    _check_reachable(rules, whole_number(max_left, "`max_left`", -52, 52))
    tier = None if difficulty is None else one_of(Difficulty, difficulty, "difficulty")
    task = KeepDeals(rules, max_left, grade or tier is not None, tier)
    open_pool = pool_opener(jobs, scheduler)
    path = output_path(default_path(rules) if out is None else out)
    if deals_from is not None and is_same_path(deals_from, path):
        raise InputError(f"{path} is the input too: choose another `out`")
    source = open_source(rules, start, shuffle, deals_from)
    recipe = Recipe(source.identity(), max_left, GRADER_VERSION if task.grade else None, tier)

    with locked(path):
        found_there = identity_of(path)
        earlier = EarlierWork(path, rules, recipe, source, force)
        with closing(earlier.journal):
            selection = earlier.select(lambda: Selection(source, count, give_up))
            batches = run_in_order(open_pool, task, source.take, LARGEST_BATCH)
            _choose_deals(batches, selection, earlier.journal, progress or (lambda _: None))
        had = earlier.bank.info if earlier.bank else None
        if had is not None and had.count == selection.kept:
            bank = had
        elif identity_of(path) != found_there and not force:
            raise InputError(
                f"{path} appeared or changed during the run: move it and run this again, "
                "or replace it with `force`"
            )
        else:
            recipe = replace(recipe, source=source.describe(selection.last_kept))
            bank = _write(path, rules, recipe, selection.kept, earlier.lines(selection.kept))
        earlier.tidy(selection.last_kept)
    return Generated(
        bank=bank,
        added=bank.count - (had.count if had else 0),
        tried=selection.mark.deals,
        repeats=selection.repeats,
        shortfall=selection.shortfall(),
        seconds=time.perf_counter() - began,
    )


def _check_reachable(rules: Rules, max_left: int) -> None:
    """Refuse to look for a score that no deal has."""
    lowest = family_of(rules).lowest_score(rules)
    if max_left >= lowest:
        return
    if reason := family_of(rules).why_never_won(rules):
        goal = "be won" if max_left <= 0 else f"be played down to {max_left}"
        raise InputError(
            f"{rules.variant} at level {rules.level} can never {goal}: {reason}. "
            f"Use `level` relaxed to allow wrap, or `max_left` N with N of {lowest} or more"
        )
    raise InputError(
        f"`max_left` {max_left} is out of reach: with a stock of {rules.stock}, "
        f"no score is below {lowest}"
    )


def default_path(rules: Rules) -> Path:
    """A name from a rule file is any text, and must not become a path elsewhere."""
    name = re.sub(r"[^\w-]+", "-", rules.variant).strip("-")[:40] or "custom"
    return Path(f"{name}-{rules.level}.jsonl")


def _choose_deals(
    batches: Generator[tuple[Batch, list[tuple[int, bytes]]], None, None],
    selection: Selection,
    journal: Journal,
    report: ProgressReport,
) -> None:
    with closing(batches):
        while not selection.stop:
            report(selection.progress())
            if (outcome := next(batches, None)) is None:
                return
            journal.append(list(selection.choose(*outcome)))
    report(selection.progress())


def _write(
    path: Path, rules: Rules, recipe: Recipe, count: int, lines: Iterable[bytes]
) -> BankInfo:
    kinds: Counter[tuple[int, str | None]] = Counter()

    def tallied() -> Iterator[bytes]:
        for line in lines:
            deal = json.loads(line)
            kinds[deal["best_score"], deal.get("difficulty")] += 1
            yield line

    write_bank(path, rules, recipe, count, tallied())
    return summarise(path, rules, vars(recipe), kinds.elements())
