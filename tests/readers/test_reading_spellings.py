"""Cards with a 0 for ten, with the suit first, without suits, and from any deck."""

import json

import pytest
from deal_files import (
    BLACK_HOLE,
    BOARD,
    CARDS,
    DECK,
    GOLF,
    LEVELS,
    NUMBERED,
    SAMPLES,
    SOLVITAIRE,
    columns,
    deals_in,
    dealt,
    lines,
    notices,
    ranks_of,
    refusal_of,
    respelled,
    row,
    saved,
)

from golfsolve.readers.reader import FileReader, read_deals
from golfsolve.solver.model.cards import RANKS
from golfsolve.solver.model.deals.values import Deal
from golfsolve.solver.model.rules.variants import rules

FORMS = {
    "deck": DECK,
    "commas": row(*CARDS),
    "a card a line": lines(*CARDS),
    "board": BOARD,
    "board in cells": BOARD.replace(":", "").replace(" ", ","),
    "id": f"monday {DECK}",
    "a cell": lines("id,cards,score", f"7,{DECK},3"),
    "a cell each": lines(row("id", *NUMBERED), row("7", *CARDS)),
    "json": json.dumps(CARDS),
    "solvitaire": json.dumps(SOLVITAIRE).replace("10", "T"),
}
WITH_SUITS = {
    "0 for ten": lambda rank, suit: rank.replace("T", "0") + suit,
    "suit first": lambda rank, suit: suit + rank.replace("T", "10"),
    "symbol first": lambda rank, suit: "♣♦♥♠"["CDHS".index(suit)] + rank.lower(),
}
WITHOUT_SUITS = {
    "ranks": lambda rank, _: rank.replace("T", "10"),
    "all spades": lambda rank, _: rank + "S",
    "all hearts, first": lambda rank, _: "H" + rank,
    "x for a suit": lambda rank, _: rank + "x",
    "1 to 13": lambda rank, _: str(RANKS.index(rank) + 1),
}
NO_SUITS = "the cards have no suits of their own, so they are given suits in order."


def with_suits_in_order(cards):
    suits = {rank: iter("CDHS") for rank in RANKS}
    return respelled(cards, lambda rank, _: rank + next(suits[rank]))


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("spelling", WITH_SUITS)
def test_other_spellings_of_the_same_cards(tmp_path, form, spelling):
    text = lines(respelled(FORMS[form], WITH_SUITS[spelling]))
    assert [deal.cards for deal in deals_in(tmp_path, text * 2)] == [DECK] * 2


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("spelling", WITHOUT_SUITS)
def test_suits_are_given_out_in_order_and_that_is_said_once(tmp_path, caplog, form, spelling):
    text = lines(respelled(FORMS[form], WITHOUT_SUITS[spelling]))
    assert [deal.cards for deal in deals_in(tmp_path, text * 2)] == [with_suits_in_order(DECK)] * 2
    assert sum(notice.endswith(NO_SUITS) for notice in notices(caplog)) == 1


def test_a_first_pass_says_nothing(caplog):
    path = SAMPLES / "reported" / "ranks-only.txt"
    assert list(FileReader(path, GOLF, is_quiet=True).deals()) == [Deal(with_suits_in_order(DECK))]
    assert notices(caplog) == []
    list(read_deals(path, GOLF))
    assert notices(caplog)[0] == f"line 1: {NO_SUITS}"


def test_a_ten_as_zero():
    assert list(read_deals(SAMPLES / "reported" / "ten-as-zero.txt", GOLF)) == [Deal(DECK)]


@pytest.mark.parametrize(
    ("message", "text"),
    [
        ("the rank Q appears 5 times, not 4, and T is missing", "Q" + ranks_of(DECK)[1:]),
        ("the deck has 51 cards, not 52, and A is missing", ranks_of(DECK)[:-2]),
        ("'11' is not a card, and J is missing", ranks_of(DECK).replace("J", "11", 1)),
    ],
)
def test_wrong_ranks(tmp_path, message, text):
    assert refusal_of(tmp_path, text) == f"line 1: {message}"


def test_a_fixed_card_keeps_its_suit(tmp_path):
    cards = dealt(11, BLACK_HOLE)
    for text in (cards, lines(*columns(cards, 17, 3))):
        assert deals_in(tmp_path, ranks_of(text), BLACK_HOLE) == [Deal(with_suits_in_order(cards))]
    game = rules("golf", fixed={0: "TH"})
    (deal,) = deals_in(tmp_path, ranks_of(DECK), game)
    assert deal.cards.startswith("TH QC 9C 3C 5C TC")


@pytest.mark.parametrize("name", LEVELS)
def test_a_deck_of_any_level(tmp_path, name):
    game = LEVELS[name]
    cards = dealt(11, game)
    header = row("id", *(f"card {number}" for number in range(len(game.deck))))
    for text in (cards, f"a {cards}", lines(header, row("a", *cards.split())), json.dumps([cards])):
        assert [deal.cards for deal in deals_in(tmp_path, text, game)] == [cards]
    (deal,) = deals_in(tmp_path, ranks_of(cards), game)
    assert (ranks_of(deal.cards), sorted(deal.cards.split())) == (
        ranks_of(cards),
        sorted(game.deck),
    )


@pytest.mark.parametrize("joker", ["JK", "jk", "Joker", "JOKER", "JO", "🃏"])
def test_jokers(tmp_path, joker):
    cards = dealt(11, LEVELS["jokers"])
    for text in (cards, lines(*cards.split())):
        assert deals_in(tmp_path, text.replace("JK", joker), LEVELS["jokers"]) == [Deal(cards)]


def test_a_card_may_come_as_often_as_the_deck_has_it(tmp_path):
    game = LEVELS["twin-deck"]
    assert refusal_of(tmp_path, dealt(11, game).replace("2C", "3C", 1), game) == (
        "line 1: 3C appears 3 times, not 2, and 2C is missing"
    )
    assert refusal_of(tmp_path, DECK, game) == "line 1: the deck has 52 cards, not 104"


def test_a_fixed_card_must_be_at_its_place(tmp_path):
    message = "line 1: KC is card 33, but it is fixed in golf, so it must be card 4"
    assert refusal_of(tmp_path, DECK, rules("golf", fixed={3: "KC"})) == message


def test_a_fixed_card_out_of_play_is_put_at_its_place(tmp_path):
    game = rules(columns=[1], stock=0, deck="AC 2C 3C 4C 5C", fixed={2: "5C"})
    path = saved(tmp_path, lines("3C", "Waste: 2C"))
    assert list(read_deals(path, game)) == [Deal("3C 2C 5C AC 4C")]
