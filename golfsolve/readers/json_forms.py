"""JSON and JSON Lines: decks, lists of deals, Solvitaire's boards and our own outputs."""

import json
from collections.abc import Iterator
from typing import Any

from golfsolve.bank import checker
from golfsolve.readers.entries import Board, Deck, Entry, Pile, refusal
from golfsolve.readers.json_stream import LARGEST_VALUE, TOO_LARGE, JsonStream
from golfsolve.readers.shapes import Shape
from golfsolve.readers.words import DECK_NAMES, GONE, plain_name, split_words
from golfsolve.solver.model.cards import DECK
from golfsolve.solver.model.errors import quoted

LIST_NAMES = ("deals", "decks")
SOLVITAIRE_RANKS = {"1": "A", "11": "J", "12": "Q", "13": "K"}
PILES_OF_OTHER_GAMES = ("foundations", "cells", "reserve", "sequences", "accordion")


def read_json(stream: JsonStream, shape: Shape) -> Iterator[Entry]:
    """The entries of each value in the file, one value or many."""
    while start := stream.peek():
        if start == "[":
            yield from _list(stream, shape)
        elif start == "{":
            yield from _object(stream, shape)
        else:
            yield _entry(f"line {stream.line}", stream.value(), shape)


def _list(stream: JsonStream, shape: Shape) -> Iterator[Entry]:
    """A list of deals, or one deck as a list of cards. Its first item tells which."""
    deck_line, cards = stream.line, list[Any]()
    for item in stream.items():
        stream.peek()
        line, value = stream.line, stream.value()
        is_card = _is_one_word(value) if item == 1 else bool(cards)
        if not is_card:
            yield _entry(f"line {line}, item {item}", value, shape)
        elif len(cards) < 2 * len(DECK):
            cards += _words([value])
        else:
            raise refusal(f"line {deck_line}", f"the deck has far more than {len(DECK)} cards")
    if cards:
        yield Deck(f"line {deck_line}", cards)


def _is_one_word(value: Any) -> bool:
    if isinstance(value, str):
        return len(split_words(value)) <= 1
    return not isinstance(value, list | dict)


def _object(stream: JsonStream, shape: Shape) -> Iterator[Entry]:
    """One deal, or a list of deals with other fields around it."""
    where, start = f"line {stream.line}", stream.characters_read
    fields: dict[str, Any] = {}
    has_list = False
    for key in stream.keys():  # noqa: SIM118 (a stream, not a dict)
        if key in fields:
            raise stream.refusal(f"the key {quoted(key)} appears twice")
        if plain_name(key) in LIST_NAMES and stream.peek() == "[":
            _check_layout(where, fields.get("rules"), shape)
            list_start = stream.characters_read
            yield from _list(stream, shape)
            start += stream.characters_read - list_start  # The list alone may be of any size.
            fields[key], has_list = None, True
        else:
            fields[key] = stream.value()
        if stream.characters_read - start > LARGEST_VALUE:
            raise refusal(where, TOO_LARGE)
    if has_list:
        _check_layout(where, fields.get("rules"), shape)
    else:
        yield _entry(where, fields, shape)


def _entry(where: str, value: Any, shape: Shape) -> Entry:
    if isinstance(value, str | list):
        return Deck(where, _words(value))
    if not isinstance(value, dict):
        raise refusal(where, f"{json.dumps(value):.50} is not a deal")
    fields = {plain_name(key): inner for key, inner in value.items() if inner is not None}
    if fields.get("format") == checker.FORMAT:
        raise refusal(where, "a bank's header must be the file's first line, as it was written")
    _check_layout(where, fields.get("rules"), shape)
    deal_id = _id(where, fields.get("id"))
    match [name for name in (*DECK_NAMES, "tableau piles", "tableau") if name in fields]:
        case ["tableau piles"]:
            return _solvitaire_board(where, fields, deal_id)
        case ["tableau"]:
            return _board_in_slot_order(where, fields, deal_id)
        case [name]:
            return Deck(where, _words(fields[name]), deal_id)
        case [first, second, *_]:
            raise refusal(where, f'the object has both "{first}" and "{second}": keep one')
    raise refusal(where, 'the object has no "cards", "tableau piles", "tableau" or "deals" list')


def _id(where: str, value: Any) -> str | None:
    if value is not None and type(value) not in (str, int):
        raise refusal(where, f"the id must be text or a number, not {json.dumps(value):.50}")
    return None if value is None else str(value)


def _solvitaire_board(where: str, fields: dict[str, Any], deal_id: str | None) -> Board:
    def pile(value: Any) -> list[str]:
        return [SOLVITAIRE_RANKS.get(word[:-1], word[:-1]) + word[-1:] for word in _words(value)]

    for name in PILES_OF_OTHER_GAMES:
        if fields.get(name):
            raise refusal(where, f'the deal has "{name}", so it is from another game')
    columns = fields["tableau piles"]
    if not isinstance(columns, list):
        raise refusal(where, '"tableau piles" must be a list of columns')
    board = Board(where, [Pile(where, pile(column)) for column in columns], id=deal_id)
    if "hole" in fields or fields.get("waste"):
        board.waste = Pile(where, pile(fields.get("hole", [])) + pile(fields.get("waste", [])))
    if "stock" in fields:
        board.stock = Pile(where, pile(fields["stock"])[::-1])
    return board


def _board_in_slot_order(where: str, fields: dict[str, Any], deal_id: str | None) -> Board:
    tableau = fields["tableau"]
    if isinstance(tableau, list) and any(isinstance(item, list) for item in tableau):
        raise refusal(where, '"tableau" lists cards in slot order: columns go in "tableau piles"')
    waste, stock = (
        Pile(where, _words(fields[name])) if name in fields else None for name in ("waste", "stock")
    )
    return Board(where, [Pile(where, _words(tableau))], True, waste, stock, deal_id)


def _words(value: Any) -> list[str]:
    """Cards as text or as a list. Anything else becomes a word, to be refused as no card."""
    if isinstance(value, str):
        return split_words(value)
    return [
        item.strip() if isinstance(item, str) else GONE if item is None else json.dumps(item)
        for item in (value if isinstance(value, list) else [value])
    ]


def _check_layout(where: str, rules: Any, shape: Shape) -> None:
    """Our own outputs state their rules. Under another layout their cards are another game."""
    slots = rules.get("slots") if isinstance(rules, dict) else None
    if not isinstance(slots, list) or not all(isinstance(slot, dict) for slot in slots):
        return
    if [slot.get("covered_by") for slot in slots] != shape.covers:
        variant = quoted(rules.get("variant"))
        raise refusal(where, f"the cards are for the layout of {variant}, but {shape}")
