"""The fitter checks each entry against the rules, and makes a deal or a position of it."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from golfsolve.readers.entries import (
    Board,
    DealNumber,
    Deck,
    Entry,
    Notice,
    counted,
    refusal,
    sizes_in_words,
)
from golfsolve.readers.fitting.cards import (
    ANY_CARD,
    and_missing,
    is_whole_deck,
    tokens_of_deck,
    with_suits,
)
from golfsolve.readers.fitting.dealer import Dealer
from golfsolve.readers.fitting.positions import assumptions, lay_out
from golfsolve.readers.fitting.slots import with_labels
from golfsolve.readers.rule_facts import RuleFacts
from golfsolve.readers.words.spellings import GONE_WORDS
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
    def __init__(self, facts: RuleFacts, shuffle: Shuffle, notice: Notice) -> None:
        self._facts, self._rules, self._notice = facts, facts.rules, notice
        self._dealer = Dealer(facts.rules, shuffle, notice)

    def deal(self, entry: Entry) -> Deal:
        entry = self._deck_or_board(entry)
        if isinstance(entry, Board):
            return Deal(" ".join(self._unplayed_cards(entry)), id=_id(entry))
        cards = self._deck_cards(entry)
        if UNSEEN in cards:
            raise refusal(entry.where, f"the deck has unseen cards ({UNSEEN}), but {FOR_UNSEEN}")
        return Deal(" ".join(cards), entry.number, _id(entry))

    def position(self, entry: Entry) -> Position:
        entry = self._deck_or_board(entry)
        if isinstance(entry, Deck):
            cards = " ".join(self._deck_cards(entry))
            return replace(starting_position(self._rules, cards), id=_id(entry))
        position = lay_out(entry, self._facts, self._notice, is_in_progress=True)
        try:
            check_position(self._rules, position)
        except InputError as error:
            raise refusal(entry.where, str(error)) from None
        for assumption in assumptions(entry, position, self._rules):
            self._notice(entry.where, assumption)
        return replace(position, id=_id(entry))

    def _deck_or_board(self, entry: Entry) -> Deck | Board:
        if isinstance(entry, Deck):
            return entry
        if isinstance(entry, DealNumber):
            return self._dealer.deck(entry)
        return with_labels(entry, self._facts, self._notice)

    def _deck_cards(self, deck: Deck) -> list[str]:
        facts = self._facts
        cards = [facts.spellings.usual.tokens.get(word, word) for word in deck.words]
        if not is_whole_deck(cards, facts):
            tokens = tokens_of_deck(deck, facts)
            cards = with_suits(tokens, facts.fixed, facts, deck.where, self._notice)
        if deck.group_sizes and not facts.ends_with_rows(deck.group_sizes):
            raise refusal(
                deck.where,
                f"the cards come in {sizes_in_words(deck.group_sizes, 'group')}, which do not "
                "follow the rows: give a deck in slot order, or a board with a column a line",
            )
        self._check_fixed(deck.where, cards)
        return cards

    def _check_fixed(self, where: str, cards: Sequence[str]) -> None:
        for place, card in self._facts.fixed.items():
            if cards[place] not in (card, UNSEEN):
                starts_waste = place == self._facts.size and fixed_waste(self._rules)
                found = f"is card {cards.index(card) + 1}" if card in cards else "is unseen"
                raise refusal(
                    where,
                    f"{card} {found}, but it {'starts the waste' if starts_waste else 'is fixed'} "
                    f"in {self._rules.variant}, so it must be card {place + 1}",
                )

    def _unplayed_cards(self, board: Board) -> list[str]:
        """Return the whole deck of a board, or refuse it if a move has been made."""
        facts, rules = self._facts, self._rules
        position = lay_out(board, facts, self._notice, is_in_progress=False)
        cards = cards_of(position)
        if UNSEEN in cards:
            has_stock = "stock" in board.piles or not rules.stock
            lack = "has unseen cards" if has_stock else "has no stock (Talon:)"
            raise refusal(board.where, f"the board {lack}, but {FOR_UNSEEN}")
        if None in position.tableau or len(position.stock) < rules.stock:
            raise self._in_progress(board, position)
        if position.redeals not in (None, rules.passes - 1):
            raise refusal(board.where, f"a new deal has {rules.passes} passes{FOR_POSITIONS}")
        if fault_in_waste := fault_in_play(position, rules):
            raise refusal(board.piles.get("waste", board).where, fault_in_waste)
        if out_of_play := facts.deck_size - len(cards):
            tokens = cards + [ANY_CARD] * out_of_play
            cards = with_suits(tokens, facts.fixed, facts, board.where, self._notice)
        self._check_fixed(board.where, cards)
        return cards

    def _in_progress(self, board: Board, position: Position) -> InputError:
        facts, rules = self._facts, self._rules
        is_all_in_play = cards_in_play(rules) == facts.deck_size
        missing = and_missing(cards_of(position), facts) if is_all_in_play else ""
        in_columns = facts.columns and not board.in_slot_order
        for index, line in enumerate(board.lines):
            wanted = facts.heights[index] if in_columns else len(line.words)
            if (found := sum(word not in GONE_WORDS for word in line.words)) < wanted:
                what = f"column {index + 1}" if in_columns else "the tableau's line"
                fault = f"{what} has {counted(found, 'card')}, not {wanted}"
                return refusal(line.where, fault + missing + FOR_POSITIONS)
        fault = f"the stock has {counted(len(position.stock), 'card')}, not {rules.stock}"
        return refusal(board.piles["stock"].where, fault + missing + FOR_POSITIONS)


def _id(entry: Deck | Board) -> str | None:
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
