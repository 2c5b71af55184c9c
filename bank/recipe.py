"""A recipe records the source of a bank's deals, and the filters that they passed."""

from dataclasses import dataclass
from typing import Any, ClassVar

from golfsolve.solver.model.deals.shuffles import LAST_NUMBER
from golfsolve.solver.model.grading.grades import Difficulty

WIDEST_SCORE_OF_VERSION_1 = 52


@dataclass(frozen=True)
class FromNumbers:
    """The deals came from consecutive deal numbers."""

    kind: str
    """This is the shuffle's name."""
    start: int


@dataclass(frozen=True)
class FromFile:
    """The deals came from the user's file or iterable."""

    kind: ClassVar[str] = "file"
    deals: int = 0
    """This many were read, up to the bank's last deal. `sha256` is their digest."""
    sha256: str = ""


@dataclass(frozen=True)
class FromKey:
    """The deals were shuffled by a secret key."""

    kind: ClassVar[str] = "secret"
    key_id: str
    """This digest tells one key from another, and reveals nothing about either."""
    deals: int = 0


Origin = FromNumbers | FromFile | FromKey
"""An origin is the description of a source that a recipe or a result stores."""


def origin_to_json(origin: Origin) -> dict[str, Any]:
    return {"kind": origin.kind, **vars(origin)}


def origin_from_json(data: dict[str, Any]) -> Origin:
    fields = {key: value for key, value in data.items() if key != "kind"}
    if data["kind"] == FromFile.kind:
        return FromFile(**fields)
    return FromKey(**fields) if data["kind"] == FromKey.kind else FromNumbers(**data)


Graders = tuple[tuple[int, int], ...]
"""This lists each version of the grader, with the index of the first deal that it graded."""


@dataclass(frozen=True)
class Recipe:
    source: Origin
    max_left: int = 0
    grader: int | None = None
    """This version of the grader graded the last deals. It is None in a bank without grades."""
    difficulty: str | None = None
    max_nodes: int | None = None
    aim: str | None = None
    graders: Graders = ()
    """This is empty unless the bank was extended under a later grader."""

    def to_json(self) -> dict[str, Any]:
        """Return the recipe as plain data. A key that version 1 lacks appears only if it is set."""
        graders = graders_to_json(self.graders)
        later = {"max_nodes": self.max_nodes, "aim": self.aim, "graders": graders}
        return {
            "source": origin_to_json(self.source),
            "max_left": self.max_left,
            "grader": self.grader,
            "difficulty": self.difficulty,
            **{key: value for key, value in later.items() if value},
        }

    def fits_version_1(self) -> bool:
        source = self.source
        return (
            not (self.max_nodes or self.aim or self.graders or isinstance(source, FromKey))
            and not (isinstance(source, FromNumbers) and source.start > LAST_NUMBER)
            and self.difficulty in (None, *Difficulty)
            and abs(self.max_left) <= WIDEST_SCORE_OF_VERSION_1
        )


def graders_to_json(graders: Graders) -> list[dict[str, int]]:
    return [{"version": version, "from": first} for version, first in graders]


def graders_from_json(data: list[dict[str, int]]) -> Graders:
    return tuple((each["version"], each["from"]) for each in data)


def recipe_from_json(data: dict[str, Any]) -> Recipe:
    """Build a recipe from data whose keys and types the checker has accepted."""
    source, graders = origin_from_json(data["source"]), graders_from_json(data.get("graders", []))
    typed: dict[str, Any] = {"source": source, "graders": graders}
    return Recipe(**data | typed)
