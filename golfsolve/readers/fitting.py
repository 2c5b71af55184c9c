"""Holding what a file says against the rules: a deal or a position comes out, or a refusal."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import dropwhile

from golfsolve.readers.entries import Board, Deck, Entry, Pile, refusal
from golfsolve.readers.shapes import Shape
from golfsolve.readers.words import (
    GONE,
    GONE_MARKS,
    HOW_TO_WRITE_CARDS,
    SPELLINGS,
    card_of,
    resembles_card,
)
from golfsolve.solver.model.cards import DECK
from golfsolve.solver.model.deals import Deal, Position
from golfsolve.solver.model.errors import quoted
from golfsolve.solver.model.options import DEALT
from golfsolve.solver.model.positions import cards_of, fault_in_play, starting_position
from golfsolve.solver.model.rules import Rules, cards_in_play, fixed_waste

LONGEST_ID = 200
MOST_CARDS_NAMED = 8
FOR_POSITIONS = "; a game in progress needs solve --position"

_WHOLE_DECK = frozenset(DECK)


def to_deal(entry: Entry, shape: Shape) -> Deal:
    if isinstance(entry, Deck):
        return Deal(" ".join(_deck_cards(entry, shape)), entry.number, _id(entry))
    position = _lay_out(entry, shape)
    _check_unplayed(entry, position, shape)
    cards = cards_of(position)
    return Deal(" ".join(cards + _absent(cards)), id=position.id)


def to_position(entry: Entry, shape: Shape) -> Position:
    if isinstance(entry, Board):
        position = _lay_out(entry, shape)
        if fault := fault_in_play(position, shape.rules):
            raise refusal(entry.where, fault)
        return position
    cards = " ".join(_deck_cards(entry, shape))
    return replace(starting_position(shape.rules, cards), id=_id(entry))


def _id(entry: Entry) -> str | None:
    text = entry.id
    if not text:
        return None
    if len(text) > LONGEST_ID:
        raise refusal(entry.where, f"the id is longer than {LONGEST_ID} characters")
    if "\ufffd" in text:
        raise refusal(entry.where, "the id is not UTF-8 or UTF-16 text: save the file as UTF-8")
    if not text.isprintable() and {"Cc", "Cs"} & set(map(unicodedata.category, text)):
        raise refusal(entry.where, f"the id {quoted(text)} has a control character")
    return text


def _deck_cards(deck: Deck, shape: Shape) -> list[str]:
    cards = [SPELLINGS.get(word) or card_of(word) or word for word in deck.words]
    if len(cards) != len(DECK) or not _WHOLE_DECK.issubset(cards):
        raise refusal(deck.where, _fault_in_deck(cards))
    if deck.group_sizes and not shape.ends_with_rows(deck.group_sizes):
        raise refusal(
            deck.where,
            f"the cards come in {_in_words(deck.group_sizes, 'group')}, which do not follow the "
            "rows: give a deck in slot order, or a board with a column a line",
        )
    fixed = fixed_waste(shape.rules)
    if fixed and cards[shape.size] != fixed:
        raise refusal(
            deck.where,
            f"{fixed} is card {cards.index(fixed) + 1}, but it starts the waste in "
            f"{shape.rules.variant}, so it must be card {shape.size + 1}",
        )
    return cards


def _fault_in_deck(words: Sequence[str]) -> str:
    strangers = [word for word in words if word not in _WHOLE_DECK]
    size = f"the deck has {_count(len(words) - len(strangers), 'card')}, not {len(DECK)}"
    if not strangers:
        return (_doubled(words) or size) + _and_missing(words)
    if strangers[0] in GONE_MARKS:
        return f"a deck has no gaps ({GONE}): write a game in progress as a board"
    not_a_card = f"{quoted(strangers[0])} is not a card"
    if len(strangers) == len(words):
        return f"{not_a_card} ({HOW_TO_WRITE_CARDS})"
    may_be_id = strangers[0] in (words[0], words[-1]) and not resembles_card(strangers[0])
    if may_be_id and len(words) <= len(DECK):
        return f"{size}{_and_missing(words)} ({not_a_card})"
    return not_a_card + _and_missing(words)


def _lay_out(board: Board, shape: Shape) -> Position:
    """The board's cards in their places. Whether play could have led there is left open."""
    rules = shape.rules
    piles = [pile for pile in (*board.tableau, board.waste, board.stock) if pile]
    for pile in piles:
        for word in pile.words:
            if card_of(word) is None and word not in GONE_MARKS:
                raise refusal(pile.where, f"{quoted(word)} is not a card")
    tableau = _tableau(board, shape)
    _check_each_card_once(piles, rules)
    if board.stock is None and rules.stock:
        raise refusal(board.where, "the board has no stock (Talon:); give it even when it is empty")
    if board.waste is None and rules.waste == DEALT:
        raise refusal(board.where, "the board has no waste (Foundations:)")
    stock = _cards_left(board.stock, "stock", rules.stock)
    waste = _cards_left(board.waste, "waste", 1)
    if board.waste is None and None not in tableau and len(stock) == rules.stock:
        return Position(tableau, fixed_waste(rules), stock, _id(board))
    return Position(tableau, waste[0] if waste else None, stock, _id(board))


