"""These functions read a position of any family, and check that a game could reach it."""

from collections import Counter
from dataclasses import replace
from typing import Any

from golfsolve.solver.model.cards import CARDS, JOKER, UNSEEN, rank_of
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.errors import InputError, quoted, whole_number
from golfsolve.solver.model.rules.options import EMPTY, FamilyName, StockTop
from golfsolve.solver.model.rules.rule_set import (
    Rules,
    cards_in_play,
    fixed_cards,
    fixed_waste,
    repeated_cards,
    reserve_size,
    stock_start,
)


def starting_position(rules: Rules, cards: str) -> Position:
    deck = cards.split()
    return Position(
        tableau=tuple(deck[: len(rules.slots)]),
        waste=None if rules.waste == EMPTY else deck[len(rules.slots)],
        stock=tuple(deck[stock_start(rules) : cards_in_play(rules)]),
        wilds=rules.wilds or None,
        reserve=tuple(deck[cards_in_play(rules) :][: reserve_size(rules)]),
        goal_left=rules.goal.count if rules.goal else None,
    )


def with_defaults(rules: Rules, position: Position) -> Position:
    """Spell out `wilds`, `reserve` and `goal_left`, each where the rules have a use for it."""
    return replace(
        position,
        wilds=wilds_left(rules, position) if rules.wilds else None,
        reserve=position.reserve or (UNSEEN,) * _still_to_add(rules, position),
        goal_left=goal_left(rules, position) if rules.goal else None,
    )


def wilds_left(rules: Rules, position: Position) -> int:
    return rules.wilds if position.wilds is None else int(position.wilds)


def goal_left(rules: Rules, position: Position) -> int:
    """Count the cards of the goal's rank that are still needed: none, if there is no such goal."""
    if position.goal_left is None:
        return rules.goal.count if rules.goal else 0
    return int(position.goal_left)


def _still_to_add(rules: Rules, position: Position) -> int:
    return sum(slot.plus for slot, card in zip(rules.slots, position.tableau, strict=True) if card)


def _cards_added(rules: Rules, position: Position) -> int:
    return reserve_size(rules) - _still_to_add(rules, position)


def _cards_played(rules: Rules, position: Position) -> int:
    slots = zip(rules.slots, position.tableau, strict=True)
    return sum(card is None and not slot.plus for slot, card in slots)


def next_draw_place(rules: Rules, position: Position) -> int:
    """Return the place in the deal of the stock's next card. The reserve's follow the stock's."""
    return cards_in_play(rules) + _cards_added(rules, position) - len(position.stock)


def waste_pile(position: Position) -> tuple[str, ...]:
    """Return the whole waste, with its top card last."""
    return (*position.buried, position.waste) if position.waste else ()


def redeals_left(rules: Rules, position: Position) -> int:
    return rules.passes - 1 if position.redeals is None else int(position.redeals)


def is_first_pass(rules: Rules, position: Position) -> bool:
    return redeals_left(rules, position) == rules.passes - 1


def cards_by_place(position: Position) -> tuple[str | None, ...]:
    """Return the slots (None if empty), the waste from the bottom, the stock and the reserve."""
    return (*position.tableau, *waste_pile(position), *position.stock, *position.reserve)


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
        UNSEEN if card and (slot.plus or slot.face_down) and place not in known else card
        for place, (slot, card) in enumerate(zip(rules.slots, position.tableau, strict=True))
    )
    stock, reserve = position.stock, position.reserve
    # After a redeal the player has seen the whole stock, which keeps its order.
    if is_first_pass(rules, position):
        top = next_draw_place(rules, position)
        known |= {top} if rules.stock_top is StockTop.UP else set()
        to_draw = enumerate(stock + reserve, top)
        seen = tuple(card if place in known else UNSEEN for place, card in to_draw)
        stock, reserve = seen[: len(stock)], seen[len(stock) :]
    return replace(position, tableau=tableau, stock=stock, reserve=reserve)


def has_unnamed_card_on_show(rules: Rules, view: Position) -> bool:
    """Return whether a card is face up and unseen, as after a move that turns one up."""
    stock_top = view.stock[:1] if rules.stock_top is StockTop.UP else ()
    return UNSEEN in (view.waste, *stock_top, *uncovered_slots(rules, view).values())


