"""This is a depth-first search with a transposition table, for one line that reaches a target.

A move is any number of draws and redeals and then a pair, made as soon as the draws come to it. So
the depth is the number of pairs made. A position is the cards left and a time: the redeals made,
and the place of the stock's next card. Moves are tried from the earliest time to the latest.

A target above 0 lets that many cards stay (`may_stay`). A target below 0 asks for a win that spares
that many redeals, and so sets the last pass. Two dominance rules prune the search (`_has_failed`,
`_try_pair`). So do two relaxations (`matching`, `open_stock`) and, in the last pass, `waste_stack`.

The transposition table holds whole positions that are known to fail, so it has no false hits:

     61     58 57      52 51                          0
    [ redeals |  cursor  |  a bit for each card left   ]

The target never rises while it is kept, so what has failed stays so.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import (
    Masks,
    count_bits,
    has_bit,
    lowest_bit,
    only_lowest,
    union,
    without_lowest,
)
from golfsolve.solver.compiled.hash_table import clear, make_room, place_of
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.compiled.kernel_query import KernelQuery, must_stop
from golfsolve.solver.model.cards import KING
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.rules.rule_set import Rules
from golfsolve.solver.pyramid.moves import (
    COUPLES,
    DECK_SIZE,
    Board,
    State,
    below,
    board_of,
    only_highest,
    tableau_mates,
    waste_of,
)
from golfsolve.solver.pyramid.search.cards import Cards, new_cards, remove, uncover
from golfsolve.solver.pyramid.search.matching import (
    HOPELESS,
    Grids,
    Matching,
    first_grids,
    new_matching,
    prune_grid,
)
from golfsolve.solver.pyramid.search.open_stock import (
    OpenStock,
    may_reach,
    new_open_stock,
    without_alike,
)
from golfsolve.solver.pyramid.search.prunes import Prune
from golfsolve.solver.pyramid.search.waste_stack import strike_buried_pairs

PASS = 64
"""A time is `redeals made * PASS + cursor`, and a pass is named by the time at which it begins."""
MOST_PAIRS = DECK_SIZE // 2
FAILED, STOPPED = -1, -2


def _record(names: str) -> np.dtype[Any]:
    return np.dtype([(name, np.int64) for name in names.split()])


FRAME = _record(
    "left uncovered open_left neighbours time leads later_leads this_pass lead mates pair"
)
"""A frame is a position, and how far its moves have been tried.

`open_left` is the position in the open-stock game. `neighbours` are the pile cards that pair with
the one before them. A `pair` is a `lead` card, which sets its time, and one of that card's `mates`.
`leads` are the lead cards still to try in `this_pass`, and `later_leads` those of the next pass.
"""
KEY = _record("key")
"""An entry as `clear` takes it. The search is faster with plain numbers than with records."""
COUNTERS = _record("nodes bound_nodes table_bits table_entries memo_bits memo_entries")
"""`nodes` includes the open-stock bound's `bound_nodes`. The rest size the two hash tables."""


class Search(NamedTuple):
    """This is one thread's working memory."""

    board: Board
    cards: Cards
    matching: Matching
    open_stock: OpenStock
    earlier_is_better: bool
    uses_first_chance: bool
    uses_matching: bool
    uses_waste_stack: bool
    uses_open_stock: bool
    frames: NDArray[Any]
    grids: Grids
    """For each frame, each couple's pairs that are still worth making."""
    failures: Masks
    counters: NDArray[Any]


def new_search(rules: Rules, prunes: Prune, table_bits: int) -> Search:
    board = board_of(rules)
    return Search(
        board=board,
        cards=new_cards(),
        matching=new_matching(),
        open_stock=new_open_stock(Prune.SPARE_PARTNERS in prunes, table_bits),
        earlier_is_better=Prune.EARLIER_IS_BETTER in prunes,
        uses_first_chance=Prune.FIRST_CHANCE in prunes,
        uses_matching=Prune.MATCHING in prunes,
        uses_waste_stack=Prune.WASTE_STACK in prunes,
        uses_open_stock=Prune.OPEN_STOCK in prunes,
        frames=np.zeros(MOST_PAIRS + 1, FRAME),
        grids=np.zeros((MOST_PAIRS + 1, COUPLES), np.uint16),
        failures=np.zeros(1 << table_bits, np.int64),
        counters=np.zeros(1, COUNTERS),
    )


@inline
def clear_hash_tables(search: Search) -> None:
    counters = search.counters[0]
    counters.table_bits, counters.table_entries = clear(search.failures.view(KEY)), 0
    counters.memo_bits, counters.memo_entries = clear(search.open_stock.memo.view(KEY)), 0


@inline
def _has_failed(search: Search, left: int, time: int) -> bool:
    """Return whether these cards are known to fail at this time.

    Earlier is better: draws are free, so cards that fail at one time fail at every later time.
    """
    entry: int = search.failures[place_of(left, search.counters[0].table_bits)]
    then = entry >> DECK_SIZE
    is_covered = then <= time if search.earlier_is_better else then == time
    return entry & below(DECK_SIZE) == left and is_covered


