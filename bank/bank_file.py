"""This module writes a bank file, and reads one back through the checker.

A bank is JSON Lines: a header with the rules, the recipe and two digests, and then a line a deal.
"""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

from golfsolve.bank import checker
from golfsolve.bank.files import open_input, replacing
from golfsolve.bank.recipe import Recipe, recipe_from_json
from golfsolve.bank.summary import BankInfo, BankStats
from golfsolve.solver.model.deals.numbering import LAST_NUMBER, Shuffle
from golfsolve.solver.model.deals.pysol import has_dealt
from golfsolve.solver.model.errors import CheckError, InputError
from golfsolve.solver.model.grading.grades import Difficulty, Grade
from golfsolve.solver.model.progress import Progress, ProgressReport
from golfsolve.solver.model.rules.rule_set import Rules, fits_version_1
from golfsolve.solver.model.rules.settings import rules_from_settings

DEALS_PER_REPORT = 1000


@dataclass(frozen=True)
class BankDeal:
    """This is one deal of a bank, with its best score and a solution."""

    number: int | None
    cards: str
    best_score: int | None
    """This is None only in a bank made with `max_nodes`, where it was not proven."""
    solution: str
    id: str | None = None
    grade: Grade | None = None
    score: int | None = None
    """In a bank made with `max_nodes`, this is the score that the solution reaches."""
    best_points: int | None = None
    """This is None if the rules have no points, or if it was not proven within `max_nodes`."""
    points_solution: str | None = None
    has_points: bool = field(default=False, repr=False)
    """This says whether the rules have points, and so whether the deal's line has their fields."""
    fair_solution: str | None = None
    """In a fair bank, this is the expert's winning line, played with no hidden card seen."""
    found_points: int | None = None
    """With points and `max_nodes`, these are the most that were found, proven or not."""
    found_points_solution: str | None = None

    def to_json(self) -> dict[str, Any]:
        """Return the fields of the deal's line."""
        points: dict[str, Any] = {
            "best_points": self.best_points,
            "points_solution": self.points_solution,
        }
        if self.found_points is not None:
            points |= {key: getattr(self, key) for key in checker.FOUND_POINTS_KEYS}
        return {
            "number": self.number,
            **({} if self.id is None else {"id": self.id}),
            "cards": self.cards,
            **({} if self.score is None else {"score": self.score}),
            "best_score": self.best_score,
            "solution": self.solution,
            **({} if self.fair_solution is None else {"fair_solution": self.fair_solution}),
            **(points if self.has_points else {}),
            **({} if self.grade is None else vars(self.grade)),
        }


@dataclass(frozen=True)
class Header:
    rules: Rules
    recipe: Recipe
    count: int
    sha256: str
    version: int


def json_line(data: dict[str, Any]) -> bytes:
    return json.dumps(data).encode() + b"\n"


def version_for(rules: Rules, recipe: Recipe) -> int:
    """Return the lowest format version that fits, so that earlier releases read all they can."""
    try:
        checker.check_rules(rules.to_json(), 2)
        checker.check_recipe(recipe.to_json(), 2)
    except checker.RejectedError:
        return 3
    return 1 if fits_version_1(rules) and recipe.fits_version_1() else 2


def write_bank(
    path: Path, rules: Rules, recipe: Recipe, count: int, lines: Iterable[bytes]
) -> BankInfo:
    """Write a bank of these `count` deal lines. `path` is replaced only once the bank is whole."""
    digest, stats = hashlib.sha256(), BankStats(rules, recipe)
    version = version_for(rules, recipe)
    header = {
        "format": checker.FORMAT,
        "version": version,
        "count": count,
        "sha256": digest.hexdigest(),  # The real digest, which is as long, replaces this one.
        "recipe": recipe.to_json(),
        "recipe_sha256": checker.recipe_digest(rules.to_json(), recipe.to_json()),
        "rules": rules.to_json(),
    }
    with replacing(path) as file:
        file.write(json_line(header))
        for line in lines:
            digest.update(line)
            stats.add(json.loads(line))
            file.write(line)
        if (stats.last_number or 0) > LAST_NUMBER:
            header["version"] = max(version, 2)
        file.seek(0)
        file.write(json_line(header | {"sha256": digest.hexdigest()}))
    return stats.summary(path)


class BankStream:
    """This reads a bank from an open file. It checks each deal in turn, and the digest last."""

    def __init__(self, file: BinaryIO, name: str, progress: ProgressReport | None = None) -> None:
        self._name, self._progress = name, progress
        try:
            self._reader = checker.BankReader(file)
            fields = self._reader.header
            rules = _rules_of(fields)
        except checker.RejectedError as error:
            raise CheckError(f"{name}: {error}") from None
        except InputError as error:
            raise CheckError(f"{name}: line 1: {error}") from None
        recipe = recipe_from_json(fields["recipe"])
        self.header = Header(rules, recipe, fields["count"], fields["sha256"], fields["version"])

    def __iter__(self) -> Iterator[BankDeal]:
        return map(self._deal, self._checked_fields())

    def stats(self) -> BankStats:
        """Check every deal, and keep only the counts."""
        stats = BankStats(self.header.rules, self.header.recipe)
        for fields in self._checked_fields():
            stats.add(fields)
        return stats

    def _checked_fields(self) -> Iterator[dict[str, Any]]:
        rules, count = self.header.rules, self.header.count
        from_pysol = self.header.recipe.source.kind == Shuffle.PYSOLFC
        try:
            for done, (_, fields) in enumerate(self._reader.deals(), 1):
                if from_pysol and not has_dealt(rules, fields["number"], fields["cards"]):
                    where = f"line {done + 1}, deal {fields['number']}"
                    raise InputError(f"{where}: that number deals other cards in PySolFC")
                if self._progress and not done % DEALS_PER_REPORT:
                    self._progress(Progress(done, count, done, count))
                yield fields
        except (checker.RejectedError, InputError) as error:
            raise CheckError(f"{self._name}: {error}") from None

    def _deal(self, fields: dict[str, Any]) -> BankDeal:
        recipe, has_points = self.header.recipe, self.header.rules.points is not None
        grade = None
        if recipe.grader is not None:
            tier = Difficulty(fields["difficulty"])
            grade = Grade(fields["win_chance"], fields["mean_score"], tier)
        return BankDeal(
            number=fields.get("number"),
            cards=fields["cards"],
            best_score=fields["best_score"],
            solution=fields["solution"],
            id=fields.get("id"),
            grade=grade,
            score=fields["score"] if recipe.max_nodes else None,
            best_points=fields["best_points"] if has_points else None,
            points_solution=fields["points_solution"] if has_points else None,
            has_points=has_points,
            fair_solution=fields["fair_solution"] if recipe.expert else None,
            **{key: fields.get(key) for key in checker.FOUND_POINTS_KEYS if has_points},
        )


def _rules_of(header: dict[str, Any]) -> Rules:
    """Return a header's rules, which must be exactly as golfsolve would have written them."""
    rules = rules_from_settings(header["rules"])
    is_as_written = rules.to_json() == header["rules"]
    if not is_as_written or (header["version"] == 1 and not fits_version_1(rules)):
        raise InputError("the slots' places do not agree with their order and covers")
    return rules


def read_header(path: str | os.PathLike[str]) -> Header:
    """Return a bank's header, without checking the deals under it."""
    with open_input(path) as file:
        return BankStream(file, str(path)).header


def read_bank(path: str | os.PathLike[str]) -> Iterator[BankDeal]:
    """Yield a bank's deals, each checked. A fault raises CheckError, at the latest at the end."""
    with open_input(path) as file:
        yield from BankStream(file, str(path))
