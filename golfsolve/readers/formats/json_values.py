"""A JSON value may be a deck, a deal number, a board, or a list of those."""

import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from golfsolve.bank import checker
from golfsolve.readers.entries import Board, CountedPile, DealNumber, Deck, Entry, Pile, refusal
from golfsolve.readers.formats.json_stream import LARGEST_VALUE, TOO_LARGE, JsonStream
from golfsolve.readers.rule_facts import RuleFacts
from golfsolve.readers.words.numbers import NUMBER_NAMES, are_deal_numbers, is_number
from golfsolve.readers.words.spellings import DECK_NAMES, GONE, plain_name, split_words
from golfsolve.solver.model.errors import quoted

LIST_NAMES = ("deals", "decks")
SOLVITAIRE_RANKS = {"1": "A", "11": "J", "12": "Q", "13": "K"}
PILES_OF_OTHER_GAMES = ("foundations", "cells", "reserve", "sequences", "accordion")


def read_json(stream: JsonStream, facts: RuleFacts) -> Iterator[Entry]:
    """Yield the entries of each value in the file, which may hold one value or many."""
    while start := stream.peek():
        if start == "[":
            yield from _list(stream, facts)
        elif start == "{":
            yield from _object(stream, facts)
        else:
            yield _entry(f"line {stream.line}", stream.value(), facts)


def _list(stream: JsonStream, facts: RuleFacts) -> Iterator[Entry]:
    """Read a list of deals, of deal numbers, or of a deck's cards. Its first items tell which."""
    where, items = f"line {stream.line}", _items(stream)
    start = list(islice(items, 1))
    if not (start and _is_one_word(start[0][1])):
        for place, value in chain(start, items):
            yield _entry(place, value, facts)
        return
    start += islice(items, 2 * facts.deck_size)
    words = _words([value for _, value in start])
    others = [word for word in words if not is_number(word)]
    has_cards = len(others) == len(words) or facts.spellings.any.count_cards(others)
    if not has_cards and are_deal_numbers(where, words, facts.deck):
        for place, value in chain(start, items):
            yield DealNumber(place, _words([value])[0])
    elif len(words) <= 2 * facts.deck_size:
        yield Deck(where, words)
    else:
        raise refusal(where, f"the deck has far more than {facts.deck_size} cards")


def _items(stream: JsonStream) -> Iterator[tuple[str, Any]]:
    for item in stream.items():
        stream.peek()
        yield f"line {stream.line}, item {item}", stream.value()


def _is_one_word(value: Any) -> bool:
    if isinstance(value, str):
        return len(split_words(value)) <= 1
    return not isinstance(value, list | dict)


def _object(stream: JsonStream, facts: RuleFacts) -> Iterator[Entry]:
    """Read an object that is one deal, or that has a list of deals among its fields."""
    where, start = f"line {stream.line}", stream.characters_read
    fields: dict[str, Any] = {}
    has_list = False
    for key in stream.keys():  # noqa: SIM118 (a stream, not a dict)
        if key in fields:
            raise stream.refusal(f"the key {quoted(key)} appears twice")
        if plain_name(key) in LIST_NAMES and stream.peek() == "[":
            _check_layout(where, fields.get("rules"), facts)
            list_start = stream.characters_read
            yield from _list(stream, facts)
            start += stream.characters_read - list_start  # The list alone may be of any size.
            fields[key], has_list = None, True
        else:
            fields[key] = stream.value()
        if stream.characters_read - start > LARGEST_VALUE:
            raise refusal(where, TOO_LARGE)
    if has_list:
        _check_layout(where, fields.get("rules"), facts)
    else:
        yield _entry(where, fields, facts)