@inline
def _remember_failure(search: Search, left: int, time: int) -> None:
    counters = search.counters[0]
    counters.table_entries += 1
    counters.table_bits = make_room(
        search.failures, counters.table_bits, 2 * counters.table_entries
    )
    search.failures[place_of(left, counters.table_bits)] = left | time << DECK_SIZE


@inline
def _cursor_at(piles: int, place: int) -> int:
    """Move a cursor up to the next card, so that equal positions have equal times."""
    return lowest_bit(piles & ~below(place) | 1 << DECK_SIZE)


@inline
def _neighbour_at(search: Search, piles: int, place: int) -> int:
    """Return the bit of `place` if its card, on top of the stock, pairs with the waste's top."""
    if place == DECK_SIZE or not search.board.top_is_up:
        return 0
    return 1 << place if search.cards.partners[place] & only_highest(piles & below(place)) else 0


@inline
def _list_leads(search: Search, frame: Any, last_pass: int) -> None:
    """List the cards that can lead a pair, in this pass and in the next.

    Rising place is rising time: the tableau, the waste's top, and then the stock. A card buried in
    the waste must wait for a redeal. No later pass offers a pair that these two do not.
    """
    piles = frame.left & search.board.piles
    waste = piles & below(frame.time % PASS)
    buried = waste ^ only_highest(waste)
    partners = union(search.cards.partners, frame.uncovered)
    in_tableau = frame.uncovered if search.board.pairs_with_cover else frame.uncovered & partners
    wanted = partners & piles
    frame.this_pass, frame.mates = frame.time // PASS * PASS, 0
    frame.leads = in_tableau | wanted & ~buried | frame.neighbours & ~waste
    frame.later_leads = wanted & buried | frame.neighbours & waste
    if frame.this_pass == last_pass:
        frame.later_leads = 0


@inline
def _next_pair(search: Search, frame: Any) -> int:
    """Return the frame's next pair in order of time, or 0 if none is left."""
    board = search.board
    while not frame.mates:
        if not frame.leads:
            if not frame.later_leads:
                return 0
            frame.leads, frame.later_leads, frame.this_pass = (
                frame.later_leads,
                0,
                frame.this_pass + PASS,
            )
        lead = frame.lead = lowest_bit(frame.leads)
        frame.leads = without_lowest(frame.leads)
        partners = search.cards.partners[lead]
        if has_bit(board.tableau, lead):
            frame.mates = tableau_mates(board, lead, partners, frame.left, frame.uncovered)
        else:
            frame.mates = partners & frame.uncovered
            if has_bit(frame.neighbours, lead) and frame.this_pass + lead >= frame.time:
                frame.mates |= only_highest(frame.left & below(lead))
    pair: int = 1 << frame.lead | only_lowest(frame.mates)
    frame.mates = without_lowest(frame.mates)
    return pair


@inline
def _drop_later_moves(frame: Any) -> None:
    frame.leads = frame.later_leads = frame.mates = 0


@inline
def _draw_to_lead(search: Search, depth: int, may_stay: int, last_pass: int) -> bool:
    """Strike the pairs that the draws to the lead bury for good. Return False if that is hopeless.

    The frame's later moves make the same draws, so what follows from them holds for those too.
    """
    frame, board, grids = search.frames[depth], search.board, search.grids[depth]
    cursor = frame.lead if board.top_is_up else frame.lead + 1
    buries = frame.this_pass == last_pass and last_pass + cursor > frame.time
    if not (buries and search.uses_waste_stack):
        return True
    waste = frame.left & board.piles & below(cursor)
    if strike_buried_pairs(
        board, search.cards, search.matching, grids, frame.left, waste, may_stay
    ):
        return True
    _drop_later_moves(frame)
    return False


@inline
def _try_pair(search: Search, depth: int, may_stay: int, last_pass: int) -> bool:
    """Return whether the frame's pair is worth making, and if so write the child's grids.

    First chance: the frame's later moves are tried only if this one fails, and they come no
    earlier. A line that passed this pair by and made it afterwards could have made it now, so the
    pair is struck from the frame's grid. The same goes for a line that leaves both cards for good,
    which their bit also stands for.
    """
    frame, matching, grids = search.frames[depth], search.matching, search.grids
    mate, couple = lowest_bit(frame.pair ^ 1 << frame.lead), matching.couple[frame.lead]
    pairs = matching.pairs_of[frame.lead], matching.pairs_of[mate]
    pair_bit = pairs[0] & pairs[1]
    if not grids[depth, couple] & pair_bit or not _draw_to_lead(search, depth, may_stay, last_pass):
        return False
    grid = grids[depth, couple]
    if not grid & pair_bit:  # The draws have ruled it out.
        return False
    made, passed_by = grid & ~(pairs[0] | pairs[1]) | pair_bit, grid ^ pair_bit
    if search.uses_matching:
        made = prune_grid(matching, grids[depth], couple, made, may_stay)
        passed_by = prune_grid(matching, grids[depth], couple, passed_by, may_stay)
    for other in range(COUPLES):
        grids[depth + 1, other] = grids[depth, other]
    grids[depth + 1, couple] = made
    if search.uses_first_chance:
        grids[depth, couple] = passed_by
        if passed_by == HOPELESS:
            _drop_later_moves(frame)
    return bool(made != HOPELESS)


