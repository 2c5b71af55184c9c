"""The fitter checks each entry against the rules, and makes a deal or a position of it."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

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
from golfsolve.readers.fitting.order import CardOrder, Order
from golfsolve.readers.fitting.positions import assumptions, first_cards, lay_out
from golfsolve.readers.fitting.slots import with_labels
from golfsolve.readers.rule_facts import RuleFacts
from golfsolve.readers.words.spellings import GONE_WORDS
from golfsolve.solver.model.cards import UNSEEN
from golfsolve.solver.model.deals.numbering import Shuffle
from golfsolve.solver.model.deals.positions import (
    cards_of,
    check_position,
    fault_in_play,
    starting_position,
)
from golfsolve.solver.model.deals.values import Deal, Position
from golfsolve.solver.model.errors import InputError, quoted
from golfsolve.solver.model.rules.rule_set import cards_in_play, fixed_waste

LONGEST_ID = 200
FOR_POSITIONS = "; a game in progress must be read with `read_positions`"
FOR_UNSEEN = "a deal needs every card; for the odds of each move without them, use advise"


class Fitter:
    """The fitter serves one file, and shows the user how it read the first game of that file."""

    def __init__(self, facts: RuleFacts, shuffle: Shuffle, order: Order, notice: Notice) -> None:
        self._facts, self._rules, self._notice = facts, facts.rules, notice
        self._dealer, self._shuffle = Dealer(facts.rules, shuffle), shuffle
        self._order = CardOrder(order, facts)
        self._shown: set[type] = set()

    def deal(self, entry: Deck | DealNumber | Board, is_shown: bool = True) -> Deal:
        game = self._deck_or_board(entry)
        cards = self._unplayed_cards(game) if isinstance(game, Board) else self._deck_cards(game)
        if UNSEEN in cards:
            if UNSEEN in (tokens := self._with_any_in_plus_slots(cards)):
                fault = f"the deck has unseen cards ({UNSEEN}), but {FOR_UNSEEN}"
                raise refusal(entry.where, fault)
            cards = with_suits(tokens, self._facts.fixed, self._facts, entry.where, self._notice)
        deal = Deal(" ".join(cards), game.number if isinstance(game, Deck) else None, _id(game))
        if is_shown:
            self._show(entry, game, lambda: self._start(cards))
        return deal

    def position(self, entry: Deck | DealNumber | Board) -> Position:
        game = self._deck_or_board(entry)
        if isinstance(game, Deck):
            position = self._start(self._deck_cards(game))
        else:
            position = lay_out(game, self._facts, self._notice, is_in_progress=True)
            try:
                check_position(self._rules, position)
            except InputError as error:
                raise refusal(entry.where, str(error)) from None
            for assumption in assumptions(game, position, self._rules):
                self._notice(entry.where, assumption)
        position = replace(position, id=_id(game))
        self._show(entry, game, lambda: position)
        return position

    def _show(self, entry: Entry, game: Deck | Board, position: Callable[[], Position]) -> None:
        """Tell the user what was assumed of the first game whose file does not show its order."""
        is_number = isinstance(entry, DealNumber)
        is_deck = isinstance(game, Deck) and not game.is_ours
        assumption = game.assumption if isinstance(game, Board) else None
        kind = DealNumber if is_number else Deck
        if kind in self._shown or not (is_deck or assumption):
            return
        self._shown.add(kind)
        start, notes = first_cards(self._rules, position()), []
        if isinstance(entry, DealNumber):
            notes.append(f"{entry.word} is read as a deal number of {self._shuffle}, so {start}")
            notes.append("If your game deals others, give its cards, and their `order` if need be")
        elif not self._order.is_given:
            notes.append(f"{assumption or 'the cards are read in slot order'}, so {start}")
            notes.append("If your game shows others, give `order`")
        if self._rules.order and is_deck and not is_number:
            notes.append("The rule key order does not apply to your own decks: only `order` does")
        if notes:
            self._notice(entry.where, ". ".join(notes))

    def _start(self, cards: Sequence[str]) -> Position:
        """Return the position before the first move, in which made-up suits are still marked."""
        start = starting_position(self._rules, " ".join(cards))
        marked: dict[Any, Any] = {card: card for card in cards} | {None: None}
        piles: dict[str, Any] = {
            name: tuple(marked[card] for card in getattr(start, name))
            for name in ("tableau", "stock", "reserve")
        }
        return replace(start, waste=marked[start.waste], **piles)

    def _deck_or_board(self, entry: Deck | DealNumber | Board) -> Deck | Board:
        if isinstance(entry, DealNumber):
            if self._order.is_given:
                fault = "`order` is for cards: deal numbers follow the rule key order instead"
                raise refusal(entry.where, fault)
            return self._dealer.deck(entry)
        game = entry if isinstance(entry, Deck) else with_labels(entry, self._facts, self._order)
        return self._order.sorted_deck(game) if isinstance(game, Deck) else game

    def _deck_cards(self, deck: Deck) -> list[str]:
        facts = self._facts
        cards = list(deck.words) if is_whole_deck(deck.words, facts) else self._respelled(deck)
        if deck.group_sizes and not self._order.allows(deck.group_sizes):
            fault = f"the cards come in {sizes_in_words(deck.group_sizes, 'group')}"
            wanted = "`order`" if self._order.groups else "the rows: give their `order`"
            raise refusal(deck.where, f"{fault}, which do not follow {wanted}")
        self._check_fixed(deck.where, cards)
        return cards

    def _respelled(self, deck: Deck) -> list[str]:
        """Return the cards of a deck that is not written exactly as golfsolve writes one."""
        facts = self._facts
        cards = [facts.spellings.usual.tokens.get(word, word) for word in deck.words]
        if is_whole_deck(cards, facts):
            return cards
        tokens = tokens_of_deck(deck, facts, self._notice)
        return with_suits(tokens, facts.fixed, facts, deck.where, self._notice)

    def _check_fixed(self, where: str, cards: Sequence[str]) -> None:
        for place, card in self._facts.fixed.items():
            if cards[place] not in (card, UNSEEN):
                starts_waste = place == self._facts.size and fixed_waste(self._rules)
                places = self._order.places
                found = f"is card {places[cards.index(card)] + 1}" if card in cards else "is unseen"
                raise refusal(
                    where,
                    f"{card} {found}, but it {'starts the waste' if starts_waste else 'is fixed'} "
                    f"in {self._rules.variant}, so it must be card {places[place] + 1}",
                )

    def _unplayed_cards(self, board: Board) -> list[str]:
        """Return the whole deck of a board, or refuse it if a move has been made."""
        facts, rules = self._facts, self._rules
        position = lay_out(board, facts, self._notice, is_in_progress=False)
        cards = self._with_any_in_plus_slots(cards_of(position))
        if UNSEEN in cards:
            has_stock = "stock" in board.piles or not rules.stock
            lack = "has unseen cards" if has_stock else "has no stock (Talon:)"
            raise refusal(board.where, f"the board {lack}, but {FOR_UNSEEN}")
        if None in position.tableau or len(position.stock) != rules.stock:
            raise self._in_progress(board, position)
        self._check_all_is_left(board.where, position)
        if fault_in_waste := fault_in_play(position, rules):
            raise refusal(board.piles.get("waste", board).where, fault_in_waste)
        if ANY_CARD in (tokens := cards + [ANY_CARD] * (facts.deck_size - len(cards))):
            cards = with_suits(tokens, facts.fixed, facts, board.where, self._notice)
        self._check_fixed(board.where, cards)
        return cards

    def _with_any_in_plus_slots(self, cards: Sequence[str]) -> list[str]:
        """Let any spare card stand for a plus slot's unseen card, which never comes into play."""
        plus = {place for place, slot in enumerate(self._rules.slots) if slot.plus}
        return [ANY_CARD if at in plus and c == UNSEEN else c for at, c in enumerate(cards)]

    def _check_all_is_left(self, where: str, position: Position) -> None:
        """Refuse a board whose redeals, wilds, goal or reserve are not those of a new deal."""
        rules, reserve = self._rules, self._facts.reserve
        if position.redeals not in (None, rules.passes - 1):
            raise refusal(where, f"a new deal has {rules.passes} passes{FOR_POSITIONS}")
        if position.wilds not in (None, rules.wilds):
            raise refusal(where, f"a new deal has {counted(rules.wilds, 'wild')}{FOR_POSITIONS}")
        if rules.goal and position.goal_left not in (None, rules.goal.count):
            raise refusal(where, f"a new deal has a goal of {rules.goal.count}{FOR_POSITIONS}")
        if len(position.reserve) != reserve:
            fault = f"the plus slots add {counted(reserve, 'card')}: list them all (Reserve:)"
            raise refusal(where, fault)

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
