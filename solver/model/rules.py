"""A rule set as a frozen value, and as the plain data that banks and results carry."""

import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from golfsolve.solver.model.cards import ACE, DECK, KING
from golfsolve.solver.model.errors import InputError, one_of, quoted, whole_number
from golfsolve.solver.model.layout import Slot, find_columns, lay_out

DEALT, EMPTY = "dealt", "empty"
LONGEST_NAME = 100


class Level(StrEnum):
    CLASSIC = "classic"
    RELAXED = "relaxed"
    STRICT = "strict"


class Draw(StrEnum):
    ANY = "any"
    STUCK = "stuck"


LEVEL_IN_WORDS = {
    Level.CLASSIC: "a queen goes on a king, and kings and aces do not wrap",
    Level.RELAXED: "kings and aces wrap",
    Level.STRICT: "nothing goes on a king, and kings and aces do not wrap",
}
DRAW_IN_WORDS = {Draw.ANY: "draw at any time", Draw.STUCK: "draw only when nothing can be played"}


@dataclass(frozen=True)
class Rules:
    """A whole rule set. Get one from `golfsolve.rules`."""

    variant: str
    level: Level
    draw: Draw
    waste: str
    """How the waste starts: `dealt`, `empty`, or a fixed card such as `AS`."""
    stock: int
    slots: tuple[Slot, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "level", one_of(Level, self.level, "level"))
        object.__setattr__(self, "draw", one_of(Draw, self.draw, "draw rule"))
        _check_name(self.variant)
        if self.waste not in (DEALT, EMPTY, *DECK):
            raise InputError(
                f"waste must be {DEALT}, {EMPTY} or a card such as AS, not {quoted(self.waste)}"
            )
        whole_number(self.stock, "stock", 0)
        if cards_in_play(self) > len(DECK):
            raise InputError(
                f"too many cards: {len(self.slots)} on the tableau, "
                f"{int(self.waste != EMPTY)} on the waste and {self.stock} in the stock "
                f"make {cards_in_play(self)}, and the deck has {len(DECK)}"
            )

    def describe(self) -> str:
        """The rules in words."""
        waste = {DEALT: "with a dealt card", EMPTY: "empty"}.get(self.waste, f"with {self.waste}")
        stock = f"a stock of {self.stock}, {DRAW_IN_WORDS[self.draw]}" if self.stock else "no stock"
        return (
            f"{self.variant}, {self.level} ({LEVEL_IN_WORDS[self.level]}): "
            f"{layout_in_words(self)}; the waste starts {waste}; {stock}"
        )

    def to_json(self) -> dict[str, Any]:
        """The rules as plain data."""
        return {
            "variant": self.variant,
            "level": self.level.value,
            "draw": self.draw.value,
            "waste": self.waste,
            "stock": self.stock,
            "slots": [vars(slot) | {"covered_by": list(slot.covered_by)} for slot in self.slots],
        }


def _check_name(name: object) -> None:
    if not isinstance(name, str) or not 0 < len(name.strip()) <= len(name) <= LONGEST_NAME:
        raise InputError(f"name must be text of 1 to {LONGEST_NAME} characters, not {quoted(name)}")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise InputError(f"name {quoted(name)} has a control character")


def require_rules(rules: object) -> None:
    if not isinstance(rules, Rules):
        raise InputError(f"the rules must come from golfsolve.rules(...), not be {quoted(rules)}")


def stock_start(rules: Rules) -> int:
    """Where the first stock card stands among a deal's cards."""
    return len(rules.slots) + (rules.waste != EMPTY)


def cards_in_play(rules: Rules) -> int:
    return stock_start(rules) + rules.stock


def fixed_waste(rules: Rules) -> str | None:
    return rules.waste if rules.waste in DECK else None


def ranks_that_fit(level: Level, top: int) -> tuple[int, ...]:
    """The ranks that may be played on a waste card of rank `top`."""
    if level is Level.RELAXED:
        return ((top - 1) % 13, (top + 1) % 13)
    if level is Level.STRICT and top == KING:
        return ()
    return tuple(rank for rank in (top - 1, top + 1) if ACE <= rank <= KING)


def short_name(rules: Rules) -> str:
    draw = f", draw {rules.draw}" if rules.stock else ""
    return f"{rules.variant}, {rules.level}{draw}"


def layout_in_words(rules: Rules) -> str:
    columns = find_columns(rules.slots)
    if columns is None:
        rows = Counter(slot.y for slot in rules.slots)
        shape = "rows of " + ", ".join(map(str, rows.values()))
    elif len({len(column) for column in columns}) == 1:
        shape = f"{len(columns)} column{'s' * (len(columns) > 1)} of {len(columns[0])}"
    else:
        shape = "columns of " + ", ".join(str(len(column)) for column in columns)
    hidden = sum(slot.face_down for slot in rules.slots)
    return f"{shape}, with {hidden} face down" if hidden else shape


def rules_from_json(data: Mapping[str, Any]) -> Rules:
    """The inverse of `Rules.to_json`, for data whose keys and types the checker has passed."""
    slots = lay_out((slot["x"], slot["y"], slot["face_down"]) for slot in data["slots"])
    rules = Rules(**{**data, "slots": slots})
    if rules.to_json() != data:
        raise InputError("the slots' places do not agree with their order and covers")
    return rules