def _entry(where: str, value: Any, facts: RuleFacts) -> Entry:
    if isinstance(value, str | list):
        return Deck(where, _words(value))
    if not isinstance(value, dict):
        raise refusal(where, f"{json.dumps(value):.50} is not a deal")
    fields = {plain_name(key): inner for key, inner in value.items() if inner is not None}
    if fields.get("format") == checker.FORMAT:
        raise refusal(where, "a bank's header must be the file's first line, as it was written")
    _check_layout(where, fields.get("rules"), facts)
    deal_id = _id(where, fields.get("id"))
    match [name for name in (*DECK_NAMES, "tableau piles", "tableau") if name in fields]:
        case ["tableau piles"]:
            return _completed(_solvitaire_piles(where, fields), fields, deal_id, facts)
        case ["tableau"]:
            return _completed(_piles_in_slot_order(where, fields), fields, deal_id, facts)
        case [name]:
            return Deck(where, _words(fields[name]), deal_id)
        case [first, second, *_]:
            raise refusal(where, f'the object has both "{first}" and "{second}": keep one')
    if isinstance(fields.get("position"), dict):
        return _entry(where, {"id": deal_id} | fields["position"], facts)
    names = [name for name in NUMBER_NAMES if name in fields]
    # Other keys may hold the cards under a name that is not known here.
    if len(names) == 1 and fields.keys() <= {*names, "id", "rules"}:
        return DealNumber(where, _words([fields[names[0]]])[0], deal_id, "number" not in names)
    raise refusal(where, 'the object has no "cards", "tableau piles", "tableau" or "deals" list')


def _id(where: str, value: Any) -> str | None:
    if value is not None and type(value) not in (str, int):
        raise refusal(where, f"the id must be text or a number, not {json.dumps(value):.50}")
    return None if value is None else str(value)


def _solvitaire_piles(where: str, fields: dict[str, Any]) -> Board:
    def pile(value: Any) -> Pile:
        return Pile(where, [_with_a_letter(word) for word in _words(value)])

    for name in PILES_OF_OTHER_GAMES:
        if fields.get(name):
            raise refusal(where, f'the deal has "{name}", so it is from another game')
    columns = fields["tableau piles"]
    if not isinstance(columns, list):
        raise refusal(where, '"tableau piles" must be a list of columns')
    board = Board(where, list(map(pile, columns)))
    if fields.get("hole") and fields.get("waste"):
        raise refusal(where, 'the object has both "hole" and "waste": keep one')
    if "hole" in fields or fields.get("waste"):
        board.piles["waste"] = pile(fields.get("waste") or fields["hole"])
    if "stock" in fields:
        board.piles["stock"] = Pile(where, pile(fields["stock"]).words[::-1])
    return board


def _with_a_letter(word: str) -> str:
    return word if is_number(word) else SOLVITAIRE_RANKS.get(word[:-1], word[:-1]) + word[-1:]


def _piles_in_slot_order(where: str, fields: dict[str, Any]) -> Board:
    tableau = fields["tableau"]
    if isinstance(tableau, list) and any(isinstance(item, list) for item in tableau):
        raise refusal(where, '"tableau" lists cards in slot order: columns go in "tableau piles"')
    piles = {name: _words(fields[name]) for name in ("waste", "stock") if name in fields}
    if "waste" in piles and isinstance(fields.get("buried"), list):  # A Position has this field.
        piles["waste"][:0] = _words(fields["buried"])
    labelled: dict[str, Pile] = {name: Pile(where, words) for name, words in piles.items()}
    return Board(where, [Pile(where, _words(tableau))], labelled, in_slot_order=True)


def _completed(
    board: Board, fields: dict[str, Any], deal_id: str | None, facts: RuleFacts
) -> Board:
    """Add the fields that both forms of a board have in common."""
    stock = fields.get("stock")
    if type(stock) is int or (isinstance(stock, str) and is_number(stock)):
        board.piles["stock"] = CountedPile(board.where, int(stock))
    # Another program's "removed" may be a count or a flag.
    removed = _words(fields["removed"]) if isinstance(fields.get("removed"), str | list) else []
    if facts.spellings.any.count_cards(removed):
        board.piles["removed"] = Pile(board.where, removed)
    board.counts = {name: fields[name] for name in facts.counts if name in fields}
    board.id, board.is_labelled = deal_id, True
    return board


def _words(value: Any) -> list[str]:
    """Split a text or a list of cards. Any other value becomes a word that will be refused."""
    if isinstance(value, str):
        return split_words(value)
    return [
        item.strip() if isinstance(item, str) else GONE if item is None else json.dumps(item)
        for item in (value if isinstance(value, list) else [value])
    ]


def _check_layout(where: str, rules: Any, facts: RuleFacts) -> None:
    """Refuse one of our outputs if its rules have another layout, which makes another game."""
    slots = rules.get("slots") if isinstance(rules, dict) else None
    if not isinstance(slots, list) or not all(isinstance(slot, dict) for slot in slots):
        return
    if [slot.get("covered_by") for slot in slots] != facts.covers:
        variant = quoted(rules.get("variant"))
        raise refusal(where, f"the cards are for the layout of {variant}, but {facts}")
