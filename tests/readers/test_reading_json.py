"""JSON, JSON Lines and Solvitaire's deals."""

import json

import pytest
from deal_files import (
    ALL_IN_A_ROW,
    BLACK_HOLE,
    CARDS,
    DECK,
    GOLF,
    OTHER_DECK,
    SOLVITAIRE,
    TRIPEAKS,
    columns,
    deals_in,
    dealt,
    lines,
    refusal_of,
)

from golfsolve.readers.words import streams
from golfsolve.solver.model.deals.values import Deal

RECORD = {"cards": DECK}
OTHER_RECORD = {"cards": OTHER_DECK.split()}

TWO_DEALS = {
    "lists of cards": json.dumps([CARDS, OTHER_DECK.split()]),
    "strings": json.dumps([DECK, OTHER_DECK]),
    "objects": json.dumps([RECORD, OTHER_RECORD], indent=2),
    "lines of objects": lines("", json.dumps(RECORD), "", json.dumps(OTHER_RECORD)),
    "lines of lists": lines(json.dumps(CARDS), json.dumps(OTHER_DECK.split())),
    "joined files": json.dumps(SOLVITAIRE, indent=1) + "\ufeff" + json.dumps([OTHER_DECK]),
    "wrapped": json.dumps({"count": 1.5e300, "deals": [RECORD, OTHER_RECORD], "done": True}),
    "other names": json.dumps({"Decks": [{"Deck": DECK}, {"CARDS": OTHER_DECK}]}),
    "escaped symbols": json.dumps([DECK.replace("S", "♠"), OTHER_DECK]),
    "solve's output": lines(
        *(
            json.dumps({"number": 3, "id": None, "cards": cards, "rules": GOLF.to_json()})
            for cards in (DECK, OTHER_DECK)
        )
    ),
}


@pytest.mark.parametrize("name", TWO_DEALS)
@pytest.mark.parametrize("chunk_size", [1, 7, streams.CHUNK_SIZE])
def test_forms_wherever_a_read_ends(tmp_path, monkeypatch, name, chunk_size):
    monkeypatch.setattr(streams, "CHUNK_SIZE", chunk_size)
    # A first line is always read whole, so the form under test goes on the second.
    assert deals_in(tmp_path, "[]\n" + TWO_DEALS[name]) == [Deal(DECK), Deal(OTHER_DECK)]


@pytest.mark.parametrize("name", TWO_DEALS)
def test_forms_are_told_from_their_start(tmp_path, name):
    assert deals_in(tmp_path, TWO_DEALS[name]) == [Deal(DECK), Deal(OTHER_DECK)]


@pytest.mark.parametrize(
    ("written", "deal_id"), [('"a b"', "a b"), ("0", "0"), ("1.10", "1.10"), ('""', None)]
)
def test_an_id_is_kept_as_text(tmp_path, written, deal_id):
    text = f'{{"id": {written}, "cards": "{DECK}"}}'
    assert deals_in(tmp_path, text) == [Deal(DECK, id=deal_id)]


def test_solvitaire_may_number_its_ranks(tmp_path):
    text = json.dumps(SOLVITAIRE | {"id": "s"})
    for letter, number in zip("AJQK", (1, 11, 12, 13), strict=True):
        text = text.replace(f'"{letter}', f'"{number}')
    assert deals_in(tmp_path, text.lower()) == [Deal(DECK, id="s")]


@pytest.mark.parametrize(
    ("game", "count", "height", "hole"),
    [(BLACK_HOLE, 17, 3, {"hole": "AS"}), (BLACK_HOLE, 17, 3, {}), (ALL_IN_A_ROW, 13, 4, {})],
)
def test_solvitaire_without_a_stock(tmp_path, game, count, height, hole):
    cards = dealt(11, game)
    piles = [column.split() for column in columns(cards, count, height)]
    assert deals_in(tmp_path, json.dumps({"tableau piles": piles} | hole), game) == [Deal(cards)]


