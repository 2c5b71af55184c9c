"""These functions read a position of any family, and check that a game could reach it."""

from collections import Counter
from dataclasses import replace
from typing import Any

from golfsolve.solver.model.cards import CARDS, UNSEEN
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.errors import InputError, quoted, whole_number
from golfsolve.solver.model.rules.options import EMPTY, FamilyName, StockTop
from golfsolve.solver.model.rules.rule_set import (
    Rules,
    cards_in_play,
    fixed_cards,
    fixed_waste,
    repeated_cards,
    stock_start,
)


def starting_position(rules: Rules, cards: str) -> Position:
    deck = cards.split()
    return Position(
        tableau=tuple(deck[: len(rules.slots)]),
        waste=None if rules.waste == EMPTY else deck[len(rules.slots)],
        stock=tuple(deck[stock_start(rules) : cards_in_play(rules)]),
    )


def waste_pile(position: Position) -> tuple[str, ...]:
    """Return the whole waste, with its top card last."""
    return (*position.buried, position.waste) if position.waste else ()


def redeals_left(rules: Rules, position: Position) -> int:
    return rules.passes - 1 if position.redeals is None else int(position.redeals)


def is_first_pass(rules: Rules, position: Position) -> bool:
    return redeals_left(rules, position) == rules.passes - 1


def cards_by_place(position: Position) -> tuple[str | None, ...]:
    """Return the slots (None if empty), then the waste from the bottom, and then the stock."""
    return (*position.tableau, *waste_pile(position), *position.stock)


def cards_of(position: Position) -> list[str]:
    """Return `cards_by_place` without the empty slots."""
    return list(filter(None, cards_by_place(position)))


def uncovered_slots(rules: Rules, position: Position) -> dict[int, str]:
    """Return the tableau's cards that no card covers, by their slots."""
    card_at = position.tableau.__getitem__
    return {
        slot: card
        for slot, card in enumerate(position.tableau)
        if card and not any(map(card_at, rules.slots[slot].covered_by))
    }


def view_of(rules: Rules, position: Position) -> Position:
    """Hide the cards that a player who forgets nothing has not seen, and that no rule fixes."""
    known = fixed_cards(rules).keys() | uncovered_slots(rules, position).keys()
    tableau = tuple(
        UNSEEN if card and rules.slots[slot].face_down and slot not in known else card
        for slot, card in enumerate(position.tableau)
    )
    stock = position.stock
    # After a redeal the player has seen the whole stock, which keeps its order.
    if is_first_pass(rules, position):
        top = cards_in_play(rules) - len(stock)
        known |= {top} if rules.stock_top is StockTop.UP else set()
        stock = tuple(card if place in known else UNSEEN for place, card in enumerate(stock, top))
    return replace(position, tableau=tableau, stock=stock)


def cards_in_reach(rules: Rules, position: Position) -> list[str]:
    """Return the cards that can still matter to the game, in the order of `cards_of`."""
    return cards_of(position if waste_stays_in_play(rules) else replace(position, buried=()))


def waste_stays_in_play(rules: Rules) -> bool:
    return rules.family is FamilyName.PYRAMID


def unseen_cards(rules: Rules, position: Position) -> list[str]:
    """Return the deck's cards that the position does not name."""
    named = Counter([*cards_of(position), *position.removed])
    return list((Counter(rules.deck) - named).elements())


def with_unseen_filled(position: Position, cards: list[str]) -> Position:
    """Replace each unseen card by the next of `cards`, in the order of `cards_of`."""
    spare = iter(cards)

    def filled(pile: tuple[Any, ...]) -> tuple[Any, ...]:
        return tuple(next(spare) if card == UNSEEN else card for card in pile)

    tableau, buried, (waste,), stock = map(
        filled, (position.tableau, position.buried, (position.waste,), position.stock)
    )
    return replace(position, tableau=tableau, buried=buried, waste=waste, stock=stock)


def position_to_json(rules: Rules, position: Position) -> dict[str, Any]:
    """Return the position in the form that the checker and the prover take."""
    return {
        "tableau": list(position.tableau),
        "waste": list(waste_pile(position)),
        "stock": list(position.stock),
        "redeals": redeals_left(rules, position),
        "streak": int(position.streak),
    }


