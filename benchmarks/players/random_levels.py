"""These generators make random levels, from tight to generous, to tune and test the planners."""

from collections.abc import Iterator
from random import Random
from typing import Any

import golfsolve
from golfsolve.solver.model.cards import DECK, JOKER, RANKS, SUITS, full_decks
from golfsolve.solver.model.rules.layout import MOST_SLOTS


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


RANDOM_LEVELS = {"golf": golf_levels, "pyramid": pyramid_levels}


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
