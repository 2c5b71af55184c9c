"""A player knows the cards that a position names, and those that the rules fix."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from golfsolve.solver.model.cards import UNSEEN, rank_of
from golfsolve.solver.model.deals.positions import (
    cards_of,
    check_position,
    is_first_pass,
    is_out_of_play,
    next_draw_place,
    take_card,
    uncovered_slots,
    unseen_cards,
    waste_pile,
    waste_stays_in_play,
    wilds_left,
    with_defaults,
)
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.errors import InputError
from golfsolve.solver.model.rules.options import StockTop
from golfsolve.solver.model.rules.rule_set import Rules, fixed_cards


def as_known(rules: Rules, position: Position) -> Position:
    """Name the position's fixed cards, or refuse a position that no player could be looking at."""
    check_position(rules, position)
    position = with_defaults(rules, position)
    if not waste_stays_in_play(rules):
        position = replace(position, buried=tuple(_named(position.buried)))
    position = _with_gone_cards(rules, _with_hidden_cards(rules, position))
    if unnamed := _unnamed_available_card(rules, position):
        raise InputError(f"{unnamed} is {UNSEEN}, but the player can see it: name the card")
    return position


def unlisted_cards(rules: Rules, position: Position) -> int:
    """Count the cards that have left the tableau and the stock, and are not named."""
    slots = zip(rules.slots, position.tableau, strict=True)
    # A plus slot's card never comes to the waste, and a wild comes from outside the deck.
    gone = next_draw_place(rules, position) - sum(bool(card or slot.plus) for slot, card in slots)
    gone += rules.wilds - wilds_left(rules, position)
    return max(gone - len(_named([*waste_pile(position), *position.removed])), 0)


def stock_top_is_unnamed(rules: Rules, position: Position) -> bool:
    """The card lies face up, but the player gave only the stock's size."""
    return rules.stock_top is StockTop.UP and position.stock[:1] == (UNSEEN,)


def _named(cards: Iterable[str]) -> list[str]:
    return [card for card in cards if card != UNSEEN]


def _unmoved_cards(rules: Rules, position: Position) -> dict[int, str]:
    """Return the cards that still lie where they were dealt, by their places in the deal."""
    places = {slot: card for slot, card in enumerate(position.tableau) if card}
    if is_first_pass(rules, position):
        places |= enumerate(position.stock + position.reserve, next_draw_place(rules, position))
    return places


def _with_hidden_cards(rules: Rules, position: Position) -> Position:
    """Name the fixed cards that lie hidden, on the tableau, in the stock or in the reserve."""
    places, unseen = _unmoved_cards(rules, position), unseen_cards(rules, position)
    tableau, to_draw = list(position.tableau), [*position.stock, *position.reserve]
    for place, card in fixed_cards(rules).items():
        if places.get(place) != UNSEEN:
            continue
        twin = take_card(unseen, card)
        if twin is None:
            raise InputError(
                f"{card} is fixed at place {place}, which is still hidden, "
                "but the position names every card of its rank elsewhere"
            )
        if place < len(tableau):
            tableau[place] = twin
        else:
            to_draw[place - next_draw_place(rules, position)] = twin
    stock, reserve = to_draw[: len(position.stock)], to_draw[len(position.stock) :]
    return replace(position, tableau=tuple(tableau), stock=tuple(stock), reserve=tuple(reserve))


def _with_gone_cards(rules: Rules, position: Position) -> Position:
    """List the fixed cards that have gone, where the player has not."""
    places, unseen = _unmoved_cards(rules, position), unseen_cards(rules, position)
    moved = [*waste_pile(position), *(() if is_first_pass(rules, position) else position.stock)]
    # While a card that was drawn is unseen and still in play, it may be a fixed one of the stock.
    may_be_in_play = waste_stays_in_play(rules) and UNSEEN in moved
    end = len(rules.slots) if may_be_in_play else len(rules.deck)
    gone = [
        card
        for place, card in fixed_cards(rules).items()
        if place < end and place not in places and not is_out_of_play(rules, position, place)
    ]
    listed = _named([*moved, *position.removed])
    missing = list((Counter(gone) - Counter(listed)).elements())
    # One whose rank is listed may be there already, under a made-up suit, so those come last.
    missing.sort(key=lambda card: rank_of(card) in map(rank_of, listed))
    room = min(unlisted_cards(rules, position), len(unseen) - cards_of(position).count(UNSEEN))
    twins = filter(None, (take_card(unseen, card) for card in missing[:room]))
    return replace(position, removed=(*position.removed, *twins))


def _unnamed_available_card(rules: Rules, position: Position) -> str | None:
    for slot, card in uncovered_slots(rules, position).items():
        if card == UNSEEN:
            return f"the uncovered card of slot {slot}"
    if position.waste == UNSEEN:
        return "the waste's top card"
    return None