WRONG_VALUES = {
    "line 1, item 2: the deck has 51 cards, not 52, and AH is missing": [CARDS, CARDS[:-1]],
    "line 1, item 2: 7 is not a deal": [DECK, 7],
    "line 1, item 2: 'mine' is not a card": [DECK, ["mine", *CARDS]],
    "line 1: '1X' is not a card, and TS is missing": ["1X", *CARDS[1:]],
    "line 1: '9' is not a card, and QD is missing": {"cards": ["TS", 9, *CARDS[2:]]},
    "line 1: the deck has far more than 52 cards": CARDS * 3,
    'line 1: the object has no "cards"': {"hand": DECK},
    'line 1: the object has both "cards" and "deck"': {"cards": DECK, "deck": OTHER_DECK},
    "line 1: the id must be text or a number, not true": RECORD | {"id": True},
    "line 1: the id '\\ud800' has a control character": RECORD | {"id": "\ud800"},
    'line 1: the deal has "cells", so it is from another game': SOLVITAIRE | {"cells": ["2C"]},
    'line 1: "tableau piles" must be a list of columns': {"tableau piles": DECK},
    "line 1: AH appears twice, and 7C is missing": SOLVITAIRE | {"hole": "AH"},
    "line 1: the cards are for the layout of 'tripeaks', but golf has 7 columns of 5": {
        "rules": TRIPEAKS.to_json(),
        "deals": [RECORD],
    },
    "line 1: the cards are for the layout of 'all-in-a-row'": {
        "cards": DECK,
        "rules": ALL_IN_A_ROW.to_json(),
    },
    "there is no deal in it": {"deals": []},
    "line 1: the key 'cards' appears twice, in two spellings": {"cards": DECK, "Cards": OTHER_DECK},
    'line 1: the object has both "deck" and "tableau": keep one, or call a stock "stock"': {
        "tableau": CARDS[:35],
        "deck": CARDS[36:],
    },
    'line 1: the object has no "cards", "tableau piles", "tableau" or "deals" list, and its number '
    "is not dealt, as 'variant' may mean other cards": {"number": 11, "variant": "tripeaks"},
    'line 1: either "deal" or "seed" could be the deal number': {"deal": 1, "seed": 11},
    "line 1: 'NaN' is not a deal number": {"number": float("nan")},
    "line 1, item 2: '-2' is not a deal number": {"seeds": [11, -2]},
    "line 1, item 2: '1.5' is not a deal number": {"seeds": [11, 1.5]},
}


@pytest.mark.parametrize("message", WRONG_VALUES)
def test_wrong_values(tmp_path, message):
    assert refusal_of(tmp_path, json.dumps(WRONG_VALUES[message])).startswith(message)


WRONG_TEXT = {
    "line 3, item 2: QD appears twice": lines("[", f'"{DECK}",', f'"{DECK} QD"', "]"),
    "line 2: the JSON is cut short": f'["{DECK}",\n"{DECK[:40]}',
    "line 3: the JSON is cut short": lines("[", f'"{DECK}"'),
    "line 2: not valid JSON at '\"TS QD 9S 3D': expecting ','": f'["{DECK}"\n"{DECK}"]',
    "line 3: not valid JSON at 'TS]]': expecting value": "[[\n\nTS]]\n",
    "line 1: not valid JSON at 'cards: 1}': expecting a key in double quotes": "{cards: 1}",
    "line 2: the key 'cards' appears twice": f'{{"cards": "{DECK}",\n"cards": "{DECK}"}}',
    "line 1: the key 'id' appears twice": '[{"id": 1, "id": 2}]',
    "line 1: a number has too many digits": f'{{"id": {"9" * 5000}}}',
}


@pytest.mark.parametrize("message", WRONG_TEXT)
def test_wrong_text(tmp_path, message):
    assert refusal_of(tmp_path, WRONG_TEXT[message]).startswith(message)
