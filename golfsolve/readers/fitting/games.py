"""Holding what a file says against the rules: a deal or a position comes out, or a refusal."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from golfsolve.readers.fitting.cards import (
    ANY_CARD,
    and_missing,
    is_whole_deck,
    marks_of_deck,
    with_suits,
)
from golfsolve.readers.fitting.laying_out import assumptions, lay_out
from golfsolve.readers.fitting.placing import with_labels
from golfsolve.readers.formats.numbers import Dealer
from golfsolve.readers.words.entries import (
    DealNumber,
    Deck,
    Entry,
    Notice,
    Spread,
    refusal,
)
from golfsolve.readers.words.shapes import Shape
from golfsolve.readers.words.spellings import GONE_MARKS, counted, sizes_in_words
from golfsolve.solver.model.cards import UNSEEN
from golfsolve.solver.model.deals.positions import (
    cards_of,
    check_position,
    fault_in_play,
    starting_position,
)
from golfsolve.solver.model.deals.shuffles import Shuffle
from golfsolve.solver.model.deals.values import Deal, Position
from golfsolve.solver.model.errors import InputError, quoted
from golfsolve.solver.model.rules.rule_set import cards_in_play, fixed_waste

LONGEST_ID = 200
FOR_POSITIONS = "; a game in progress must be read with `read_positions`"
FOR_UNSEEN = "a deal needs every card; for the odds of each move without them, use advise"


class Fitter:
    def __init__(self, shape: Shape, shuffle: Shuffle, notice: Notice) -> None:
        self._shape, self._rules, self._notice = shape, shape.rules, notice
        self._dealer = Dealer(shape, shuffle, notice)

    def deal(self, entry: Entry) -> Deal:
        entry = self._settled(entry)
        if isinstance(entry, Spread):
            return Deal(" ".join(self._unplayed_cards(entry)), id=_id(entry))
        cards = self._deck_cards(entry)
        if UNSEEN in cards:
            raise refusal(entry.where, f"the deck has unseen cards ({UNSEEN}), but {FOR_UNSEEN}")
        return Deal(" ".join(cards), entry.number, _id(entry))

    def position(self, entry: Entry) -> Position:
        entry = self._settled(entry)
        if isinstance(entry, Deck):
            cards = " ".join(self._deck_cards(entry))
            return replace(starting_position(self._rules, cards), id=_id(entry))
        position = lay_out(entry, self._shape, self._notice, is_in_progress=True)
        try:
            check_position(self._rules, position)
        except InputError as error:
            raise refusal(entry.where, str(error)) from None
        for assumption in assumptions(entry, position, self._rules):
            self._notice(entry.where, assumption)
        return replace(position, id=_id(entry))

    def _settled(self, entry: Entry) -> Deck | Spread:
        if isinstance(entry, Deck):
            return entry
        if isinstance(entry, DealNumber):
            return self._dealer.deck(entry)
        return with_labels(entry, self._shape, self._notice)

    def _deck_cards(self, deck: Deck) -> list[str]:
        shape = self._shape
        cards = [shape.spellings.usual.marks.get(word, word) for word in deck.words]
        if not is_whole_deck(cards, shape):
            marks = marks_of_deck(deck, shape)
            cards = with_suits(marks, shape.fixed, shape, deck.where, self._notice)
        if deck.group_sizes and not shape.ends_with_rows(deck.group_sizes):
            raise refusal(
                deck.where,
                f"the cards come in {sizes_in_words(deck.group_sizes, 'group')}, which do not "
                "follow the rows: give a deck in slot order, or a board with a column a line",
            )
        self._check_fixed(deck.where, cards)
        return cards

    def _check_fixed(self, where: str, cards: Sequence[str]) -> None:
        for place, card in self._shape.fixed.items():
            if cards[place] not in (card, UNSEEN):
                starts_waste = place == self._shape.size and fixed_waste(self._rules)
                found = f"is card {cards.index(card) + 1}" if card in cards else "is unseen"
                raise refusal(
                    where,
                    f"{card} {found}, but it {'starts the waste' if starts_waste else 'is fixed'} "
                    f"in {self._rules.variant}, so it must be card {place + 1}",
                )

    def _unplayed_cards(self, spread: Spread) -> list[str]:
        """The whole deck of a spread in which no move has been made."""
        shape, rules = self._shape, self._rules
        position = lay_out(spread, shape, self._notice, is_in_progress=False)
        cards = cards_of(position)
        if UNSEEN in cards:
            has_stock = "stock" in spread.piles or not rules.stock
            lack = "has unseen cards" if has_stock else "has no stock (Talon:)"
            raise refusal(spread.where, f"the board {lack}, but {FOR_UNSEEN}")
        if None in position.tableau or len(position.stock) < rules.stock:
            raise self._in_progress(spread, position)
        if position.redeals not in (None, rules.passes - 1):
            raise refusal(spread.where, f"a new deal has {rules.passes} passes{FOR_POSITIONS}")
        if fault_in_waste := fault_in_play(position, rules):
            raise refusal(spread.piles.get("waste", spread).where, fault_in_waste)
        if out_of_play := shape.deck_size - len(cards):
            marks = cards + [ANY_CARD] * out_of_play
            cards = with_suits(marks, shape.fixed, shape, spread.where, self._notice)
        self._check_fixed(spread.where, cards)
        return cards

    def _in_progress(self, spread: Spread, position: Position) -> InputError:
        shape, rules = self._shape, self._rules
        is_all_in_play = cards_in_play(rules) == shape.deck_size
        missing = and_missing(cards_of(position), shape) if is_all_in_play else ""
        in_columns = shape.columns and not spread.in_slot_order
        for index, line in enumerate(spread.lines):
            wanted = shape.heights[index] if in_columns else len(line.words)
            if (found := sum(word not in GONE_MARKS for word in line.words)) < wanted:
                what = f"column {index + 1}" if in_columns else "the tableau's line"
                fault = f"{what} has {counted(found, 'card')}, not {wanted}"
                return refusal(line.where, fault + missing + FOR_POSITIONS)
        fault = f"the stock has {counted(len(position.stock), 'card')}, not {rules.stock}"
        return refusal(spread.piles["stock"].where, fault + missing + FOR_POSITIONS)


def _id(entry: Deck | Spread) -> str | None:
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
