"""A JSON value may be a deck, a deal number, a board, a played game, or a list of those."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from golfsolve.bank import checker
from golfsolve.readers.entries import (
    Board,
    CountedPile,
    DealNumber,
    Deck,
    Entry,
    Notice,
    Pile,
    PlayedGame,
    refusal,
)
from golfsolve.readers.formats.json_cards import is_card_object, unknown_card_keys, words_of
from golfsolve.readers.formats.json_stream import LARGEST_VALUE, TOO_LARGE, JsonStream
from golfsolve.readers.rule_facts import RuleFacts
from golfsolve.readers.words.numbers import NUMBER_NAMES, are_deal_numbers, count_in, is_number
from golfsolve.readers.words.spellings import DECK_NAMES, OUR_FIELD, plain_name, split_words
from golfsolve.solver.model.errors import quoted

LIST_NAMES = ("deals", "decks")
CARD_NAMES = (*DECK_NAMES, "tableau piles", "tableau")
SOLVITAIRE_RANKS = {"1": "A", "11": "J", "12": "Q", "13": "K"}
PILES_OF_OTHER_GAMES = ("foundations", "cells", "reserve", "sequences", "accordion")
BOARD_KEYS = ("waste", "stock", "removed", "redeals", "streak", "points")
GAME_KEYS = frozenset({*CARD_NAMES, *NUMBER_NAMES, *BOARD_KEYS, "moves", "position"})
RESULT_KEYS = ("game", "date", "score", "helped", "undos", "attempts")
"""The page adds these keys to a played game."""
MOST_KEYS_NAMED = 20
NO_CARDS = 'the object has no "cards", "tableau piles", "tableau" or "deals" list'

Fields = dict[str, Any]


class JsonReader:
    """The reader yields the entries of each value in a file, which may hold one value or many."""

    def __init__(self, stream: JsonStream, facts: RuleFacts, notice: Notice) -> None:
        self._stream, self._facts, self._notice = stream, facts, notice
        self._named_keys: set[str] = set()
        self._counts = {key: name for name in facts.counts for key in _keys_for(name)}
        self._counted_piles = ["stock", "reserve"] if facts.reserve else ["stock"]

    def __iter__(self) -> Iterator[Entry]:
        stream = self._stream
        while start := stream.peek():
            if start == "[":
                yield from self._list(f"line {stream.line}", self._items())
            elif start == "{":
                yield from self._object()
            else:
                yield self._entry(f"line {stream.line}", stream.value())

    def _items(self) -> Iterator[tuple[str, Any]]:
        for item in self._stream.items():
            self._stream.peek()
            yield f"line {self._stream.line}, item {item}", self._stream.value()

    def _list(self, where: str, items: Iterator[tuple[str, Any]]) -> Iterator[Entry]:
        """Read a list of deals, of deal numbers, or of a deck's cards. Its first items tell."""
        facts, start = self._facts, list(islice(items, 1))
        if not (start and _is_one_word(start[0][1])):
            for place, value in chain(start, items):
                yield self._entry(place, value)
            return
        start += islice(items, 2 * facts.deck_size)
        values = [value for _, value in start]
        words = self._words(where, values)
        others = [word for word in words if not is_number(word)]
        has_cards = len(others) == len(words) or facts.spellings.any.count_cards(others)
        has_cards = has_cards or is_card_object(values[0])
        if not has_cards and are_deal_numbers(where, words, facts.deck):
            for place, value in chain(start, items):
                yield DealNumber(place, words_of(place, [value])[0])
        elif len(words) <= 2 * facts.deck_size:
            yield Deck(where, words)
        else:
            raise refusal(where, f"the deck has far more than {facts.deck_size} cards")

    def _object(self) -> Iterator[Entry]:
        """Read an object that is one deal, or that has a list of deals among its fields."""
        stream = self._stream
        where, start = f"line {stream.line}", stream.characters_read
        fields: Fields = {}
        has_list = False
        for key in stream.keys():  # noqa: SIM118 (a stream, not a dict)
            if key in fields:
                raise stream.refusal(f"the key {quoted(key)} appears twice")
            if plain_name(key) in LIST_NAMES and stream.peek() == "[":
                self._check_layout(where, fields)
                list_start = stream.characters_read
                yield from self._list(f"line {stream.line}", self._items())
                start += stream.characters_read - list_start  # The list alone may be of any size.
                fields[key], has_list = None, True
            else:
                fields[key] = stream.value()
            if stream.characters_read - start > LARGEST_VALUE:
                raise refusal(where, TOO_LARGE)
        if not has_list and (listed := _key_of_numbers(fields)) is not None:
            numbers, fields[listed], has_list = enumerate(fields[listed], 1), None, True
            yield from self._list(where, ((f"{where}, item {at}", n) for at, n in numbers))
        if not has_list:
            yield self._entry(where, fields)
            return
        self._check_layout(where, fields)
        if fields.get("format") != "golfsolve-export":
            self._name_unused(where, fields, ())

    def _entry(self, where: str, value: Any) -> Entry:
        if isinstance(value, str | list):
            return Deck(where, self._words(where, value))
        if not isinstance(value, dict):
            raise refusal(where, f"{json.dumps(value):.50} is not a deal")
        fields = _by_plain_name(where, value)
        if fields.get("format") == checker.FORMAT:
            fault = "a bank's header must be the file's first line, as it was written"
            raise refusal(where, fault)
        forms = [name for name in CARD_NAMES if name in fields]
        if len(forms) > 1:
            advice = "keep one" if forms[1] in DECK_NAMES else 'keep one, or call a stock "stock"'
            raise refusal(where, f'the object has both "{forms[0]}" and "{forms[1]}": {advice}')
        is_board = bool(forms) and forms[0] not in DECK_NAMES
        if isinstance(fields.get("moves"), list | str) and not (is_board or "position" in fields):
            self._name_unused(where, value, (*forms, *NUMBER_NAMES, "moves", "rules", *RESULT_KEYS))
            return self._played_game(where, fields, forms)
        self._check_layout(where, fields)
        if not forms and isinstance(fields.get("position"), dict):
            self._name_unused(where, value, ["position"])
            return self._entry(where, {"id": fields.get("id")} | fields["position"])
        if is_board:
            is_solvitaire = forms != ["tableau"]
            own_keys = ("hole", *PILES_OF_OTHER_GAMES) if is_solvitaire else ("buried",)
            of_the_rules = (*self._counts, *self._counted_piles)
            self._name_unused(where, value, (*forms, *own_keys, *BOARD_KEYS, *of_the_rules))
            read = self._solvitaire_board if is_solvitaire else self._tableau_board
            return self._completed(read(where, fields), fields)
        if not forms and (others := fields.keys() - {*NUMBER_NAMES, "id", "rules"}):
            if fields.keys().isdisjoint(NUMBER_NAMES):
                raise refusal(where, NO_CARDS)
            doubt = f"its number is not dealt, as {quoted(min(others))} may mean other cards"
            raise refusal(where, f'{NO_CARDS}, and {doubt}: keep only "number" and "id"')
        if OUR_FIELD not in map(plain_name, value):
            self._name_unused(where, value, forms or NUMBER_NAMES)
            return self._deal(where, fields, forms)
        return self._deal(where, fields, forms, is_ours=True)

    def _deal(
        self, where: str, fields: Fields, forms: list[str], is_ours: bool = False
    ) -> Deck | DealNumber:
        deal_id = _id(where, fields)
        if forms:
            return Deck(where, self._words(where, fields[forms[0]]), deal_id, is_ours=is_ours)
        names = [name for name in NUMBER_NAMES if name in fields]
        if not names:
            raise refusal(where, NO_CARDS)
        if len(names) > 1:
            raise refusal(where, f'either "{names[0]}" or "{names[1]}" could be the deal number')
        return DealNumber(where, words_of(where, [fields[names[0]]])[0], deal_id)

    def _played_game(self, where: str, fields: Fields, forms: list[str]) -> PlayedGame:
        if not forms and fields.keys().isdisjoint(NUMBER_NAMES):
            raise refusal(where, 'the game has "moves", but neither "cards" nor "number"')
        moves = fields["moves"]
        words = split_words(moves) if isinstance(moves, str) else moves
        return PlayedGame(where, self._deal(where, fields, forms), words, fields.get("rules"))

    def _solvitaire_board(self, where: str, fields: Fields) -> Board:
        def pile(value: Any) -> Pile:
            return Pile(where, [_with_a_letter(word) for word in self._words(where, value)])

        for name in PILES_OF_OTHER_GAMES:
            if fields.get(name) and name not in self._counted_piles:
                raise refusal(where, f'the deal has "{name}", so it is from another game')
        columns = fields["tableau piles"]
        if not isinstance(columns, list):
            raise refusal(where, '"tableau piles" must be a list of columns')
        board = Board(where, list(map(pile, columns)), is_stock_last=True)
        if fields.get("hole") and fields.get("waste"):
            raise refusal(where, 'the object has both "hole" and "waste": keep one')
        if "hole" in fields or fields.get("waste"):
            board.piles["waste"] = pile(fields.get("waste") or fields["hole"])
        if "stock" in fields:
            board.piles["stock"] = pile(fields["stock"])
        return board

    def _tableau_board(self, where: str, fields: Fields) -> Board:
        """Read a `tableau` that lists cards in slot order, or that lists columns or rows."""
        tableau = fields["tableau"]
        is_nested = isinstance(tableau, list) and any(isinstance(item, list) for item in tableau)
        lines = [Pile(where, self._words(where, x)) for x in (tableau if is_nested else [tableau])]
        board = Board(where, lines, in_slot_order=not is_nested)
        board.assumption = "the stock is read with its first draw first, and the tableau " + (
            "from its most buried cards" if is_nested else "in slot order"
        )
        for name in ("waste", "stock"):
            if name in fields:
                board.piles[name] = Pile(where, self._words(where, fields[name]))
        # A Position has this field.
        if (waste := board.piles.get("waste")) and isinstance(fields.get("buried"), list):
            waste.words = [*self._words(where, fields["buried"]), *waste.words]
        return board

    def _completed(self, board: Board, fields: Fields) -> Board:
        """Add the fields that both forms of a board have in common."""
        where, removed = board.where, fields.get("removed")
        if self._facts.reserve and "reserve" in fields:
            board.piles["reserve"] = Pile(where, self._words(where, fields["reserve"]))
        for name in self._counted_piles:
            pile = fields.get(name)
            count = count_in([pile]) if isinstance(pile, str) else pile
            if type(count) is int:
                board.piles[name] = CountedPile(where, count)
        # Another program's "removed" may be a count or a flag.
        words = self._words(where, removed) if isinstance(removed, str | list) else []
        if self._facts.spellings.any.count_cards(words):
            board.piles["removed"] = Pile(where, words)
        board.counts = {name: fields[key] for key, name in self._counts.items() if key in fields}
        board.id, board.is_labelled = _id(where, fields), True
        return board

    def _words(self, where: str, value: Any) -> list[str]:
        self._name_ignored(where, unknown_card_keys(value))
        return words_of(where, value)

    def _name_unused(self, where: str, value: Fields, used: Iterable[str]) -> None:
        known = {*used, "id", *(["rules"] if _slots_of(value) else [])}
        given = (key for key, inner in value.items() if inner is not None)
        self._name_ignored(where, [key for key in given if plain_name(key) not in known])

    def _name_ignored(self, where: str, keys: list[str]) -> None:
        new = [key for key in dict.fromkeys(keys) if key not in self._named_keys]
        if new := new[: MOST_KEYS_NAMED - len(self._named_keys)]:
            self._named_keys.update(new)
            names = ", ".join(map(quoted, new))
            some = f"the keys {names} are" if len(new) > 1 else f"the key {names} is"
            self._notice(where, f"{some} ignored")

    def _check_layout(self, where: str, fields: Fields) -> None:
        """Refuse one of our outputs if its rules have another layout, which makes another game."""
        slots = _slots_of(fields)
        if slots is not None and [slot.get("covered_by") for slot in slots] != self._facts.covers:
            variant = quoted(fields["rules"].get("variant"))
            raise refusal(where, f"the cards are for the layout of {variant}, but {self._facts}")


