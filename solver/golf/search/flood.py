"""The flood: one deal's best score from sets of tableaux, where one may draw at any time.

By stock dominance, all that matters of a tableau is the fewest draws that reach it. So the flood
finds every tableau that no draw reaches, then one draw, and so on, up to 256 at a time (`blocks`).

Where any win will do or the layout is large, beams of growing width go first. In a large layout
they take turns with the search from the end, which refutes what they cannot find.
"""

from functools import partial

import numpy as np

from golfsolve.solver.compiled.lanes import new_sets
from golfsolve.solver.compiled.question import NO_LIMIT, Question, answered
from golfsolve.solver.golf.moves import mask_of, new_ranks
from golfsolve.solver.golf.search.backward import new_backward, search_backward
from golfsolve.solver.golf.search.block_bound import make_block_bound
from golfsolve.solver.golf.search.blocks import MOST_OUTER_CARDS, chains_of, make_blocks, renumbered
from golfsolve.solver.golf.search.flood_lines import flood_decks, new_tracer
from golfsolve.solver.golf.search.flood_passes import Beam, Flood, Record
from golfsolve.solver.golf.search.flood_runs import make_queues, make_runs
from golfsolve.solver.golf.search.method import is_large, uses_only
from golfsolve.solver.golf.search.prunes import Prune, Tuning
from golfsolve.solver.golf.search.seating import Seating
from golfsolve.solver.golf.search.seen import Table
from golfsolve.solver.model.decks import Decks
from golfsolve.solver.model.findings import Findings
from golfsolve.solver.model.options import Draw, Level
from golfsolve.solver.model.rules import Rules

MOST_QUEUED = 2**22
WATCHED, WATCHED_IF_LARGE = 12, 24
"""Sets of ranks."""
WIDENING = 6
BLOCKS_PER_WIDTH = 16
"""A beam that is any wider costs too much of what the whole flood would."""
BACKWARD_NODES_PER_WIDTH = 40


class FloodMethod:
    @staticmethod
    def applies_to(rules: Rules, tuning: Tuning) -> bool:
        # Stock dominance is all that it needs, and that holds for any deck and any covering.
        return (
            uses_only(rules, "level", "draw", "waste", "stock", "slots", "deck")
            and rules.stock > 0
            and rules.draw is Draw.ANY
            and sum(map(len, chains_of(rules).outer)) <= MOST_OUTER_CARDS
            and Prune.FLOOD in tuning.prunes
        )

    def __init__(self, rules: Rules, tuning: Tuning, table: Table) -> None:
        self._flood = flood = _new_flood(rules, tuning)
        self._seating = Seating(rules)
        self._tracer = new_tracer(rules, table)
        self._most_visits = chains_of(rules).most_blocks * (rules.stock + 1)
        self._is_large = is_large(rules, tuning)
        self._widths = _beam_widths(rules, flood, tuning) if Prune.BEAMS in tuning.prunes else []
        both_ends = self._is_large and Prune.BOTH_ENDS in tuning.prunes
        self._backward = new_backward(rules, tuning.prunes, table) if both_ends else None

    def narrow(self, decks: Decks, question: Question, found: Findings) -> None:
        # A beam's line saves a small flood nothing, unless it is all that is asked or affordable.
        beams = question.verdict_only or self._is_large or self._most_visits > question.max_nodes
        flood_with = partial(
            flood_decks, self._flood, self._tracer, decks, self._seating.slots(decks)
        )
        for width in self._widths if beams else []:
            flood_with(width, True, question, found)
            if answered(question, found.floor, found.reached).all():
                return
            if self._backward:
                nodes = BACKWARD_NODES_PER_WIDTH * width
                search_backward(self._backward, nodes, decks, question, found)
        flood_with(NO_LIMIT, beams, question, found)


def _beam_widths(rules: Rules, flood: Flood, tuning: Tuning) -> list[int]:
    # With wrap, wins are so many that a narrower beam finds most of them.
    widths = [tuning.first_width // 3 + 1 if rules.level is Level.RELAXED else tuning.first_width]
    while widths[-1] * WIDENING * BLOCKS_PER_WIDTH < flood.queues.length:
        widths.append(widths[-1] * WIDENING)
    return widths


def _new_flood(rules: Rules, tuning: Tuning) -> Flood:
    chains, board = chains_of(rules), renumbered(rules)
    blocks, inner_gone = make_blocks(chains, board)
    # The record holds all the passes of a small flood, and two passes of any.
    entries = 1 << min(tuning.table_bits, (chains.most_blocks * (rules.stock + 1)).bit_length() + 1)
    queues = len(chains.outer) + 1
    length = min(chains.most_blocks, max(entries // 2, 1), MOST_QUEUED // queues) + 1
    outer_chains = [mask_of(map(chains.order.index, chain)) for chain in chains.outer]
    watched = WATCHED_IF_LARGE if is_large(rules, tuning) else WATCHED
    return Flood(
        board=board,
        blocks=blocks,
        inner_gone=inner_gone,
        precedence=np.zeros(board.size, np.int64),
        ranks=new_ranks(board),
        tops=np.zeros(rules.stock + 1, np.int64),
        bound=make_block_bound(rules, board, tuning.prunes, watched),
        runs=make_runs(board, blocks),
        queues=make_queues(queues, length),
        record=Record(
            np.zeros(entries, np.int64), new_sets(entries), np.zeros(rules.stock + 2, np.int64)
        ),
        beam=Beam(
            outer_chains=np.array(outer_chains, np.int64),
            card_worth=max(len(chains.inner[-1]) - 1, 2),
            keys=np.zeros(length, np.int64),
            worths=np.zeros(length, np.int64),
        ),
    )
