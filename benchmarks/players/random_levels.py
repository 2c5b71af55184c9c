"""These generators make random levels, from tight to generous, to tune and test the planners."""

from collections.abc import Iterator
from random import Random
from typing import Any

import golfsolve
from golfsolve.solver.model.cards import DECK, JOKER, RANKS, SUITS, full_decks
from golfsolve.solver.model.rules.layout import MOST_SLOTS, buried_first
from golfsolve.solver.model.rules.rule_set import cards_in_play
from golfsolve.solver.model.rules.settings import rules_from_settings


def golf_levels(seed: int) -> Iterator[golfsolve.Rules]:
    random = Random(seed)
    while True:
        deck = _deck(random)
        size = min(round(random.triangular(3, MOST_SLOTS + 4, 8)), MOST_SLOTS, len(deck) * 3 // 4)
        spare = len(deck) - size - 1
        stocks = [0, spare, round(size * 2 ** random.uniform(-1.5, 2))]
        stock = min(random.choices(stocks, [1, 2, 9])[0], spare)
        places = random.sample(range(size + 1 + stock), random.choice([0, 0, 0, 2]))
        yield golfsolve.rules(
            level=random.choice(["classic", "relaxed", "relaxed", "strict"]),
            draw=random.choice(["any", "any", "any", "stuck"]),
            waste=random.choice(["dealt", "dealt", "dealt", "empty"]) if not places else "dealt",
            stock=stock,
            deck=" ".join(deck),
            fixed=dict(zip(places, random.sample(deck, len(places)), strict=True)) or None,
            face_down=random.random() < 0.5,
            **random.choice([_columns, _layers])(random, size),
        )


def special_levels(seed: int) -> Iterator[golfsolve.Rules]:
    """Give each random level of the Golf family one or more kinds of special card."""
    random = Random(seed)
    for plain in golf_levels(seed):
        settings = plain.to_json()
        for add in (_add_plus_slots, _add_locks, _add_goal, _add_wilds):
            if random.random() < 0.5:
                add(random, plain, settings)
        if settings != plain.to_json():
            yield rules_from_settings(settings)


def pyramid_levels(seed: int) -> Iterator[golfsolve.Rules]:
    random = Random(seed)
    while True:
        size = random.randint(4, 44)
        spare = len(DECK) - size
        yield golfsolve.rules(
            family="pyramid",
            level=random.choice(["classic", "classic", "relaxed", "strict"]),
            passes=random.choice([1, 1, 2, 3, 3, 5, 9]),
            stock_top=random.choice(["up", "down"]),
            stock=random.choice([spare, spare, random.randint(spare // 2, spare)]),
            face_down=random.random() < 0.4,
            **_layers(random, size),
        )


RANDOM_LEVELS = {"golf": golf_levels, "special": special_levels, "pyramid": pyramid_levels}


def _add_plus_slots(random: Random, plain: golfsolve.Rules, settings: dict[str, Any]) -> None:
    covered = [slot for slot in settings["slots"] if slot["covered_by"]]
    spare = len(plain.deck) - cards_in_play(plain)
    for slot in random.sample(covered, min(random.randint(1, 4), len(covered))):
        if added := min(random.randint(1, 5), spare):
            slot["plus"], spare = added, spare - added


def _add_locks(random: Random, plain: golfsolve.Rules, settings: dict[str, Any]) -> None:
    """Each key comes before its lock in one order of clearing the tableau, so none is circular."""
    order = [slot for slot in buried_first(plain.slots) if "plus" not in settings["slots"][slot]]
    for _ in range(random.randint(1, 4) if len(order) > 1 else 0):
        locked, key = sorted(random.sample(order, 2), key=order.index)
        settings["slots"][locked]["locked_by"] = [key]


def _add_goal(random: Random, plain: golfsolve.Rules, settings: dict[str, Any]) -> None:
    slots = [slot for slot in settings["slots"] if "plus" not in slot]
    if random.random() < 0.6:
        for slot in random.choices(slots, k=random.randint(1, 5)):
            slot["goal"] = True
    else:
        rank = random.choice([card for card in plain.deck if card != JOKER])[0]
        settings["goal"] = {"rank": rank, "count": random.randint(1, 1 + len(slots) // 16)}


def _add_wilds(random: Random, plain: golfsolve.Rules, settings: dict[str, Any]) -> None:
    settings["wilds"] = random.choice([1, 1, 2, 2, 3, 5])


def _deck(random: Random) -> tuple[str, ...]:
    short = tuple(rank + suit for suit in SUITS for rank in RANKS[random.randint(3, 6) :])
    cards = random.choices([DECK, full_decks(2, 0), full_decks(4, 0), short], [12, 4, 1, 2])[0]
    return cards + (JOKER,) * random.choice([0, 0, 0, 0, 0, 0, 1, 2, 4, 8])


def _columns(random: Random, size: int) -> dict[str, Any]:
    tallest, heights = random.randint(2, 8), list[int]()
    while sum(heights) < size:
        heights.append(min(random.randint(tallest // 2, tallest), size - sum(heights)))
    return {"columns": heights}


def _layers(random: Random, size: int) -> dict[str, Any]:
    """Drop cards at random places, each in a layer of its own, and list them in any order."""
    width = size * random.uniform(0.5, 1.8)
    slots = [
        {"x": round(random.uniform(0, width), 1), "y": random.randint(0, 3), "layer": layer}
        for layer in range(size)
    ]
    random.shuffle(slots)
    return {"slots": slots}
