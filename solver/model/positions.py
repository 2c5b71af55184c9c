"""A game in progress is a fresh deal of a smaller layout, so the same search and checker serve."""

from golfsolve.solver.model.cards import DECK
from golfsolve.solver.model.deals import Position
from golfsolve.solver.model.errors import InputError, quoted
from golfsolve.solver.model.rules import (
    EMPTY,
    Rules,
    cards_in_play,
    fixed_waste,
    stock_start,
)


def starting_position(rules: Rules, cards: str) -> Position:
    deck = cards.split()
    return Position(
        tableau=tuple(deck[: len(rules.slots)]),
        waste=None if rules.waste == EMPTY else deck[len(rules.slots)],
        stock=tuple(deck[stock_start(rules) : cards_in_play(rules)]),
    )


def cards_of(position: Position) -> list[str]:
    return [card for card in (*position.tableau, position.waste, *position.stock) if card]


def check_position(rules: Rules, position: Position) -> None:
    if len(position.tableau) != len(rules.slots) or len(position.stock) > rules.stock:
        raise InputError(
            f"a position of {rules.variant} has {len(rules.slots)} slots, "
            f"and at most {rules.stock} cards in the stock"
        )
    cards = [*filter(None, [*position.tableau, position.waste]), *position.stock]
    for card in cards:
        if card not in DECK:
            raise InputError(f"{quoted(card)} is not a card such as TD")
        if cards.count(card) > 1:
            raise InputError(f"the position has {card} more than once")
    if fault := fault_in_play(position, rules):
        raise InputError(fault)


def fault_in_play(position: Position, rules: Rules) -> str | None:
    """Why no game can come to this position, as far as its piles alone show."""
    tableau, waste, fixed = position.tableau, position.waste, fixed_waste(rules)
    for index, slot in enumerate(rules.slots):
        for cover in slot.covered_by:
            if tableau[index] is None and tableau[cover]:
                return f"the card under {tableau[cover]} is gone, but {tableau[cover]} covers it"
    played, drawn = None in tableau, len(position.stock) < rules.stock
    if waste is None and (played or drawn):
        return "the waste is empty, but cards are gone: give its top card (Foundations:)"
    if waste is None and rules.waste != EMPTY:
        return f"the waste is empty, but in {rules.variant} it starts with a card"
    if waste and rules.waste == EMPTY and not played:
        return f"{waste} is on the waste, but in {rules.variant} it is empty until the first play"
    if fixed and fixed in (*tableau, *position.stock):
        return f"{fixed} is still to play, but in {rules.variant} it starts the waste"
    if fixed and waste != fixed and not (played or drawn):
        return f"{waste} is on the waste, but in {rules.variant} it starts with {fixed}"
    if fixed and waste == fixed and (played or drawn):
        return f"cards are gone, so {fixed} can no longer be the waste's top card"
    return None
