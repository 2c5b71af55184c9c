"""A rule set as a frozen value, in words, and as the plain data that banks and results carry."""

import json
import unicodedata
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from golfsolve.solver.model.cards import CARDS, DECK, JOKER
from golfsolve.solver.model.errors import InputError, one_of, quoted, shown, whole_number
from golfsolve.solver.model.rules.dealing import Fixed, deck_settings, order_in_words
from golfsolve.solver.model.rules.layout import (
    LABEL_KEYS,
    Slot,
    find_columns,
    further_slot_keys,
    is_grid,
    layers_of,
    slot_to_json,
)
from golfsolve.solver.model.rules.options import (
    DEALT,
    DRAW_IN_WORDS,
    EMPTY,
    MOST_PASSES,
    TERMS,
    Draw,
    FamilyName,
    Level,
    StockTop,
)
from golfsolve.solver.model.rules.points import Points
from golfsolve.solver.model.rules.special_cards import (
    MOST_WILDS,
    SPECIAL_SLOT_KEYS,
    Goal,
    special_cards_in_words,
)

LONGEST_NAME = 100
LONGEST_JSON = 48 * 1024
"""The rules must fit a bank's first line, beside its recipe."""


@dataclass(frozen=True, repr=False)
class Rules:
    """A whole rule set. Get one from `golfsolve.rules`."""

    variant: str
    level: Level
    draw: Draw
    waste: str
    """How the waste starts: `dealt`, `empty`, or a fixed card such as `AS`."""
    stock: int
    slots: tuple[Slot, ...]
    family: FamilyName = FamilyName.GOLF
    passes: int = 1
    stock_top: StockTop = StockTop.DOWN
    deck: tuple[str, ...] = DECK
    """Every card, in its order before the shuffle."""
    order: tuple[int, ...] = ()
    """The places of the shuffled deck, in slot order; empty if it is dealt from first to last."""
    fixed: Fixed = ()
    """Places of the deal, each with the card that always lies there."""
    points: Points | None = None
    wilds: int = 0
    """The player starts with this many jokers in hand, which are no part of the deck."""
    goal: Goal | None = None
    meta: Any = None
    """Any JSON of the user's. It has no effect on play."""

    def __post_init__(self) -> None:
        vars(self).update(
            family=one_of(FamilyName, self.family, "family"),
            level=one_of(Level, self.level, "level"),
            draw=one_of(Draw, self.draw, "draw rule"),
            stock_top=one_of(StockTop, self.stock_top, "stock top"),
            passes=whole_number(self.passes, "passes", 1, MOST_PASSES),
            stock=whole_number(self.stock, "stock", 0),
            wilds=whole_number(self.wilds, "wilds", 0, MOST_WILDS),
        )
        _check_name(self.variant)
        if self.waste not in (DEALT, EMPTY, *CARDS):
            raise InputError(
                f"waste must be {DEALT}, {EMPTY} or a card such as AS, not {quoted(self.waste)}"
            )
        if cards_in_play(self) > len(self.deck):
            raise InputError(
                f"too many cards: {len(self.slots)} on the tableau, "
                f"{int(self.waste != EMPTY)} on the waste and {self.stock} in the stock "
                f"make {cards_in_play(self)}, and the deck has {len(self.deck)}"
            )
        _check_fixed_cards(self)
        _check_special_cards(self)

    def __hash__(self) -> int:
        """Every call looks its rules up in small caches, and hashing each slot would slow it."""
        return hash((self.variant, self.level, self.draw, self.stock, len(self.slots)))

    def __repr__(self) -> str:
        return f"<Rules {short_name(self)}: {layout_in_words(self)}>"

    def describe(self) -> str:
        """Return the rules in words."""
        waste = {DEALT: "with a dealt card", EMPTY: "empty"}.get(self.waste, f"with {self.waste}")
        parts = [
            layout_in_words(self),
            f"the waste starts {waste}",
            f"a stock of {self.stock}, {_stock_in_words(self)}" if self.stock else "no stock",
            *_dealing_in_words(self),
            *special_cards_in_words(self.slots, self.goal, self.wilds),
            *(["with points"] if self.points else []),
        ]
        level = TERMS[self.family].levels[self.level]
        return f"{shown(self.variant)}, {self.level} ({level}): {'; '.join(parts)}"

    def to_json(self) -> dict[str, Any]:
        """Return the rules as plain data, which is also a rule file."""
        return {
            "variant": self.variant,
            "level": self.level.value,
            "draw": self.draw.value,
            "waste": self.waste,
            "stock": self.stock,
            "slots": [slot_to_json(slot) for slot in self.slots],
            **further_keys(self),
        }


