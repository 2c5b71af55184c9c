"""The named choices of a rule set, and what each family means by them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

DEALT, EMPTY = "dealt", "empty"
MOST_PASSES = 9


class FamilyName(StrEnum):
    """Which kind of move a game has."""

    GOLF = "golf"
    PYRAMID = "pyramid"


class Level(StrEnum):
    """How generous the rules are."""

    CLASSIC = "classic"
    RELAXED = "relaxed"
    STRICT = "strict"


class Draw(StrEnum):
    """When a draw is allowed."""

    ANY = "any"
    STUCK = "stuck"


class StockTop(StrEnum):
    """Whether the stock's next card is face up and can be played."""

    UP = "up"
    DOWN = "down"


@dataclass(frozen=True)
class Terms:
    """A family has its own keys and defaults, and its own words for levels and scores."""

    levels: dict[Level, str]
    own_keys: tuple[str, ...]
    """The rule keys that only this family takes."""
    defaults: dict[str, Any]
    """These are the default values. A key of another family can have no other."""
    left: str
    """Messages say this of the cards that a lost game's score counts."""
    spared: str
    """Messages use this noun for what a win's score counts."""


TERMS = {
    FamilyName.GOLF: Terms(
        levels={
            Level.CLASSIC: "a queen goes on a king, and kings and aces do not wrap",
            Level.RELAXED: "kings and aces wrap",
            Level.STRICT: "nothing goes on a king, and kings and aces do not wrap",
        },
        own_keys=("draw", "waste", "decks", "jokers", "deck", "points", "goal", "wilds"),
        defaults={"draw": Draw.ANY, "waste": DEALT, "passes": 1, "stock_top": StockTop.DOWN},
        left="left on the tableau",
        spared="stock card",
    ),
    FamilyName.PYRAMID: Terms(
        levels={
            Level.CLASSIC: "clear the pyramid",
            Level.RELAXED: "a card may also pair with the only card that covers it",
            Level.STRICT: "remove the stock and the waste too",
        },
        own_keys=("passes", "stock_top"),
        defaults={"draw": Draw.ANY, "waste": EMPTY, "passes": 3, "stock_top": StockTop.UP},
        left="left",
        spared="redeal",
    ),
}
DRAW_IN_WORDS = {Draw.ANY: "draw at any time", Draw.STUCK: "draw only when nothing can be played"}
