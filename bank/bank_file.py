"""The bank file: its lines written, and read back through the checker."""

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
from golfsolve.solver.model.deals.pysol import has_dealt
from golfsolve.solver.model.deals.shuffles import LAST_NUMBER, Shuffle
from golfsolve.solver.model.errors import CheckError, InputError
from golfsolve.solver.model.grading.grades import Difficulty, Grade
from golfsolve.solver.model.progress import Progress, ProgressReport
from golfsolve.solver.model.rules.rule_set import Rules, fits_version_1
from golfsolve.solver.model.rules.settings import rules_from_settings

DEALS_PER_REPORT = 1000


@dataclass(frozen=True)
class BankDeal:
    """One deal of a bank."""

    number: int | None
    cards: str
    best_score: int | None
    """None only in a bank made with `max_nodes`, where it was not proven."""
    solution: str
    id: str | None = None
    grade: Grade | None = None
    score: int | None = None
    """In a bank made with `max_nodes`, what the solution reaches."""
    best_points: int | None = None
    """None without points in the rules, or where it was not proven within `max_nodes`."""
    points_solution: str | None = None
    has_points: bool = field(default=False, repr=False)
    """Whether the rules have points."""

    def to_json(self) -> dict[str, Any]:
        """The fields of the deal's line."""
        points = {"best_points": self.best_points, "points_solution": self.points_solution}
        return {
            "number": self.number,
            **({} if self.id is None else {"id": self.id}),
            "cards": self.cards,
            **({} if self.score is None else {"score": self.score}),
            "best_score": self.best_score,
            "solution": self.solution,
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
    """The lowest that can hold them, so that earlier releases read all that they can."""
    return 1 if fits_version_1(rules) and recipe.fits_version_1() else 2


def write_bank(
    path: Path, rules: Rules, recipe: Recipe, count: int, lines: Iterable[bytes]
) -> BankInfo:
    """Give `path` a whole bank of these `count` deal lines."""
    digest, stats = hashlib.sha256(), BankStats(rules, recipe)
    header = {
        "format": checker.FORMAT,
        "version": version_for(rules, recipe),
        "count": count,
        "sha256": digest.hexdigest(),  # Holds the place of the real one, which is as long.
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
            header["version"] = 2
        file.seek(0)
        file.write(json_line(header | {"sha256": digest.hexdigest()}))
    return stats.summary(path)


class BankStream:
    """A bank on an open file. Its deals are checked as they go by, and the whole at the end."""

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
        from_pysol, count = self.header.recipe.source.kind == Shuffle.PYSOLFC, self.header.count
        try:
            for done, (_, fields) in enumerate(self._reader.deals(), 1):
                if from_pysol:
                    self._check_pysol_number(fields["number"], fields["cards"], done + 1)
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
        )

    def _check_pysol_number(self, number: int, cards: str, line_number: int) -> None:
        if not has_dealt(self.header.rules, number, cards):
            raise checker.RejectedError(
                f"line {line_number}, deal {number}: that number deals other cards in PySolFC"
            )


def _rules_of(header: dict[str, Any]) -> Rules:
    rules = rules_from_settings(header["rules"])
    is_as_written = rules.to_json() == header["rules"]
    if not is_as_written or (header["version"] == 1 and not fits_version_1(rules)):
        raise InputError("the slots' places do not agree with their order and covers")
    return rules


def read_header(path: str | os.PathLike[str]) -> Header:
    """A bank's header. The deals under it are not checked."""
    with open_input(path) as file:
        return BankStream(file, str(path)).header


def read_bank(path: str | os.PathLike[str]) -> Iterator[BankDeal]:
    """A bank's deals, each checked. A fault raises CheckError, at the latest after the last."""
    with open_input(path) as file:
        yield from BankStream(file, str(path))