def cards_in_reach(rules: Rules, position: Position) -> list[str]:
    """Return the cards that can still matter to the game, in the order of `cards_of`."""
    slots = zip(rules.slots, position.tableau, strict=True)
    tableau = tuple(None if slot.plus else card for slot, card in slots)
    buried = position.buried if waste_stays_in_play(rules) else ()
    return cards_of(replace(with_defaults(rules, position), tableau=tableau, buried=buried))


def waste_stays_in_play(rules: Rules) -> bool:
    return rules.family is FamilyName.PYRAMID


def missing_from_waste(rules: Rules, position: Position) -> int:
    """Count the drawn cards that are read as removed, if the waste seems to be given in part.

    A screen shows only the waste's top card, or its top few, so that is what many players type.
    """
    if not waste_stays_in_play(rules) or UNSEEN in position.buried:
        return 0
    from_the_piles = rules.stock - len(position.stock) - len(waste_pile(position))
    nowhere = cards_in_play(rules) - len(cards_of(position)) - len(position.removed)
    missing = max(min(from_the_piles, nowhere), 0)
    # A waste of several cards is trusted if each missing card could have left with a tableau card.
    return 0 if position.buried and missing <= position.tableau.count(None) else missing


def unseen_cards(rules: Rules, position: Position) -> list[str]:
    """Return the deck's cards that the position does not name, nor the rules fix out of play."""
    unseen = list((Counter(rules.deck) - _cards_from_deck(rules, position)).elements())
    for place, card in rules.fixed:
        if not is_out_of_play(rules, position, place) or card in position.removed:
            continue
        # A position that lists too many cards as gone must still have one for each hidden place.
        if len(unseen) > cards_of(with_defaults(rules, position)).count(UNSEEN):
            take_card(unseen, card)
    return unseen


def is_out_of_play(rules: Rules, position: Position, place: int) -> bool:
    """Say whether a place's card is in no pile: it was never dealt, or its plus slot is empty."""
    if place < len(rules.slots):
        return bool(rules.slots[place].plus) and position.tableau[place] is None
    return place >= cards_in_play(rules) + reserve_size(rules)


def take_card(unseen: list[str], card: str) -> str | None:
    """Remove the card, or else one of its rank: a card typed as a rank has a made-up suit."""
    twins = (other for other in unseen if rank_of(other) == rank_of(card))
    found = card if card in unseen else next(twins, None)
    if found:
        unseen.remove(found)
    return found


def _cards_from_deck(rules: Rules, position: Position) -> Counter[str]:
    """Count the position's cards, less a joker that has left play for each wild that was used."""
    jokers_gone = [*waste_pile(position), *position.removed].count(JOKER)
    wilds = Counter({JOKER: min(jokers_gone, rules.wilds - wilds_left(rules, position))})
    return Counter([*cards_of(position), *position.removed]) - wilds


def position_to_json(rules: Rules, position: Position) -> dict[str, Any]:
    """Return the position in the form that the checker and the prover take."""
    full = with_defaults(rules, position)
    special = {"wilds": full.wilds, "reserve": [*full.reserve] or None, "goal_left": full.goal_left}
    return {
        "tableau": list(position.tableau),
        "waste": list(waste_pile(position)),
        "stock": list(position.stock),
        "redeals": redeals_left(rules, position),
        "streak": int(position.streak),
        **{key: value for key, value in special.items() if value is not None},
    }


def check_position(rules: Rules, position: Position) -> None:
    """Refuse a position that no game comes to. It may have unseen cards."""
    fits_layout = len(position.tableau) == len(rules.slots)
    most = rules.stock + (_cards_added(rules, position) if fits_layout else reserve_size(rules))
    if not fits_layout or len(position.stock) > most:
        raise InputError(
            f"a position of {rules.variant} has {len(rules.slots)} slots, "
            f"and at most {most} cards in the stock"
        )
    whole_number(position.streak, "streak", 0, _cards_played(rules, position))
    _check_special_fields(rules, position)
    if position.redeals is not None:
        whole_number(position.redeals, "redeals", 0, rules.passes - 1)
    if position.buried and not position.waste:
        raise InputError("the waste has buried cards, but no top card")
    on_show = filter(None, [*position.tableau, position.waste])
    for card in (*on_show, *position.stock, *position.reserve, *position.buried, *position.removed):
        if card not in (*CARDS, UNSEEN):
            raise InputError(f"{quoted(card)} is not a card such as TD")
    counts = _cards_from_deck(rules, position)
    for card, count in counts.items():
        if card != UNSEEN and count > (held := rules.deck.count(card)):
            times = {0: ", and the deck has none", 1: " more than once"}
            cause = f"the position has {card}{times.get(held, f' over {held} times')}"
            may_be_wild = card == JOKER and wilds_left(rules, position)
            raise InputError(cause + ": if it is a wild, say how many are left" * bool(may_be_wild))
    # A wild that was used may be one of the waste's unseen cards.
    if counts.total() > len(rules.deck) + rules.wilds - wilds_left(rules, position):
        raise InputError(f"the position has {counts.total()} cards, and the deck {len(rules.deck)}")
    if fault := fault_in_play(position, rules):
        raise InputError(fault)


