"""JSON and JSON Lines: decks, deal numbers, lists of deals, games and our own outputs."""

import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from golfsolve.bank import checker
from golfsolve.readers.formats.json_stream import LARGEST_VALUE, TOO_LARGE, JsonStream
from golfsolve.readers.formats.numbers import NUMBER_NAMES, are_deal_numbers
from golfsolve.readers.words.entries import (
    CountedPile,
    DealNumber,
    Deck,
    Entry,
    Pile,
    Spread,
    refusal,
)
from golfsolve.readers.words.shapes import Shape
from golfsolve.readers.words.spellings import DECK_NAMES, GONE, is_number, plain_name, split_words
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
    """A list of deals, of deal numbers, or of one deck's cards. Its first items tell which."""
    where, items = f"line {stream.line}", _items(stream)
    start = list(islice(items, 1))
    if not (start and _is_one_word(start[0][1])):
        for place, value in chain(start, items):
            yield _entry(place, value, shape)
        return
    start += islice(items, 2 * shape.deck_size)
    words = _words([value for _, value in start])
    others = [word for word in words if not is_number(word)]
    has_cards = len(others) == len(words) or shape.spellings.any.count_cards(others)
    if not has_cards and are_deal_numbers(where, words, shape):
        for place, value in chain(start, items):
            yield DealNumber(place, _words([value])[0])
    elif len(words) <= 2 * shape.deck_size:
        yield Deck(where, words)
    else:
        raise refusal(where, f"the deck has far more than {shape.deck_size} cards")


def _items(stream: JsonStream) -> Iterator[tuple[str, Any]]:
    for item in stream.items():
        stream.peek()
        yield f"line {stream.line}, item {item}", stream.value()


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
            return _game(_solvitaire_piles(where, fields), fields, deal_id, shape)
        case ["tableau"]:
            return _game(_piles_in_slot_order(where, fields), fields, deal_id, shape)
        case [name]:
            return Deck(where, _words(fields[name]), deal_id)
        case [first, second, *_]:
            raise refusal(where, f'the object has both "{first}" and "{second}": keep one')
    if isinstance(fields.get("position"), dict):
        return _entry(where, {"id": deal_id} | fields["position"], shape)
    names = [name for name in NUMBER_NAMES if name in fields]
    # Other keys may hold the cards under a name that is not known here.
    if len(names) == 1 and fields.keys() <= {*names, "id", "rules"}:
        return DealNumber(where, _words([fields[names[0]]])[0], deal_id, "number" not in names)
    raise refusal(where, 'the object has no "cards", "tableau piles", "tableau" or "deals" list')


def _id(where: str, value: Any) -> str | None:
    if value is not None and type(value) not in (str, int):
        raise refusal(where, f"the id must be text or a number, not {json.dumps(value):.50}")
    return None if value is None else str(value)


def _solvitaire_piles(where: str, fields: dict[str, Any]) -> Spread:
    def pile(value: Any) -> Pile:
        return Pile(where, [_with_a_letter(word) for word in _words(value)])

    for name in PILES_OF_OTHER_GAMES:
        if fields.get(name):
            raise refusal(where, f'the deal has "{name}", so it is from another game')
    columns = fields["tableau piles"]
    if not isinstance(columns, list):
        raise refusal(where, '"tableau piles" must be a list of columns')
    spread = Spread(where, list(map(pile, columns)))
    if fields.get("hole") and fields.get("waste"):
        raise refusal(where, 'the object has both "hole" and "waste": keep one')
    if "hole" in fields or fields.get("waste"):
        spread.piles["waste"] = pile(fields.get("waste") or fields["hole"])
    if "stock" in fields:
        spread.piles["stock"] = Pile(where, pile(fields["stock"]).words[::-1])
    return spread


def _with_a_letter(word: str) -> str:
    return word if is_number(word) else SOLVITAIRE_RANKS.get(word[:-1], word[:-1]) + word[-1:]


def _piles_in_slot_order(where: str, fields: dict[str, Any]) -> Spread:
    tableau = fields["tableau"]
    if isinstance(tableau, list) and any(isinstance(item, list) for item in tableau):
        raise refusal(where, '"tableau" lists cards in slot order: columns go in "tableau piles"')
    piles = {name: _words(fields[name]) for name in ("waste", "stock") if name in fields}
    if "waste" in piles and isinstance(fields.get("buried"), list):  # As a Position has it.
        piles["waste"][:0] = _words(fields["buried"])
    labelled: dict[str, Pile] = {name: Pile(where, words) for name, words in piles.items()}
    return Spread(where, [Pile(where, _words(tableau))], labelled, in_slot_order=True)


def _game(spread: Spread, fields: dict[str, Any], deal_id: str | None, shape: Shape) -> Spread:
    """Adds what both forms of a game say alike."""
    stock = fields.get("stock")
    if type(stock) is int or (isinstance(stock, str) and is_number(stock)):
        spread.piles["stock"] = CountedPile(spread.where, int(stock))
    # Another program's "removed" may be a count or a flag.
    removed = _words(fields["removed"]) if isinstance(fields.get("removed"), str | list) else []
    if shape.spellings.any.count_cards(removed):
        spread.piles["removed"] = Pile(spread.where, removed)
    spread.counts = {name: fields[name] for name in shape.counts if name in fields}
    spread.id, spread.is_labelled = deal_id, True
    return spread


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