def _tableau(board: Board, shape: Shape) -> tuple[str | None, ...]:
    sizes = [len(pile.words) for pile in board.tableau]
    if board.in_slot_order or not shape.columns:
        if sum(sizes) != shape.size or not shape.ends_with_rows(sizes):
            raise refusal(board.where, _other_shape(board, shape, "line"))
        return tuple(card_of(word) for pile in board.tableau for word in pile.words)
    if len(sizes) != len(shape.columns):
        raise refusal(board.where, _other_shape(board, shape, "column"))
    cards: dict[int, str | None] = {}
    for number, (pile, slots) in enumerate(zip(board.tableau, shape.columns, strict=True), 1):
        if len(pile.words) > len(slots):
            raise refusal(pile.where, f"column {number} has {len(pile.words)} cards, but {shape}")
        cards.update(zip(slots, map(card_of, pile.words), strict=False))
    return tuple(map(cards.get, range(shape.size)))


def _other_shape(board: Board, shape: Shape, unit: str) -> str:
    sizes = [len(pile.words) for pile in board.tableau]
    advice = shape.other_reading(sizes)
    if not advice and unit == "column" and 0 < len(sizes) < len(shape.columns):
        advice = "; a column is missing (write an empty one as -)"
    return f"the board has {_in_words(sizes, unit)}, but {shape}{advice}"


def _check_each_card_once(piles: Sequence[Pile], rules: Rules) -> None:
    places = [(card, pile) for pile in piles for card in map(card_of, pile.words) if card]
    first_seen: dict[str, Pile] = {}
    for card, pile in places:
        if card in first_seen:
            earlier = first_seen[card].where
            fault = f"{card} appears twice"
            fault += "" if earlier == pile.where else f" (also on {earlier})"
            # Only with a whole deck in sight is a card that is not there missing.
            if len(places) >= len(DECK):
                fault += _and_missing([card for card, _ in places])
            raise refusal(pile.where, fault)
        first_seen[card] = pile


def _cards_left(pile: Pile | None, name: str, most: int) -> tuple[str, ...]:
    """The waste's or the stock's cards. Marks for gone cards may lead them."""
    if pile is None:
        return ()
    words = list(dropwhile(GONE_MARKS.__contains__, pile.words))
    cards = [card for card in map(card_of, words) if card]
    if len(cards) < len(words):
        raise refusal(pile.where, f"the {name} has a gap after a card")
    if len(cards) > most:
        limit = "give only its top card" if name == "waste" else f"the rules deal it {most}"
        raise refusal(pile.where, f"the {name} has {_count(len(cards), 'card')}: {limit}")
    return tuple(cards)


def _check_unplayed(board: Board, position: Position, shape: Shape) -> None:
    rules = shape.rules
    cards = cards_of(position)
    missing = _and_missing(cards) if cards_in_play(rules) == len(DECK) else ""
    for index, pile in enumerate(board.tableau):
        in_columns = shape.columns and not board.in_slot_order
        wanted = shape.heights[index] if in_columns else len(pile.words)
        if (found := sum(word not in GONE_MARKS for word in pile.words)) < wanted:
            what = f"column {index + 1}" if in_columns else "the tableau's line"
            fault = f"{what} has {_count(found, 'card')}, not {wanted}"
            raise refusal(pile.where, fault + missing + FOR_POSITIONS)
    if board.stock and len(position.stock) < rules.stock:
        fault = f"the stock has {_count(len(position.stock), 'card')}, not {rules.stock}"
        raise refusal(board.stock.where, fault + missing + FOR_POSITIONS)
    if fault_in_waste := fault_in_play(position, rules):
        raise refusal((board.waste or board).where, fault_in_waste)


def _doubled(cards: Iterable[str]) -> str | None:
    for card, times in Counter(cards).items():
        if times > 1:
            return f"{card} appears {'twice' if times == 2 else f'{times} times'}"
    return None


def _absent(cards: Collection[str]) -> list[str]:
    present = set(cards)
    return [card for card in DECK if card not in present]


def _and_missing(cards: Collection[str]) -> str:
    absent = _absent(cards)
    if not 0 < len(absent) <= MOST_CARDS_NAMED:
        return ""
    return f", and {' '.join(absent)} {'is' if len(absent) == 1 else 'are'} missing"


def _count(number: int, unit: str) -> str:
    return f"{number} {unit}{'s' * (number != 1)}"


def _in_words(sizes: Sequence[int], unit: str) -> str:
    if not sizes:
        return "no tableau"
    low, high = min(sizes), max(sizes)
    return f"{_count(len(sizes), unit)} of {low if low == high else f'{low} to {high}'}"
