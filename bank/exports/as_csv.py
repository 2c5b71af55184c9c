"""The `csv` format has a header row, and a row for each deal."""

import csv
import io
from collections.abc import Iterable, Iterator
from typing import Any

from golfsolve.bank.exports.contents import Contents

RULE_COLUMNS = ("variant", "level", "draw", "passes", "stock_top")
FORMULA_STARTS = ("=", "+", "-", "@")
TEXT_PREFIX = "'"


def as_csv(contents: Contents) -> Iterator[str]:
    rules = contents.header.rules.to_json()
    rule_cells = {key: rules[key] for key in RULE_COLUMNS if key in rules}
    records: Iterable[dict[str, Any]] = contents.records()
    has_found_points = False
    if "points" in rules and contents.is_limited:
        # Only the deals tell, since those that release 1.1.0 wrote have no found points.
        records = list(records)
        has_found_points = any("found_points" in record for record in records)
    columns = [*_deal_columns(contents, has_found_points), *rule_cells]
    yield _row(columns)
    for record in records:
        cells = record | rule_cells
        yield _row(cells.get(column) for column in columns)


def _deal_columns(contents: Contents, has_found_points: bool) -> list[str]:
    graded = contents.header.recipe.grader is not None
    has_points = contents.header.rules.points is not None
    wanted = {
        "date": contents.epoch is not None,
        "number": True,
        "id": contents.source == "file",
        "cards": True,
        "score": contents.is_limited,
        "best_score": True,
        "solution": contents.solutions,
        "fair_solution": contents.header.recipe.expert is not None and contents.solutions,
        "best_points": has_points,
        "points_solution": has_points and contents.solutions,
        "found_points": has_found_points,
        "found_points_solution": has_found_points and contents.solutions,
        "win_chance": graded,
        "mean_score": graded,
        "difficulty": graded,
    }
    return [column for column, is_wanted in wanted.items() if is_wanted]


def _row(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in cells)
    return line.getvalue()


def _as_text(cell: str) -> str:
    """Prefix a cell that a spreadsheet would run as a formula (CSV injection).

    A cell that already starts with the prefix gets one too, so that the change can be reversed.
    """
    risky = cell.lstrip().startswith(FORMULA_STARTS) or cell.startswith((TEXT_PREFIX, "\t", "\r"))
    return TEXT_PREFIX + cell if risky else cell
