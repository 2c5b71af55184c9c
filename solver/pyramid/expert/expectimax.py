"""Memoised expectimax finds the chances of a blind player who forgets nothing.

A choice is worth its best move, and a card that turns up is worth the mean over its ranks.
Once no card in play is hidden, the solver says whether the game can be won.
"""

from collections import Counter
from dataclasses import replace

from golfsolve.solver.compiled.interrupt import raise_if_stopped
from golfsolve.solver.model.cards import RANKS, UNSEEN
from golfsolve.solver.model.deals.positions import cards_by_place, redeals_left, unseen_cards
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.findings import Query, Verdict, verdict_of
from golfsolve.solver.model.grading.chances import Calculation, Effort
from golfsolve.solver.model.rules.rule_set import Rules
from golfsolve.solver.pyramid.game import after_move, available_cards, is_safe, legal_moves, score
from golfsolve.solver.pyramid.search.engine import Engine, engines

MOST_WORK = 20_000
"""Work counts expanded positions. A call of the solver is charged for about its time."""
WORK_PER_SEARCH, NODES_PER_WORK = 5, 200
MOST_TO_TURN_UP, FEW_CARDS = 9, 4
"""With more unseen cards still to come, only a tableau of a few cards is worth trying."""
DEEPEST = 200
"""The recursion goes no deeper than this, which keeps well within Python's stack."""

Unseen = tuple[str, ...]


class _TooLargeError(Exception):
    pass


def calculate(rules: Rules, view: Position, effort: Effort) -> Calculation | None:
    """Find each legal move's chance, or None if that takes too much work."""
    # In a whole game, rollouts that end with the solver choose about as well, and far sooner.
    if effort is Effort.GAME:
        return None
    top_is_unnamed = UNSEEN in available_cards(rules, view).values()
    to_turn_up = (*view.tableau, *view.stock).count(UNSEEN) - top_is_unnamed
    if to_turn_up > MOST_TO_TURN_UP and sum(map(bool, view.tableau)) > FEW_CARDS:
        return None
    unseen = tuple(sorted(unseen_cards(rules, view)))
    most_work = MOST_WORK * (len(RANKS) if top_is_unnamed or effort is Effort.EXACT else 1)
    with engines.lend(rules) as engine:
        chance = _Expectimax(rules, engine, most_work).chance
        try:
            chances = {
                move.word: chance(after_move(rules, view, move), unseen, 0)
                for move in legal_moves(rules, view)
            }
        except _TooLargeError:
            return None
    return Calculation(chances)


class _Expectimax:
    def __init__(self, rules: Rules, engine: Engine, most_work: int) -> None:
        self._rules, self._engine = rules, engine
        self._chances: dict[tuple[object, ...], float] = {}
        self._work_left = most_work

    def chance(self, position: Position, unseen: Unseen, depth: int) -> float:
        """Return the chance of a win, where the hidden cards are any of the sorted `unseen`."""
        if score(self._rules, position) <= 0:
            return 1.0
        cards, redeals = cards_by_place(position), redeals_left(self._rules, position)
        key = cards, len(position.stock), redeals, unseen if UNSEEN in cards else ()
        if key not in self._chances:
            raise_if_stopped()
            self._work_left -= 1
            if self._work_left < 0 or depth > DEEPEST:
                raise _TooLargeError
            self._chances[key] = (
                self._expand(position, unseen, depth + 1)
                if UNSEEN in cards
                else self._search(position)
            )
        return self._chances[key]

    def _expand(self, position: Position, unseen: Unseen, depth: int) -> float:
        for place, card in available_cards(self._rules, position).items():
            if card == UNSEEN:
                return self._turn_up(position, place, unseen, depth)
        best = 0.0
        for move in legal_moves(self._rules, position):
            best = max(best, self.chance(after_move(self._rules, position, move), unseen, depth))
            if best == 1 or is_safe(move):
                break
        return best

    def _turn_up(self, position: Position, place: int, unseen: Unseen, depth: int) -> float:
        """Suits do not matter, so one card stands for all the unseen cards of its rank."""
        total, index = 0.0, 0
        for count in Counter(card[0] for card in unseen).values():
            others = unseen[:index] + unseen[index + 1 :]
            total += count * self.chance(_with_card(position, place, unseen[index]), others, depth)
            index += count
        return total / len(unseen)

    def _search(self, position: Position) -> float:
        query = Query(0, verdict_only=True, max_nodes=NODES_PER_WORK * self._work_left + 1)
        found = self._engine.search_from(position, query)[1]
        self._work_left -= WORK_PER_SEARCH + int(found.nodes[0]) // NODES_PER_WORK
        verdict = verdict_of(found.lower_bound[0], found.upper_bound[0])
        if verdict is Verdict.UNKNOWN:
            raise _TooLargeError
        return float(verdict is Verdict.WINNABLE)


def _with_card(position: Position, place: int, card: str) -> Position:
    """Name the available card at a place."""
    tableau = position.tableau
    if place < len(tableau):
        return replace(position, tableau=(*tableau[:place], card, *tableau[place + 1 :]))
    if position.waste and place == len(tableau) + len(position.buried):
        return replace(position, waste=card)
    return replace(position, stock=(card, *position.stock[1:]))