def _by_plain_name(where: str, value: Fields) -> Fields:
    """Normalise the keys, and refuse two spellings of one key that give different games."""
    fields: Fields = {}
    for key, inner in value.items():
        if inner is not None:
            name = plain_name(key)
            if name in fields and name in GAME_KEYS and fields[name] != inner:
                raise refusal(where, f"the key {quoted(name)} appears twice, in two spellings")
            fields[name] = inner
    return fields


def _keys_for(name: str) -> set[str]:
    """Return the plain forms of a field's name, which JavaScript writes as `goalLeft`."""
    return {plain_name(name), name.replace("_", "")}


def _slots_of(fields: Fields) -> list[Fields] | None:
    rules = fields.get("rules")
    slots = rules.get("slots") if isinstance(rules, dict) else None
    return slots if isinstance(slots, list) and all(isinstance(s, dict) for s in slots) else None


def _is_one_word(value: Any) -> bool:
    if isinstance(value, str):
        return len(split_words(value)) <= 1
    if isinstance(value, dict):
        return is_card_object(value) and set(map(plain_name, value)).isdisjoint(CARD_NAMES)
    return not isinstance(value, list)


def _key_of_numbers(fields: Fields) -> str | None:
    """Find an object's only list, if it holds numbers and nothing else in the object is a deal."""
    lists = [key for key, value in fields.items() if isinstance(value, list)]
    names = {plain_name(key) for key in fields if [key] != lists}
    if len(lists) != 1 or not names.isdisjoint([*CARD_NAMES, *NUMBER_NAMES, "position"]):
        return None
    if plain_name(lists[0]) in (*CARD_NAMES, *BOARD_KEYS, "moves"):
        return None
    # A wrong number, such as -2 or 1.5, is let through so that its refusal can name it.
    digits = [str(item).removeprefix("-").replace(".", "", 1) for item in fields[lists[0]]]
    return lists[0] if digits and all(map(is_number, digits)) else None


def _id(where: str, fields: Fields) -> str | None:
    value = fields.get("id")
    if value is not None and type(value) not in (str, int):
        raise refusal(where, f"the id must be text or a number, not {json.dumps(value):.50}")
    return None if value is None else str(value)


def _with_a_letter(word: str) -> str:
    return word if is_number(word) else SOLVITAIRE_RANKS.get(word[:-1], word[:-1]) + word[-1:]
