"""The front of backward induction: from a player's view to each move's chance and the best run."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled import interrupt
from golfsolve.solver.golf.expert.induction.beam import choose_beam
from golfsolve.solver.golf.expert.induction.graph import Graph, fits_of, graph_of, widest_cut
from golfsolve.solver.golf.expert.induction.probes import Probes, Stop, place_probes
from golfsolve.solver.golf.expert.induction.recurrence import (
    DRAW_COLUMN,
    ROWS_FOR_ONE_TABLEAU,
    Chances,
    induct,
    new_workspace,
)
from golfsolve.solver.golf.expert.induction.rows import CERTAIN, new_pool
from golfsolve.solver.golf.expert.induction.stocks import UNKNOWN_RANK, count_stocks, index_stocks
from golfsolve.solver.golf.game import after_move, legal_moves
from golfsolve.solver.golf.moves import mask_of
from golfsolve.solver.golf.players.view import count_by_rank
from golfsolve.solver.golf.remainder import rules_left
from golfsolve.solver.golf.search.blocks import covers_first, renumbered, with_locks_as_coverings
from golfsolve.solver.golf.tableaux import list_tableaux
from golfsolve.solver.model.cards import UNSEEN, rank_of
from golfsolve.solver.model.deals.positions import unseen_cards
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.moves import Move
from golfsolve.solver.model.rules.known_keys import unknown_keys
from golfsolve.solver.model.rules.rule_set import Rules

MOST_TABLEAUX = 2_000_000
MOST_STOCKS = 2**16
LARGEST_STOCK = 32
"""Each card adds a rounding error, and this many keep the total within 0.0005."""
MOST_BYTES = 4 * 10**9
"""This limits the rows that wait at one time."""
NEAR_THE_BEST = 0.9
"""A beam serves for a later position if the move made there keeps this share of the best chance."""

Rows = range | NDArray[np.int32]
"""For each tableau, this is its row in an array of chances."""


class Induction(NamedTuple):
    chances: dict[str, float]
    """This has each legal move. Unless it is exact, each chance is a lower bound."""
    run: tuple[str, ...]
    """These are the best moves, up to the next draw or the end of the game."""
    is_exact: bool
    later: tuple[dict[str, float], ...] = ()
    """These are the `chances` of the first few later views, or of all if they are exact."""


def backward_induction(
    rules: Rules, view: Position, most_cells: float = math.inf, later: Sequence[Position] = ()
) -> Induction | None:
    """Work out a game that is not over, with a beam if it has more cells than `most_cells`.

    A cell is a tableau with one stock. The result is None where the method does not apply: the
    tableau hides a card, the rules have a key that it does not know, or the game is too large.
    `later` has the views after each further move, if the game has been played on.
    """
    if UNSEEN in view.tableau or unknown_keys(rules, "deck", "locked_by"):
        return None
    unseen = count_by_rank(unseen_cards(rules, view))
    order = [UNKNOWN_RANK if card == UNSEEN else rank_of(card) for card in view.stock]
    if len(order) > LARGEST_STOCK or count_stocks(unseen, order) > MOST_STOCKS:
        return None
    # When the slots are numbered pile by pile, most plays lead to a tableau that is close by.
    rest = with_locks_as_coverings(rules_left(rules, view))
    left = [slot for slot, card in enumerate(view.tableau) if card]
    by_pile = covers_first(rest.slots)
    board, slots = renumbered(rest, by_pile), [left[index] for index in by_pile]
    tableaux = list_tableaux(board, MOST_TABLEAUX)
    if not len(tableaux.left):
        return None
    ranks = np.array([rank_of(view.tableau[slot] or "") for slot in slots], np.int64)
    graph = graph_of(tableaux, ranks, np.arange(len(tableaux.left)))
    fits, stocks = fits_of(board), index_stocks(unseen, order)
    is_exact = len(tableaux.left) * stocks.row_length <= most_cells
    if not is_exact:
        moves = legal_moves(rules, view)
        first_ranks = mask_of(
            int(ranks[slots.index(slot)]) for move in moves for slot in move.places
        )
        may_draw, width = not moves[-1].places, max(int(most_cells) // stocks.row_length, 1)
        kept = choose_beam(graph, fits, stocks.counts, first_ranks, may_draw, width)
        graph = graph_of(tableaux, ranks, kept)
    rows = min(widest_cut(graph) + ROWS_FOR_ONE_TABLEAU, MOST_BYTES // (2 * stocks.row_length))
    work = new_workspace(graph, new_pool(rows, stocks.row_length))
    chances = np.zeros((len(graph.open_ranks), DRAW_COLUMN + 1), np.uint16)
    stop = np.frombuffer(interrupt.watched_flag(), np.uint8)
    probes, stops = place_probes(graph, stocks, slots, [view, *later])
    is_done = induct(graph, fits, stocks, work, chances, probes, stop)
    interrupt.raise_if_stopped()
    if not is_done:
        return None
    solution = _Solution(graph, chances, slots)
    found = solution.read(rules, view, is_exact)
    return found._replace(later=tuple(solution.read_later(rules, later, probes, stops[1:], found)))


class _Solution(NamedTuple):
    graph: Graph
    chances: Chances
    slots: list[int]
    """For each slot of the graph, this is its number in the rules."""

    def read(self, rules: Rules, view: Position, is_exact: bool) -> Induction:
        tableau, run = len(self.graph.open_ranks) - 1, []
        rows = range(len(self.chances))
        first = options = self._options(rules, view, tableau, self.chances, rows)
        while options:
            # Of equal moves the first is taken, so a play goes before a draw.
            move = max(options, key=lambda each: options[each][0])
            run.append(move.word)
            if not move.places:
                break
            view, tableau = after_move(rules, view, move), options[move][1]
            options = self._options(rules, view, tableau, self.chances, rows)
        chances = {move.word: chance / CERTAIN for move, (chance, _) in first.items()}
        return Induction(chances, tuple(run), is_exact)

    def read_later(
        self,
        rules: Rules,
        views: Sequence[Position],
        probes: Probes,
        stops: list[Stop],
        first: Induction,
    ) -> Iterator[dict[str, float]]:
        """A beam lies around the best lines from its first position, and is trusted only there."""
        least = NEAR_THE_BEST * max(first.chances.values()) * CERTAIN
        for index, (view, (tableau, draws)) in enumerate(zip(views, stops, strict=False)):
            options = self._options(rules, view, tableau, probes.chances[draws], probes.of_tableau)
            if not first.is_exact:
                reached = [stop.tableau for stop in stops[index + 1 : index + 2]]
                kept = [chance for chance, child in options.values() if child in reached]
                if draws or max(kept, default=0) <= least:
                    return
            if not options:
                return
            moves = legal_moves(rules, view)
            yield {
                each.word: options[each][0] / CERTAIN if each in options else 0 for each in moves
            }

    def _options(
        self, rules: Rules, view: Position, tableau: int, chances: Chances, row_of: Rows
    ) -> dict[Move, tuple[int, int]]:
        """Give each legal move that stays within the graph its chance and its next tableau."""
        graph = self.graph
        outcomes: dict[tuple[int, ...], tuple[int, int]] = {
            (): (int(chances[row_of[tableau], DRAW_COLUMN]), tableau)
        }
        for play in range(graph.first_play[tableau], graph.first_play[tableau + 1]):
            child = int(graph.child[play])
            chance = int(chances[row_of[child], graph.rank[play]])
            outcomes[self.slots[graph.slot[play]],] = chance, child
        moves = legal_moves(rules, view)
        return {move: outcomes[move.places] for move in moves if move.places in outcomes}
