"""What a bank's deals were taken from, and the filters that they passed."""

from dataclasses import dataclass
from typing import Any, ClassVar

from golfsolve.solver.model.deals.shuffles import LAST_NUMBER
from golfsolve.solver.model.grading.grades import Difficulty

WIDEST_SCORE_OF_VERSION_1 = 52


@dataclass(frozen=True)
class FromNumbers:
    kind: str
    """The shuffle's name."""
    start: int


@dataclass(frozen=True)
class FromFile:
    kind: ClassVar[str] = "file"
    deals: int = 0
    """The bank's last deal is the last of these."""
    sha256: str = ""


@dataclass(frozen=True)
class FromKey:
    kind: ClassVar[str] = "secret"
    key_id: str
    """Tells one key from another, and nothing about either."""
    deals: int = 0


Origin = FromNumbers | FromFile | FromKey


def origin_to_json(origin: Origin) -> dict[str, Any]:
    return {"kind": origin.kind, **vars(origin)}


def origin_from_json(data: dict[str, Any]) -> Origin:
    fields = {key: value for key, value in data.items() if key != "kind"}
    if data["kind"] == FromFile.kind:
        return FromFile(**fields)
    return FromKey(**fields) if data["kind"] == FromKey.kind else FromNumbers(**data)


Graders = tuple[tuple[int, int], ...]
"""Each version of the grader, with the index of the first deal that it graded."""


@dataclass(frozen=True)
class Recipe:
    source: Origin
    max_left: int = 0
    grader: int | None = None
    """The version that graded the last deals."""
    difficulty: str | None = None
    max_nodes: int | None = None
    aim: str | None = None
    graders: Graders = ()
    """Empty unless the bank was extended under a later grader."""

    def to_json(self) -> dict[str, Any]:
        """The keys that version 1 lacks are there only where they are used."""
        later = {
            "max_nodes": self.max_nodes,
            "aim": self.aim,
            "graders": graders_to_json(self.graders),
        }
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
    """For data whose keys and types the checker has passed."""
    typed: dict[str, Any] = {
        "source": origin_from_json(data["source"]),
        "graders": graders_from_json(data.get("graders", [])),
    }
    return Recipe(**data | typed)
