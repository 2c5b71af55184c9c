"""The bank file: its lines written, and read back through the checker."""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from golfsolve.bank import checker
from golfsolve.bank.files import open_input, replacing
from golfsolve.solver.model.errors import CheckError, InputError
from golfsolve.solver.model.grades import Difficulty, Grade
from golfsolve.solver.model.pysol import pysol_deal, pysol_game
from golfsolve.solver.model.rules import Rules, fits_version_1
from golfsolve.solver.model.settings import rules_from_settings


@dataclass(frozen=True)
class BankDeal:
    """One deal of a bank."""

    number: int | None
    cards: str
    best_score: int
    solution: str
    id: str | None = None
    grade: Grade | None = None

    def to_json(self) -> dict[str, Any]:
        """The fields of the deal's line."""
        return {
            "number": self.number,
            **({} if self.id is None else {"id": self.id}),
            "cards": self.cards,
            "best_score": self.best_score,
            "solution": self.solution,
            **({} if self.grade is None else vars(self.grade)),
        }


@dataclass(frozen=True)
class Recipe:
    """What a bank's deals were taken from, and the filters that they passed."""

    source: dict[str, Any]
    """`kind` is `mulberry32` or `pysolfc`, with `start`; or `file`, with `deals` and `sha256`."""
    max_left: int = 0
    grader: int | None = None
    difficulty: str | None = None


@dataclass(frozen=True)
class Header:
    rules: Rules
    recipe: Recipe
    count: int
    sha256: str


def json_line(data: dict[str, Any]) -> bytes:
    return json.dumps(data).encode() + b"\n"


def write_bank(
    path: Path, rules: Rules, recipe: Recipe, count: int, lines: Iterable[bytes]
) -> None:
    """Give `path` a whole bank of these `count` deal lines."""
    digest = hashlib.sha256()
    header = {
        "format": checker.FORMAT,
        "version": 1 if fits_version_1(rules) else 2,
        "count": count,
        "sha256": digest.hexdigest(),  # Holds the place of the real one, which is as long.
        "recipe": vars(recipe),
        "recipe_sha256": checker.recipe_digest(rules.to_json(), vars(recipe)),
        "rules": rules.to_json(),
    }
    with replacing(path) as file:
        file.write(json_line(header))
        for line in lines:
            digest.update(line)
            file.write(line)
        file.seek(0)
        file.write(json_line(header | {"sha256": digest.hexdigest()}))


def _rules_of(header: dict[str, Any]) -> Rules:
    rules = rules_from_settings(header["rules"])
    is_as_written = rules.to_json() == header["rules"]
    if not is_as_written or (header["version"] == 1 and not fits_version_1(rules)):
        raise InputError("the slots' places do not agree with their order and covers")
    return rules


class BankStream:
    """A bank on an open file. Its deals are checked as they go by, and the whole at the end."""

    def __init__(self, file: BinaryIO, name: str) -> None:
        self._name = name
        try:
            self._reader = checker.BankReader(file)
            fields = self._reader.header
            rules = _rules_of(fields)
        except checker.RejectedError as error:
            raise CheckError(f"{name}: {error}") from None
        except InputError as error:
            raise CheckError(f"{name}: line 1: {error}") from None
        self.header = Header(rules, Recipe(**fields["recipe"]), fields["count"], fields["sha256"])

    def lines(self) -> Iterator[tuple[bytes, BankDeal]]:
        try:
            for line_number, (line, fields) in enumerate(self._reader.deals(), 2):
                deal = self._deal(fields)
                if self.header.recipe.source["kind"] == "pysolfc":
                    self._check_pysol_number(fields["number"], deal.cards, line_number)
                yield line, deal
        except (checker.RejectedError, InputError) as error:
            raise CheckError(f"{self._name}: {error}") from None

    def __iter__(self) -> Iterator[BankDeal]:
        return (deal for _, deal in self.lines())

    def _deal(self, fields: dict[str, Any]) -> BankDeal:
        grade = None
        if self.header.recipe.grader is not None:
            tier = Difficulty(fields["difficulty"])
            grade = Grade(fields["win_chance"], fields["mean_score"], tier)
        return BankDeal(
            number=fields.get("number"),
            cards=fields["cards"],
            best_score=fields["best_score"],
            solution=fields["solution"],
            id=fields.get("id"),
            grade=grade,
        )

    def _check_pysol_number(self, number: int, cards: str, line_number: int) -> None:
        if pysol_deal(pysol_game(self.header.rules), number) != cards:
            raise checker.RejectedError(
                f"line {line_number}, deal {number}: that number deals other cards in PySolFC"
            )


def read_header(path: str | os.PathLike[str]) -> Header:
    """A bank's header. The deals under it are not checked."""
    with open_input(path) as file:
        return BankStream(file, str(path)).header


def read_bank(path: str | os.PathLike[str]) -> Iterator[BankDeal]:
    """A bank's deals, each checked. A fault raises CheckError, at the latest after the last."""
    with open_input(path) as file:
        yield from BankStream(file, str(path))