def check_position(rules: Rules, position: Position) -> None:
    """Refuse a position that no game comes to. It may have unseen cards."""
    if len(position.tableau) != len(rules.slots) or len(position.stock) > rules.stock:
        raise InputError(
            f"a position of {rules.variant} has {len(rules.slots)} slots, "
            f"and at most {rules.stock} cards in the stock"
        )
    whole_number(position.streak, "streak", 0, position.tableau.count(None))
    if position.redeals is not None:
        whole_number(position.redeals, "redeals", 0, rules.passes - 1)
    if position.buried and not position.waste:
        raise InputError("the waste has buried cards, but no top card")
    on_show = filter(None, [*position.tableau, position.waste])
    cards = [*on_show, *position.stock, *position.buried, *position.removed]
    for card in cards:
        if card not in (*CARDS, UNSEEN):
            raise InputError(f"{quoted(card)} is not a card such as TD")
        if card != UNSEEN and cards.count(card) > (held := rules.deck.count(card)):
            times = {0: ", and the deck has none", 1: " more than once"}
            raise InputError(f"the position has {card}{times.get(held, f' over {held} times')}")
    if len(cards) > len(rules.deck):
        raise InputError(f"the position has {len(cards)} cards, and the deck {len(rules.deck)}")
    if fault := fault_in_play(position, rules):
        raise InputError(fault)


def fault_in_play(position: Position, rules: Rules) -> str | None:
    """Say why no game can reach this position, as far as its piles alone show."""
    tableau = position.tableau
    for index, slot in enumerate(rules.slots):
        for cover in slot.covered_by:
            if tableau[index] is None and tableau[cover]:
                return f"the card under {tableau[cover]} is gone, but {tableau[cover]} covers it"
    return _WASTE_FAULTS[rules.family](position, rules) or _fault_in_fixed(position, rules)


def _fault_in_fixed(position: Position, rules: Rules) -> str | None:
    for place, card in fixed_cards(rules).items():
        found = position.tableau[place] if place < len(rules.slots) else None
        if found not in (None, UNSEEN, card):
            return f"slot {place} has {found}, but in {rules.variant} it is fixed as {card}"
    return None


def _fault_in_golf_waste(position: Position, rules: Rules) -> str | None:
    tableau, waste, fixed = position.tableau, position.waste, fixed_waste(rules)
    played, drawn = None in tableau, len(position.stock) < rules.stock
    if waste is None and (played or drawn):
        return "the waste is empty, but cards are gone: give its top card (Foundations:)"
    if waste is None and rules.waste != EMPTY:
        return f"the waste is empty, but in {rules.variant} it starts with a card"
    if waste and rules.waste == EMPTY and not played:
        return f"{waste} is on the waste, but in {rules.variant} it is empty until the first play"
    arrived = cards_in_play(rules) - sum(map(bool, tableau)) - len(position.stock)
    if len(waste_pile(position)) > arrived:
        return (
            f"the waste lists {len(waste_pile(position))} cards, but only {arrived} have come to it"
        )
    is_unique = fixed and fixed not in repeated_cards(rules)
    if is_unique and fixed in (*tableau, *position.stock):
        return f"{fixed} is still to play, but in {rules.variant} it starts the waste"
    if fixed and waste != fixed and not (played or drawn):
        return f"{waste} is on the waste, but in {rules.variant} it starts with {fixed}"
    if is_unique and waste == fixed and (played or drawn):
        return f"cards are gone, so {fixed} can no longer be the waste's top card"
    return None


def _fault_in_pyramid_waste(position: Position, rules: Rules) -> str | None:
    held = len(waste_pile(position)) + len(position.stock)
    if held > rules.stock:
        return f"the stock and the waste have {held} cards, but only {rules.stock} were dealt"
    return None


_WASTE_FAULTS = {FamilyName.GOLF: _fault_in_golf_waste, FamilyName.PYRAMID: _fault_in_pyramid_waste}
