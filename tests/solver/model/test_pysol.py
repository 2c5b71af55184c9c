"""PySolFC's numbered deals, against pysol-cards' own layouts and the stored banks."""

import json
import random
from pathlib import Path

import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

from golfsolve.solver.model.cards import RANKS
from golfsolve.solver.model.deals.pysol import LAST_PYSOL_NUMBER, has_dealt, pysol_deal, pysol_game
from golfsolve.solver.model.errors import InputError
from golfsolve.solver.model.rules.variants import rules

OLD_BANK = Path(__file__).parents[2] / "data" / "version-1" / "pysolfc-32000.jsonl"
NUMBERS = [1, 24, 31999, 32001, 2**32, 12345678901234567890, LAST_PYSOL_NUMBER]


def as_the_library_lays_out(game, number):
    text = Game(game, number, RandomBase.DEALS_PYSOLFC).calc_layout_string(CardRenderer(True))
    lines = [line.split() for line in text.splitlines()]
    piles = {line[0]: line[1:] for line in lines if line[0].endswith(":")}
    tableau = [card for row in zip(*lines[len(piles) :], strict=True) for card in row]
    waste = [card for card in piles["Foundations:"] if card != "-"]
    return " ".join(tableau + waste + piles.get("Talon:", []))


@pytest.mark.parametrize("game", ["golf", "black_hole", "all_in_a_row"])
def test_deals_are_those_of_the_library(game):
    for number in NUMBERS:
        assert pysol_deal(game, number) == as_the_library_lays_out(game, number)


def test_deal_32000_is_the_first_of_the_mersenne_twister():
    deck, twister = [rank + suit for suit in "CSHD" for rank in RANKS], random.Random(32000)
    for place in range(51, 0, -1):
        other = int(twister.random() * (place + 1))
        deck[place], deck[other] = deck[other], deck[place]
    assert pysol_deal("golf", 32000).split() == deck[::-1]


def test_a_stored_bank_may_hold_the_old_deal_32000():
    golf = rules("golf")
    deals = [json.loads(line) for line in OLD_BANK.read_text().splitlines()[1:]]
    old = deals[1]["cards"]
    assert all(has_dealt(golf, deal["number"], deal["cards"]) for deal in deals)
    assert old != pysol_deal("golf", 32000)
    assert has_dealt(golf, 32000, pysol_deal("golf", 32000))
    assert not has_dealt(golf, 32001, old)
    assert not has_dealt(golf, 32000, deals[0]["cards"])
    assert not has_dealt(rules("pyramid"), 32000, old)


def test_pyramid_takes_the_deck_as_it_comes():
    for number in NUMBERS:
        assert pysol_deal("pyramid", number) == as_the_library_lays_out("golf", number)


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("pyramid", {"level": "strict", "passes": 1, "stock_top": "down"}),
        ("golf", {"level": "relaxed", "draw": "stuck", "points": {"run": [1, 2]}}),
    ],
)
def test_the_way_of_playing_does_not_matter(game, keys):
    assert pysol_game(rules(game, **keys)) == game


@pytest.mark.parametrize(
    "keys", [{"stock": 15}, {"jokers": 1, "stock": 16}, {"order": "51-0"}, {"fixed": {0: "KC"}}]
)
def test_another_way_of_dealing_has_no_numbers(keys):
    with pytest.raises(InputError, match="exist only for golf"):
        pysol_game(rules("golf", **keys))