def _check_special_fields(rules: Rules, position: Position) -> None:
    if position.wilds is not None:
        whole_number(position.wilds, "wilds", 0, rules.wilds)
    if position.goal_left is not None:
        if rules.goal is None:
            raise InputError(
                f"the position has goal_left, but {rules.variant} has no goal of a rank"
            )
        fewest = max(rules.goal.count - _cards_played(rules, position), 0)
        whole_number(position.goal_left, "goal_left", fewest, rules.goal.count)
    if len(position.reserve) not in (0, due := _still_to_add(rules, position)):
        raise InputError(
            f"the reserve has {len(position.reserve)} cards, but the plus slots left add {due}"
        )


def fault_in_play(position: Position, rules: Rules) -> str | None:
    """Say why no game can reach this position, as far as its piles alone show."""
    tableau = position.tableau
    for index, slot in enumerate(rules.slots):
        for cover in slot.covered_by:
            if tableau[index] is None and tableau[cover]:
                return f"the card under {tableau[cover]} is gone, but {tableau[cover]} covers it"
        for key in slot.locked_by:
            if tableau[index] is None and tableau[key]:
                return f"the card of slot {index} is gone, but slot {key} still locks it"
        if slot.plus and tableau[index] and not any(tableau[cover] for cover in slot.covered_by):
            return f"slot {index} is a plus slot and is uncovered, so it must be empty"
    return _WASTE_FAULTS[rules.family](position, rules) or _fault_in_fixed(position, rules)


def _fault_in_fixed(position: Position, rules: Rules) -> str | None:
    for place, card in fixed_cards(rules).items():
        found = position.tableau[place] if place < len(rules.slots) else None
        if found not in (None, UNSEEN, card):
            return f"slot {place} has {found}, but in {rules.variant} it is fixed as {card}"
    return None


def _fault_in_golf_waste(position: Position, rules: Rules) -> str | None:
    tableau, waste, fixed = position.tableau, position.waste, fixed_waste(rules)
    played, wilds_used = _cards_played(rules, position), rules.wilds - wilds_left(rules, position)
    drawn = next_draw_place(rules, position) - stock_start(rules)
    moves = played + drawn + wilds_used
    if waste is None and moves:
        return "the waste is empty, but cards are gone: give its top card (Waste:)"
    if waste is None and rules.waste != EMPTY:
        return f"the waste is empty, but in {rules.variant} it starts with a card"
    if waste and rules.waste == EMPTY and not (played or wilds_used):
        return f"{waste} is on the waste, but in {rules.variant} it is empty until the first play"
    arrived = (rules.waste != EMPTY) + moves
    if len(waste_pile(position)) > arrived:
        return (
            f"the waste lists {len(waste_pile(position))} cards, but only {arrived} have come to it"
        )
    is_unique = fixed and fixed not in repeated_cards(rules)
    if is_unique and fixed in (*tableau, *position.stock, *position.reserve):
        return f"{fixed} is still to play, but in {rules.variant} it starts the waste"
    if fixed and waste != fixed and not moves:
        return f"{waste} is on the waste, but in {rules.variant} it starts with {fixed}"
    if is_unique and waste == fixed and moves and not (fixed == JOKER and wilds_used):
        return f"cards are gone, so {fixed} can no longer be the waste's top card"
    return None


def _fault_in_pyramid_waste(position: Position, rules: Rules) -> str | None:
    held = len(waste_pile(position)) + len(position.stock)
    if held > rules.stock:
        return f"the stock and the waste have {held} cards, but only {rules.stock} were dealt"
    return None


_WASTE_FAULTS = {FamilyName.GOLF: _fault_in_golf_waste, FamilyName.PYRAMID: _fault_in_pyramid_waste}