def further_keys(rules: Rules) -> dict[str, Any]:
    """Return the keys that plain Golf does not need, and that version 1 of the formats lacks."""
    keys: dict[str, Any] = {}
    if rules.family is not FamilyName.GOLF:
        keys["family"] = rules.family.value
    if "passes" in TERMS[rules.family].own_keys:
        keys |= {"passes": rules.passes, "stock_top": rules.stock_top.value}
    keys |= deck_settings(rules.deck)
    if rules.order:
        keys["order"] = list(rules.order)
    if rules.fixed:
        keys["fixed"] = {str(place): card for place, card in rules.fixed}
    if rules.points:
        keys["points"] = rules.points.to_json()
    return keys | _keys_of_version_3(rules)


def _keys_of_version_3(rules: Rules) -> dict[str, Any]:
    goal = rules.goal and vars(rules.goal)
    keys = {"wilds": rules.wilds or None, "goal": goal, "meta": rules.meta}
    return {key: deepcopy(value) for key, value in keys.items() if value is not None}


def fits_version_1(rules: Rules) -> bool:
    return fits_version_2(rules) and not further_keys(rules) and is_grid(rules.slots)


def fits_version_2(rules: Rules) -> bool:
    return not _keys_of_version_3(rules) and not any(map(further_slot_keys, rules.slots))


def rules_of_play(rules: Rules) -> Rules:
    """Return the rules without ids, `meta`, rotations and layers, which have no effect on play."""
    unset = {key: getattr(Slot, key) for key in LABEL_KEYS}
    return replace(rules, slots=tuple(replace(slot, **unset) for slot in rules.slots), meta=None)


def check_length(rules: Rules) -> None:
    if not fits_version_2(rules) and (length := len(json.dumps(rules.to_json()))) > LONGEST_JSON:
        raise InputError(
            f"with their meta and ids the rules take {length} bytes as JSON, "
            f"and a bank has room for {LONGEST_JSON}"
        )


def _check_name(name: object) -> None:
    if not isinstance(name, str) or not 0 < len(name.strip()) <= len(name) <= LONGEST_NAME:
        raise InputError(f"name must be text of 1 to {LONGEST_NAME} characters, not {quoted(name)}")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise InputError(f"name {quoted(name)} has a control character")


def _check_fixed_cards(rules: Rules) -> None:
    other = dict(rules.fixed).get(len(rules.slots), rules.waste)
    if fixed_waste(rules) and other != rules.waste:
        raise InputError(
            f"fixed puts {other} at place {len(rules.slots)}, where waste puts {rules.waste}"
        )
    for card, count in Counter(fixed_cards(rules).values()).items():
        held = rules.deck.count(card)
        if count > held:
            has = f"only {held} of it for {count} places" if held else "no such card"
            raise InputError(f"{card} is fixed, but the deck has {has}")


def _check_special_cards(rules: Rules) -> None:
    used = [key for key in SPECIAL_SLOT_KEYS if any(getattr(slot, key) for slot in rules.slots)]
    if used and rules.family is not FamilyName.GOLF:
        raise InputError(f"a slot's {used[0]} is not an option of the {rules.family} family")
    if rules.goal and "goal" in used:
        raise InputError("give either goal slots or a goal of a rank, not both")
    spare, needed = len(rules.deck) - cards_in_play(rules), reserve_size(rules)
    if needed > spare:
        most = rules.stock + spare - needed
        raise InputError(
            f"too few cards for the plus slots: they add {needed}, and a stock of {rules.stock} "
            f"leaves {spare} out of play. "
            + (f"Set stock to {most} or less" if most >= 0 else "Use a larger deck")
        )


