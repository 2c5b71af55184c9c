"""A move is named as its player would know it: by the cards as typed, and by where they lie."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from golfsolve.readers.fitting.cards import as_typed
from golfsolve.solver.families import family_of
from golfsolve.solver.model.deals.positions import cards_by_place, waste_pile
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.moves import Move
from golfsolve.solver.model.rules.layout import find_columns, is_grid
from golfsolve.solver.model.rules.rule_set import Rules


class MoveName(NamedTuple):
    cards: str
    """This is the move's word, without any suit that the player did not type."""
    places: str
    lacks_a_suit: bool

    def __str__(self) -> str:
        return f"{self.cards} ({self.places})" if self.lacks_a_suit else self.cards


def move_names(rules: Rules, view: Position) -> dict[str, MoveName]:
    """Name each legal move, by its word."""
    moves = family_of(rules).legal_moves(rules, view)
    return {move.word: _name(rules, view, move) for move in moves}


def run_names(rules: Rules, view: Position, run: Iterable[str]) -> Iterator[MoveName]:
    family = family_of(rules)
    for word in run:
        move = next(each for each in family.legal_moves(rules, view) if each.word == word)
        yield _name(rules, view, move)
        view = family.after_move(rules, view, move)


def _name(rules: Rules, view: Position, move: Move) -> MoveName:
    cards = [cards_by_place(view)[place] or "" for place in move.places]
    typed = list(map(as_typed, cards))
    stock_place = len(rules.slots) + len(waste_pile(view))
    piles = {stock_place - 1: "the waste", stock_place: "the stock"}
    places = " and ".join(
        _slot_in_words(rules, place) if place < len(rules.slots) else piles[place]
        for place in move.places
    )
    return MoveName(move.word if typed == cards else "+".join(typed), places, typed != cards)


def _slot_in_words(rules: Rules, slot: int) -> str:
    if not is_grid(rules.slots):
        return f"slot {slot}"
    for number, column in enumerate(find_columns(rules.slots) or (), 1):
        if slot in column:
            return f"column {number}"
    row = rules.slots[slot].y
    place = sum(other.y == row for other in rules.slots[: slot + 1])
    return f"row {row + 1}, place {place}"
