"""The chances of the best play that sees no hidden card, and remembers every card that it sees.

It takes the best move at each turn, and the mean over the ranks that a card could turn out to be.
Once no card in play is hidden, the search says whether the game can be won.
"""

from collections import Counter

from golfsolve.solver.model.cards import UNSEEN
from golfsolve.solver.model.deals.positions import unseen_cards
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.findings import Query, Verdict, verdict_of
from golfsolve.solver.model.rules.options import Level
from golfsolve.solver.model.rules.rule_set import Rules
from golfsolve.solver.pyramid.players.table import (
    Table,
    after_move,
    available_places,
    legal_moves,
    move_in_words,
    table_of,
)
from golfsolve.solver.pyramid.search.engine import Engine, engines

MOST_EFFORT = 20_000
"""In positions weighed here. A search is charged as about the same time."""
EFFORT_PER_SEARCH, NODES_PER_EFFORT = 5, 200
MOST_TO_TURN_UP, FEW_CARDS = 9, 4
"""With more unseen cards still to come, only a tableau of a few cards is worth trying."""
DEEPEST = 200
"""Moves ahead, which keeps well within Python's stack."""

Unseen = tuple[str, ...]


class _TooLargeError(Exception):
    pass


def exact_chances(rules: Rules, position: Position) -> dict[str, float] | None:
    """Each legal move's chance; None if that is too much work."""
    to_turn_up = (*position.tableau, *position.stock).count(UNSEEN)
    if to_turn_up > MOST_TO_TURN_UP and sum(map(bool, position.tableau)) > FEW_CARDS:
        return None
    table, unseen = table_of(rules, position), tuple(sorted(unseen_cards(rules, position)))
    with engines.lend(rules) as engine:
        chance = _BlindPlay(rules, engine).chance
        try:
            return {
                move_in_words(table, move): chance(after_move(rules, table, move), unseen, 0)
                for move in legal_moves(rules, table)
            }
        except _TooLargeError:
            return None


class _BlindPlay:
    def __init__(self, rules: Rules, engine: Engine) -> None:
        self._rules, self._engine = rules, engine
        self._counted = slice(None if rules.level is Level.STRICT else len(rules.slots))
        self._chances: dict[tuple[Table, Unseen], float] = {}
        self._effort_left = MOST_EFFORT

    def chance(self, table: Table, unseen: Unseen, depth: int) -> float:
        if not any(table.cards[self._counted]):
            return 1.0
        key = table, unseen if UNSEEN in table.cards else ()
        if key not in self._chances:
            self._effort_left -= 1
            if self._effort_left < 0 or depth > DEEPEST:
                raise _TooLargeError
            self._chances[key] = self._weigh(table, unseen, depth + 1)
        return self._chances[key]

    def _weigh(self, table: Table, unseen: Unseen, depth: int) -> float:
        if UNSEEN not in table.cards:
            return self._search(table)
        for place in available_places(self._rules, table):
            if table.cards[place] == UNSEEN:
                return self._turn_up(table, place, unseen, depth)
        best = 0.0
        for move in legal_moves(self._rules, table):
            best = max(best, self.chance(after_move(self._rules, table, move), unseen, depth))
            # A king is in no other move's way once it has gone, and may only bring a card to light.
            if best == 1 or len(move) == 1:
                break
        return best

    def _turn_up(self, table: Table, place: int, unseen: Unseen, depth: int) -> float:
        """Suits do not matter, so one card stands for all the unseen cards of its rank."""
        total, index = 0.0, 0
        for count in Counter(card[0] for card in unseen).values():
            cards = (*table.cards[:place], unseen[index], *table.cards[place + 1 :])
            others = unseen[:index] + unseen[index + 1 :]
            total += count * self.chance(table._replace(cards=cards), others, depth)
            index += count
        return total / len(unseen)

    def _search(self, table: Table) -> float:
        size, (cards, cursor, redeals) = len(self._rules.slots), table
        piles = tuple(filter(None, cards[size:]))
        waste, stock = piles[: cursor - size], piles[cursor - size :]
        position = Position(
            cards[:size], waste[-1] if waste else None, stock, buried=waste[:-1], redeals=redeals
        )
        query = Query(0, verdict_only=True, max_nodes=NODES_PER_EFFORT * self._effort_left + 1)
        found = self._engine.search_from(position, query)[1]
        self._effort_left -= EFFORT_PER_SEARCH + int(found.nodes[0]) // NODES_PER_EFFORT
        verdict = verdict_of(found.lower_bound[0], found.upper_bound[0])
        if verdict is Verdict.UNKNOWN:
            raise _TooLargeError
        return float(verdict is Verdict.WINNABLE)
