"""A recipe records the source of a bank's deals, and the filters that they passed."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from golfsolve.bank.checker import RECIPE_KEYS
from golfsolve.solver.model.deals.numbering import LAST_NUMBER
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


Versions = tuple[tuple[int, int], ...]
"""This lists each version of the grader or the expert, with the index of its first deal."""
VERSION_LISTS = {"grader": "graders", "expert": "experts"}
"""A bank extends after either of these changes, and the second key then lists their versions."""


@dataclass(frozen=True)
class Recipe:
    source: Origin
    max_left: int = 0
    grader: int | None = None
    """This version of the grader graded the last deals. It is None in a bank without grades."""
    difficulty: str | None = None
    max_nodes: int | None = None
    aim: str | None = None
    graders: Versions = ()
    """This is empty unless the bank was extended under a later grader."""
    player: str | None = None
    """This player's games gave the grades. None means the planner."""
    min_left: int | None = None
    expert: int | None = None
    """This version of the expert won the last deals. It is None unless the bank is fair."""
    experts: Versions = ()
    """This is empty unless the bank was extended under a later expert."""

    @property
    def cutoff(self) -> int:
        """No deal with a best score above this is kept. A deal that the expert wins is winnable."""
        return min(self.max_left, 0) if self.expert else self.max_left

    def to_json(self) -> dict[str, Any]:
        """Return the recipe as plain data. A key that version 1 lacks appears only if it is set."""
        data: dict[str, Any] = vars(self) | {"source": origin_to_json(self.source)}
        for key in VERSION_LISTS.values():
            data[key] = [{"version": version, "from": at} for version, at in getattr(self, key)]
        return {k: v for k, v in data.items() if k in RECIPE_KEYS or v not in (None, [])}

    def fits_version_1(self) -> bool:
        source = self.source
        return (
            len(self.to_json()) == len(RECIPE_KEYS)
            and not isinstance(source, FromKey)
            and not (isinstance(source, FromNumbers) and source.start > LAST_NUMBER)
            and self.difficulty in (None, *Difficulty)
            and abs(self.max_left) <= WIDEST_SCORE_OF_VERSION_1
        )

    def for_first(self, count: int) -> Self:
        """Return the recipe of the bank's first `count` deals, without any later version."""
        used = {key: self._versions_before(key, max(count, 1)) for key in VERSION_LISTS}
        return self._with_versions(used)

    def continued(self, later: "Recipe", first: int) -> Self:
        """Return this recipe with the `later` one's grader and expert from the deal at `first`."""
        used = {key: self._versions_before(key, first) for key in VERSION_LISTS}
        for key, earlier in used.items():
            version = getattr(later, key)
            if version and not (earlier and earlier[-1][0] == version):
                used[key] = (*earlier, (version, first))
        return self._with_versions(used)

    def _versions_before(self, key: str, end: int) -> Versions:
        latest = getattr(self, key)
        versions = getattr(self, VERSION_LISTS[key]) or ((latest, 0),)
        return tuple(each for each in versions if each[1] < end) if latest else ()

    def _with_versions(self, used: dict[str, Versions]) -> Self:
        changes: dict[str, Any] = {}
        for key, versions in used.items():
            if versions:
                changes[key] = versions[-1][0]
                changes[VERSION_LISTS[key]] = versions if len(versions) > 1 else ()
        return replace(self, **changes)


def version_lists_from_json(data: dict[str, Any]) -> dict[str, Any]:
    """Return the `graders` and `experts` of a recipe, or of a journal's header."""
    return {
        key: tuple((each["version"], each["from"]) for each in data.get(key, []))
        for key in VERSION_LISTS.values()
    }


def recipe_from_json(data: dict[str, Any]) -> Recipe:
    """Build a recipe from data whose keys and types the checker has accepted."""
    typed = version_lists_from_json(data)
    typed["source"] = origin_from_json(data["source"])
    return Recipe(**data | typed)
