"""A game in progress as its player knows it, in plain Python, for advice."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from golfsolve.solver.model.cards import KING, QUEEN, UNSEEN, rank_of
from golfsolve.solver.model.deals.positions import redeals_left, waste_pile
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.rules.options import Level, StockTop
from golfsolve.solver.model.rules.rule_set import Rules


class Table(NamedTuple):
    cards: tuple[str | None, ...]
    """By place: the slots, with None where a card has gone, the waste, and the stock."""
    cursor: int
    """The place of the stock's next card."""
    redeals: int


def table_of(rules: Rules, position: Position) -> Table:
    dealt = (*position.tableau, *waste_pile(position))
    return Table((*dealt, *position.stock), len(dealt), redeals_left(rules, position))


def available_places(rules: Rules, table: Table) -> list[int]:
    cards, cursor, _ = table
    places = [
        place
        for place, slot in enumerate(rules.slots)
        if cards[place] and not any(map(cards.__getitem__, slot.covered_by))
    ]
    if cursor > len(rules.slots):
        places.append(cursor - 1)
    if cursor < len(cards) and rules.stock_top is StockTop.UP:
        places.append(cursor)
    return places


def legal_moves(rules: Rules, table: Table) -> Iterator[tuple[int, ...]]:
    """The places that each move takes cards from: kings first, and last a draw or a redeal."""
    ranks = {place: _rank(table, place) for place in available_places(rules, table)}
    yield from ((place,) for place, rank in ranks.items() if rank == KING)
    yield from (pair for pair in combinations(ranks, 2) if ranks[pair[0]] + ranks[pair[1]] == QUEEN)
    if rules.level is Level.RELAXED:
        for place, slot in enumerate(rules.slots):
            covers = {cover for cover in slot.covered_by if table.cards[cover]}
            if len(covers) == 1 and covers <= ranks.keys() and table.cards[place] != UNSEEN:
                (cover,) = covers
                if _rank(table, place) + ranks[cover] == QUEEN:
                    yield min(place, cover), max(place, cover)
    if len(table.cards) > (len(rules.slots) if table.redeals else table.cursor):
        yield ()


def _rank(table: Table, place: int) -> int:
    return rank_of(str(table.cards[place]))


def after_move(rules: Rules, table: Table, move: tuple[int, ...]) -> Table:
    cards, cursor, redeals = table
    if not move and cursor == len(cards):
        return Table(cards, len(rules.slots), redeals - 1)
    for place in reversed(move):
        in_tableau = place < len(rules.slots)
        cards = cards[:place] + (None,) * in_tableau + cards[place + 1 :]
        cursor -= not in_tableau and place < cursor
    return Table(cards, cursor + (not move), redeals)


def move_in_words(table: Table, move: tuple[int, ...]) -> str:
    if not move:
        return "draw" if table.cursor < len(table.cards) else "redeal"
    return "+".join(str(table.cards[place]) for place in move)
