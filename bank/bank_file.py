"""This module writes a bank file, and reads one back through the checker.

A bank is JSON Lines: a header with the rules, the recipe and two digests, and then a line a deal.
"""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice, starmap
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TypeVar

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
LINES_PER_CHUNK = 250

Item = TypeVar("Item")
NumberedLine = tuple[int, bytes]
"""This is a deal's line, ended by LF, after its line number. The first deal is on line 2."""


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
    fields: dict[str, Any] = field(repr=False)
    """This is the header as the checker reads it."""


class Copied(NamedTuple):
    """These are deal lines of another bank, in blocks of any size, and their counts."""

    text: Iterable[bytes]
    stats: BankStats


def chunks_of(items: Iterable[Item]) -> Iterator[list[Item]]:
    rest = iter(items)
    while chunk := list(islice(rest, LINES_PER_CHUNK)):
        yield chunk


def parse_lines(lines: Iterable[bytes]) -> list[dict[str, Any]]:
    """Parse lines without checking them. One array takes half as long as its items would."""
    deals: list[dict[str, Any]] = json.loads(b"[%s]" % b",".join(lines))
    return deals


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
    path: Path,
    rules: Rules,
    recipe: Recipe,
    count: int,
    lines: Iterable[bytes],
    copied: Copied | None = None,
) -> BankInfo:
    """Write a bank of `count` deals: any that are `copied`, and then these lines.

    `path` is replaced only once the bank is whole.
    """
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
        if copied:
            stats.extend(copied.stats)
            for text in copied.text:
                digest.update(text)
                file.write(text)
        for chunk in chunks_of(lines):
            digest.update(text := b"".join(chunk))
            file.write(text)
            for deal in parse_lines(chunk):
                stats.add(deal)
        if (stats.last_number or 0) > LAST_NUMBER:
            header["version"] = max(version, 2)
        file.seek(0)
        file.write(json_line(header | {"sha256": digest.hexdigest()}))
    return stats.summary(path)


class LineChecker(checker.DealChecker):
    """This adds to the checker what needs a library: that PySolFC's numbers deal their cards."""

    def __init__(self, header: Header, name: str) -> None:
        super().__init__(header.fields)
        self._rules, self._name = header.rules, name
        self._is_from_pysol = header.recipe.source.kind == Shuffle.PYSOLFC

    def check(self, line_number: int, line: bytes) -> dict[str, Any]:
        """Return the fields of a line that is sound, and raise CheckError for any other."""
        try:
            deal = super().check(line_number, line)
            if self._is_from_pysol and not has_dealt(self._rules, deal["number"], deal["cards"]):
                where = f"line {line_number}, deal {deal['number']}"
                raise InputError(f"{where}: that number deals other cards in PySolFC")
        except (checker.RejectedError, InputError) as error:
            raise CheckError(f"{self._name}: {error}") from None
        return deal


class BankStream:
    """This reads a bank from an open file. It checks each deal in turn, and the digest last."""

    def __init__(self, file: BinaryIO, name: str, progress: ProgressReport | None = None) -> None:
        self.name, self._progress = name, progress
        try:
            self._reader = checker.BankReader(file)
            fields = self._reader.header
            rules = _rules_of(fields)
        except checker.RejectedError as error:
            raise CheckError(f"{name}: {error}") from None
        except InputError as error:
            raise CheckError(f"{name}: line 1: {error}") from None
        recipe, count = recipe_from_json(fields["recipe"]), fields["count"]
        self.header = Header(rules, recipe, count, fields["sha256"], fields["version"], fields)

    def __iter__(self) -> Iterator[BankDeal]:
        return self.replayed(self.lines())

    def lines(self) -> Iterator[NumberedLine]:
        """Yield the deal lines with no replay, and check their count and digest after the last."""
        count = self.header.count
        try:
            for line in self._reader.lines():
                yield line
                if self._progress and not (done := line[0] - 1) % DEALS_PER_REPORT:
                    self._progress(Progress(done, count, done, count))
        except (checker.RejectedError, InputError) as error:
            raise CheckError(f"{self.name}: {error}") from None

    def replayed(self, lines: Iterable[NumberedLine]) -> Iterator[BankDeal]:
        """Check any of the bank's lines, in their order, and yield their deals."""
        return map(self._deal, starmap(LineChecker(self.header, self.name).check, lines))

    def stats(self) -> BankStats:
        """Check every deal, and keep only the counts."""
        stats = BankStats(self.header.rules, self.header.recipe)
        for deal in starmap(LineChecker(self.header, self.name).check, self.lines()):
            stats.add(deal)
        return stats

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


@contextmanager
def skimming(
    path: str | os.PathLike[str], progress: ProgressReport | None = None
) -> Iterator[BankStream]:
    """Open a bank for a reader that replays few of its `lines`, and trusts the digest for the rest.

    A digest cannot say where a fault is. So if there is one, the whole bank is replayed to name it.
    """
    with open_input(path) as file:
        stream = BankStream(file, str(path), progress)
        try:
            yield stream
        except CheckError:
            if file.seekable():
                file.seek(0)
                BankStream(file, str(path), progress).stats()
            raise


def read_header(path: str | os.PathLike[str]) -> Header:
    """Return a bank's header, without checking the deals under it."""
    with open_input(path) as file:
        return BankStream(file, str(path)).header


def read_bank(path: str | os.PathLike[str]) -> Iterator[BankDeal]:
    """Yield a bank's deals, each checked. A fault raises CheckError, at the latest at the end."""
    with open_input(path) as file:
        yield from BankStream(file, str(path))
