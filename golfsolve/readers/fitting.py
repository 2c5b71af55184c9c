"""Holding what a file says against the rules: a deal or a position comes out, or a refusal."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile
from typing import Any

from golfsolve.readers.cards import (
    ANY_CARD,
    and_missing,
    is_whole_deck,
    marks_of_deck,
    marks_of_piles,
    with_suits,
)
from golfsolve.readers.entries import (
    CountedPile,
    DealNumber,
    Deck,
    Entry,
    Notice,
    Spread,
    refusal,
)
from golfsolve.readers.numbers import Dealer
from golfsolve.readers.placing import slots_of_lines, with_labels
from golfsolve.readers.shapes import Shape
from golfsolve.readers.words import GONE, GONE_MARKS, counted, sizes_in_words
from golfsolve.solver.model.cards import RANKS, UNSEEN
from golfsolve.solver.model.deals import Deal, Position
from golfsolve.solver.model.errors import InputError, quoted
from golfsolve.solver.model.options import DEALT
from golfsolve.solver.model.positions import (
    cards_of,
    check_position,
    fault_in_play,
    starting_position,
)
from golfsolve.solver.model.rules import cards_in_play, fixed_waste, stock_start
from golfsolve.solver.model.shuffles import Shuffle

LONGEST_ID = 200
FOR_POSITIONS = "; a game in progress needs solve --position"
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
        position = self._lay_out(entry, is_in_progress=True)
        try:
            check_position(self._rules, position)
        except InputError as error:
            raise refusal(entry.where, str(error)) from None
        self._tell_what_is_assumed(entry, position)
        return position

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
        position = self._lay_out(spread, is_in_progress=False)
        cards = cards_of(position)
        if UNSEEN in cards:
            has_stock = "stock" in spread.piles or not rules.stock
            lack = "has unseen cards" if has_stock else "has no stock (Talon:)"
            raise refusal(spread.where, f"the board {lack}, but {FOR_UNSEEN}")
        missing = and_missing(cards, shape) if cards_in_play(rules) == shape.deck_size else ""
        in_columns = shape.columns and not spread.in_slot_order
        for index, line in enumerate(spread.lines):
            wanted = shape.heights[index] if in_columns else len(line.words)
            if (found := sum(word not in GONE_MARKS for word in line.words)) < wanted:
                what = f"column {index + 1}" if in_columns else "the tableau's line"
                fault = f"{what} has {counted(found, 'card')}, not {wanted}"
                raise refusal(line.where, fault + missing + FOR_POSITIONS)
        if len(position.stock) < rules.stock:
            fault = f"the stock has {counted(len(position.stock), 'card')}, not {rules.stock}"
            raise refusal(spread.piles["stock"].where, fault + missing + FOR_POSITIONS)
        if position.redeals not in (None, rules.passes - 1):
            raise refusal(spread.where, f"a new deal has {rules.passes} passes{FOR_POSITIONS}")
        if fault_in_waste := fault_in_play(position, rules):
            raise refusal(spread.piles.get("waste", spread).where, fault_in_waste)
        marks = cards + [ANY_CARD] * (shape.deck_size - len(cards))
        cards = with_suits(marks, shape.fixed, shape, spread.where, self._notice)
        self._check_fixed(spread.where, cards)
        return cards

    def _lay_out(self, spread: Spread, is_in_progress: bool) -> Position:
        """The spread's cards in their places. Whether play could have led there is left open."""
        shape = self._shape
        slots = slots_of_lines(spread, shape, self._notice, may_omit_lines=is_in_progress)
        marks = marks_of_piles([*spread.lines, *spread.piles.values()], shape)
        piles = {
            name: self._cards_left(spread.piles[name].where, name, pile)
            for name, pile in zip(spread.piles, marks[len(slots) :], strict=True)
        }
        tableau = [GONE] * shape.size
        for line, line_slots in zip(marks, slots, strict=False):
            for mark, slot in zip(line, line_slots, strict=False):
                tableau[slot] = mark
        stock = self._stock(spread, tableau, piles)
        waste = self._waste(spread, tableau, stock, piles)
        cards = iter(self._with_suits(spread, tableau, waste, stock, piles.get("removed", [])))
        tableau, waste, stock = ([next(cards) for _ in pile] for pile in (tableau, waste, stock))
        counts: dict[str, Any] = spread.counts
        return Position(
            tableau=tuple(None if card == GONE else card for card in tableau),
            waste=waste[-1] if waste else None,
            stock=tuple(stock),
            id=_id(spread),
            buried=tuple(waste[:-1]),
            removed=tuple(card for card in cards if card != UNSEEN),
            **counts,
        )

    def _cards_left(self, where: str, name: str, marks: Sequence[str]) -> list[str]:
        """A pile's cards. Marks for gone cards may lead them."""
        cards = list(dropwhile(GONE.__eq__, marks))
        if GONE in cards:
            raise refusal(where, f"the {name} has a gap after a card")
        if name == "stock" and len(cards) > (most := self._rules.stock):
            has = counted(len(cards), "card")
            raise refusal(where, f"the stock has {has}: the rules deal it {most}")
        return cards

    def _stock(self, spread: Spread, tableau: list[str], piles: dict[str, list[str]]) -> list[str]:
        if "stock" in piles or not self._rules.stock:
            return piles.get("stock", [])
        first_waste = stock_start(self._rules) - self._shape.size
        if GONE in tableau or len(piles.get("waste", [])) > first_waste or spread.doubt:
            raise refusal(
                spread.where,
                "the board has no stock: list its cards (Talon: 2H AH), or count them (Stock: 12)"
                + (f"; {spread.doubt}" if spread.doubt else ""),
            )
        return [UNSEEN] * self._rules.stock

    def _waste(
        self, spread: Spread, tableau: list[str], stock: list[str], piles: dict[str, list[str]]
    ) -> list[str]:
        rules = self._rules
        if "waste" in piles:
            return piles["waste"]
        has_drawn = len(stock) < rules.stock
        if rules.waste == DEALT or has_drawn:
            raise refusal(spread.where, "the board has no waste (Foundations:)")
        fixed = fixed_waste(rules)
        return [fixed] if fixed and GONE not in tableau else []

    def _with_suits(
        self,
        spread: Spread,
        tableau: list[str],
        waste: list[str],
        stock: list[str],
        gone: list[str],
    ) -> list[str]:
        marks, size = [*tableau, *waste, *stock, *gone], self._shape.size
        if set(marks).isdisjoint(RANKS):
            return marks
        # Where each place of the deal is now, as far as that is sure.
        now = {place: place for place in range(size)}
        in_play, stock_end = cards_in_play(self._rules), len(marks) - len(gone)
        if waste and stock_end - tableau.count(GONE) == in_play:
            now[size] = size
        now |= {in_play - back: stock_end - back for back in range(1, len(stock) + 1)}
        fixed = {now[place]: card for place, card in self._shape.fixed.items() if place in now}
        return with_suits(marks, fixed, self._shape, spread.where, self._notice)

    def _tell_what_is_assumed(self, spread: Spread, position: Position) -> None:
        rules, stock = self._rules, spread.piles.get("stock")
        has_drawn = len(position.stock) < rules.stock
        has_begun = has_drawn or None in position.tableau
        may_be_a_rank = isinstance(stock, CountedPile) and 2 <= len(stock.words) <= 10
        has_no_suits = any(word.upper() in RANKS for line in spread.lines for word in line.words)
        assumptions = {
            "with no stock given, this is read as a new deal, whose whole stock is unseen": (
                stock is None and rules.stock
            ),
            "the stock's number is read as a count: give a last card its suit, as in 7S": (
                may_be_a_rank and has_no_suits
            ),
            f"with no Redeals: line, all {rules.passes - 1} redeals are taken to be left": (
                rules.passes > 1 and has_begun and position.redeals is None
            ),
            "the waste is read as this one card: list all of it, with ?? for those forgotten": (
                "redeals" in self._shape.counts
                and len(position.stock) + 1 < rules.stock
                and position.waste
                and not position.buried
            ),
            "with no Streak: line, no card is taken to have been played since the last draw": (
                rules.points and None in position.tableau and "streak" not in spread.counts
            ),
        }
        for assumption, is_made in assumptions.items():
            if is_made:
                self._notice(spread.where, assumption)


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