def require_rules(rules: object) -> None:
    if not isinstance(rules, Rules):
        raise InputError(f"the rules must come from golfsolve.rules(...), not be {quoted(rules)}")


def stock_start(rules: Rules) -> int:
    """Return the place of the first stock card among a deal's cards."""
    return len(rules.slots) + (rules.waste != EMPTY)


def cards_in_play(rules: Rules) -> int:
    """Count the cards in play at the start. The reserve's follow them in a deal."""
    return stock_start(rules) + rules.stock


def reserve_size(rules: Rules) -> int:
    """Count the cards that all the plus slots add to the stock."""
    return sum(slot.plus for slot in rules.slots)


def has_goal(rules: Rules) -> bool:
    return rules.goal is not None or any(slot.goal for slot in rules.slots)


def has_special_cards(rules: Rules) -> bool:
    has_special_slot = any(slot.plus or slot.locked_by for slot in rules.slots)
    return has_goal(rules) or rules.wilds > 0 or has_special_slot


def fixed_waste(rules: Rules) -> str | None:
    return rules.waste if rules.waste in CARDS else None


def fixed_cards(rules: Rules) -> dict[int, str]:
    """Return the fixed cards by rising place, a fixed first waste card included."""
    waste = [(len(rules.slots), rules.waste)] if fixed_waste(rules) else []
    return dict(sorted([*rules.fixed, *waste]))


@lru_cache(maxsize=32)
def repeated_cards(rules: Rules) -> frozenset[str]:
    """Return the cards that the deck holds more than once. A play of one names its slot."""
    return frozenset(card for card, count in Counter(rules.deck).items() if count > 1)


def short_name(rules: Rules) -> str:
    if not rules.stock:
        return f"{shown(rules.variant)}, {rules.level}"
    if "draw" in TERMS[rules.family].own_keys:
        return f"{shown(rules.variant)}, {rules.level}, draw {rules.draw}"
    return f"{shown(rules.variant)}, {rules.level}, {_passes(rules)}, stock top {rules.stock_top}"


def score_in_words(rules: Rules, score: int) -> str:
    terms, plural = TERMS[rules.family], "s" * (abs(score) != 1)
    if score > 0:
        return f"{score} card{plural} {'short of the goal' if has_goal(rules) else terms.left}"
    return f"{-score} {terms.spared}{plural} to spare" if score else "par"


def layout_in_words(rules: Rules) -> str:
    columns = find_columns(rules.slots)
    if columns is None and is_grid(rules.slots):
        rows = Counter(slot.y for slot in rules.slots)
        shape = "rows of " + ", ".join(map(str, rows.values()))
    elif columns is None:
        shape = f"{len(rules.slots)} cards in {max(layers_of(rules.slots)) + 1} layers"
    elif len({len(column) for column in columns}) == 1:
        shape = f"{len(columns)} column{'s' * (len(columns) > 1)} of {len(columns[0])}"
    else:
        shape = "columns of " + ", ".join(str(len(column)) for column in columns)
    hidden = sum(slot.face_down for slot in rules.slots)
    return f"{shape}, with {hidden} face down" if hidden else shape


def _passes(rules: Rules) -> str:
    return f"{rules.passes} pass{'es' * (rules.passes > 1)}"


def _stock_in_words(rules: Rules) -> str:
    if "draw" in TERMS[rules.family].own_keys:
        return DRAW_IN_WORDS[rules.draw]
    return f"{_passes(rules)}, its top card face {rules.stock_top}"


def _dealing_in_words(rules: Rules) -> list[str]:
    words = []
    if rules.deck != DECK:
        jokers = rules.deck.count(JOKER)
        among = f", with {jokers} joker{'s' * (jokers > 1)}" if jokers else ""
        words.append(f"a deck of {len(rules.deck)}{among}")
    if rules.order:
        words.append(f"dealt in the order {order_in_words(rules.order)}")
    if rules.fixed:
        words.append(", ".join(f"{card} at place {place}" for place, card in rules.fixed))
    return words