@inline
def _make_pair(search: Search, frame: Any, child: Any) -> None:
    """Write the position after the frame's pair in `child`. Only a pile card moves the time on."""
    board, cards = search.board, search.cards
    child.left, child.uncovered = remove(board, cards, frame.left, frame.uncovered, frame.pair)
    child.time, child.neighbours = frame.time, frame.neighbours
    child.open_left = frame.open_left & board.piles | child.left & board.tableau
    if frame.pair & board.piles:
        piles = child.left & board.piles
        cursor = _cursor_at(piles, frame.lead)
        child.time = frame.this_pass + cursor
        child.neighbours &= piles & ~(1 << cursor)
        child.neighbours |= _neighbour_at(search, piles, cursor)
        child.open_left = without_alike(board, cards, child.open_left, frame.lead)
        mate = lowest_bit(frame.pair)
        child.open_left = without_alike(board, cards, child.open_left, mate)


@inline
def _set_root(search: Search, deck: Decks, start: State, may_stay: int) -> bool:
    """Set up frame 0, without the kings. Return False if the grids already rule the target out."""
    board, cards, root, grids = search.board, search.cards, search.frames[0], search.grids[0]
    piles = start.left & board.piles & ~cards.of_rank[KING]
    root.left, root.uncovered = uncover(
        board, cards, start.left & board.tableau | piles, 0, board.tableau
    )
    root.open_left, root.time, root.neighbours = root.left, _cursor_at(piles, start.cursor), 0
    for place in range(DECK_SIZE):
        root.neighbours |= _neighbour_at(search, piles, place) & piles
    first_grids(board, cards, search.matching, deck, root.left, grids)
    for couple in range(COUPLES if search.uses_matching else 0):
        grid = prune_grid(search.matching, grids, couple, grids[couple], may_stay)
        if grid == HOPELESS:
            return False
        grids[couple] = grid
    return True


@inline
def _cards_counted(search: Search, start: State, left: int) -> int:
    """Count the cards left that must go for a win.

    With no redeal to come, a king that began in the waste stays as long as a card on it does.
    """
    board = search.board
    count = count_bits(left & board.counted)
    if start.cursor and not start.redeals:
        waste = waste_of(board, start) & board.counted
        if waste & left:
            count += count_bits(waste & search.cards.of_rank[KING] & only_highest(waste & left) - 1)
    return count


@inline
def find_line(search: Search, deck: Decks, start: State, query: KernelQuery, target: int) -> int:
    """Look for a line from `start` that scores `target` or less.

    Return its number of pairs, which are the `pair` fields of the first frames. Return FAILED if
    there is none, or STOPPED at the query's limit. `search.cards` must hold this deal, and the hash
    tables must have been cleared since the deal changed or the target last rose.
    """
    board, frames, counters = search.board, search.frames, search.counters[0]
    may_stay, last_pass = max(target, 0), (start.redeals + min(target, 0)) * PASS
    if not _set_root(search, deck, start, may_stay):
        return FAILED
    depth = 0
    while True:
        frame = frames[depth]
        if _cards_counted(search, start, frame.left) <= may_stay:
            return depth
        # Within the last pass of a win, the open stock prunes little that the waste stack misses.
        is_left_to_stack = (
            search.uses_waste_stack and may_stay == 0 and depth > 0 and frame.time >= last_pass
        )
        if _has_failed(search, frame.left, frame.time) or (
            search.uses_open_stock
            and not is_left_to_stack
            and not may_reach(
                board,
                search.cards,
                search.open_stock,
                counters,
                query,
                frame.open_left,
                frame.uncovered,
                may_stay,
            )
        ):
            depth -= 1
        elif must_stop(query, counters.nodes):
            return STOPPED
        else:
            counters.nodes += 1
            _list_leads(search, frame, last_pass)
        while depth >= 0:  # Back up to a frame that has a pair worth making.
            frame = frames[depth]
            frame.pair = _next_pair(search, frame)
            if not frame.pair:
                _remember_failure(search, frame.left, frame.time)
                depth -= 1
            elif _try_pair(search, depth, may_stay, last_pass):
                break
        if depth < 0:
            return FAILED
        depth += 1
        _make_pair(search, frame, frames[depth])
