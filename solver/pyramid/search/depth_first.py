"""The search for one line that reaches a target.

A move is any number of draws and redeals and then a pair, made as soon as the draws come to it.
A position is the cards left and a time: the redeals made, and the place of the stock's next card.
The table holds the positions that are known to fail, whole, so it has no false hits:

     61     58 57      52 51                          0
    [ redeals |  cursor  |  a bit for each card left   ]

The target never rises while the table is kept, so what has failed stays so.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import (
    count_bits,
    has_bit,
    lowest_bit,
    only_lowest,
    union,
    without_lowest,
)
from golfsolve.solver.compiled.hash_table import HashTable, clear, make_room, place_of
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
    narrowed,
    new_matching,
)
from golfsolve.solver.pyramid.search.open_stock import (
    OpenStock,
    may_reach,
    new_open_stock,
    without_alike,
)
from golfsolve.solver.pyramid.search.prunes import Prune

PASS = 64
"""A time is `redeals * PASS + cursor`."""
MOST_PAIRS = DECK_SIZE // 2
FAILED, STOPPED = -1, -2


def _record(names: str) -> np.dtype[Any]:
    return np.dtype([(name, np.int64) for name in names.split()])


FRAME = _record("left uncovered open_left neighbours time leads later_leads round lead mates pair")
"""A position, and how far its moves have been tried.

`open_left` is the position in the open-stock game. `neighbours` are the pile cards that pair with
the one before them. A pair is a lead card and one of its mates: `leads` are those still to try in
the pass that begins at the time `round`, and `later_leads` those of the pass after it.
"""
COUNTERS = _record("nodes bound_nodes table_bits table_entries memo_bits memo_entries")


class Search(NamedTuple):
    board: Board
    cards: Cards
    matching: Matching
    open_stock: OpenStock
    earlier_is_better: bool
    uses_first_chance: bool
    uses_matching: bool
    uses_open_stock: bool
    frames: NDArray[Any]
    grids: Grids
    """For each frame, each couple's pairs that are still worth making."""
    table: HashTable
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
        uses_open_stock=Prune.OPEN_STOCK in prunes,
        frames=np.zeros(MOST_PAIRS + 1, FRAME),
        grids=np.zeros((MOST_PAIRS + 1, COUPLES), np.uint16),
        table=np.zeros(1 << table_bits, _record("key")),
        counters=np.zeros(1, COUNTERS),
    )


@inline
def forget(search: Search) -> None:
    counters = search.counters[0]
    counters.table_bits, counters.table_entries = clear(search.table), 0
    counters.memo_bits, counters.memo_entries = clear(search.open_stock.memo), 0


@inline
def _has_failed(search: Search, left: int, time: int) -> bool:
    """Draws are free, so the same cards can do at an earlier time all that they can at a later."""
    entry: int = search.table[place_of(left, search.counters[0].table_bits)]["key"]
    then = entry >> DECK_SIZE
    is_covered = then <= time if search.earlier_is_better else then == time
    return entry & below(DECK_SIZE) == left and is_covered


@inline
def _note_failure(search: Search, left: int, time: int) -> None:
    counters = search.counters[0]
    counters.table_entries += 1
    counters.table_bits = make_room(search.table, counters.table_bits, 2 * counters.table_entries)
    search.table[place_of(left, counters.table_bits)]["key"] = left | time << DECK_SIZE


@inline
def _cursor_at(piles: int, place: int) -> int:
    """Cursors with no card between them are the same, so each moves up to the next card."""
    return lowest_bit(piles & ~below(place) | 1 << DECK_SIZE)


@inline
def _neighbour_at(search: Search, piles: int, place: int) -> int:
    """The card at `place`, if it can go as the stock's top with the waste's top."""
    if place == DECK_SIZE or not search.board.top_is_up:
        return 0
    return 1 << place if search.cards.partners[place] & only_highest(piles & below(place)) else 0


@inline
def _list_leads(search: Search, frame: Any, last_round: int) -> None:
    """By rising place, which is by rising time: the tableau, the waste's top, the stock."""
    piles = frame.left & search.board.piles
    waste = piles & below(frame.time % PASS)
    buried = waste ^ only_highest(waste)
    wanted = union(search.cards.partners, frame.uncovered) & piles
    frame.round, frame.mates = frame.time // PASS * PASS, 0
    frame.leads = frame.uncovered | wanted & ~buried | frame.neighbours & ~waste
    frame.later_leads = wanted & buried | frame.neighbours & waste
    if frame.round == last_round:
        frame.later_leads = 0


@inline
def _next_pair(search: Search, frame: Any) -> int:
    board = search.board
    while not frame.mates:
        if not frame.leads:
            if not frame.later_leads:
                return 0
            frame.leads, frame.later_leads, frame.round = frame.later_leads, 0, frame.round + PASS
        lead = frame.lead = lowest_bit(frame.leads)
        frame.leads = without_lowest(frame.leads)
        partners = search.cards.partners[lead]
        if has_bit(board.tableau, lead):
            frame.mates = tableau_mates(board, lead, partners, frame.left, frame.uncovered)
        else:
            frame.mates = partners & frame.uncovered
            if has_bit(frame.neighbours, lead) and frame.round + lead >= frame.time:
                frame.mates |= only_highest(frame.left & below(lead))
    pair: int = 1 << frame.lead | only_lowest(frame.mates)
    frame.mates = without_lowest(frame.mates)
    return pair


@inline
def _try_pair(search: Search, depth: int, aim: int) -> bool:
    """Write the grids after the frame's pair, unless it is not worth making.

    Later moves of this frame are tried only if this one fails, and they come no earlier. A line
    that passed this pair by and made it afterwards could have made it now, so none needs to. The
    same goes for a line that leaves both cards for good, which their bit also stands for.
    """
    frame, matching, grids = search.frames[depth], search.matching, search.grids
    mate, couple = lowest_bit(frame.pair ^ 1 << frame.lead), matching.couple[frame.lead]
    lines = matching.line[frame.lead], matching.line[mate]
    grid, crossing = grids[depth, couple], lines[0] & lines[1]
    if not grid & crossing:
        return False
    made, passed_by = grid & ~(lines[0] | lines[1]) | crossing, grid ^ crossing
    if search.uses_matching:
        made = narrowed(matching, grids[depth], couple, made, aim)
        passed_by = narrowed(matching, grids[depth], couple, passed_by, aim)
    for other in range(COUPLES):
        grids[depth + 1, other] = grids[depth, other]
    grids[depth + 1, couple] = made
    if search.uses_first_chance:
        grids[depth, couple] = passed_by
        if passed_by == HOPELESS:
            frame.leads = frame.later_leads = frame.mates = 0
    return bool(made != HOPELESS)


@inline
def _make_pair(search: Search, frame: Any, child: Any) -> None:
    board, cards = search.board, search.cards
    child.left, child.uncovered = remove(board, cards, frame.left, frame.uncovered, frame.pair)
    child.time, child.neighbours = frame.time, frame.neighbours
    child.open_left = frame.open_left & board.piles | child.left & board.tableau
    if frame.pair & board.piles:
        piles = child.left & board.piles
        cursor = _cursor_at(piles, frame.lead)
        child.time = frame.round + cursor
        child.neighbours &= piles & ~(1 << cursor)
        child.neighbours |= _neighbour_at(search, piles, cursor)
        child.open_left = without_alike(board, cards, child.open_left, frame.lead)
        mate = lowest_bit(frame.pair)
        child.open_left = without_alike(board, cards, child.open_left, mate)


@inline
def _set_root(search: Search, deck: Decks, start: State, aim: int) -> bool:
    """False if the grids rule the aim out."""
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
        grid = narrowed(search.matching, grids, couple, grids[couple], aim)
        if grid == HOPELESS:
            return False
        grids[couple] = grid
    return True


@inline
def _cards_counted(search: Search, start: State, left: int) -> int:
    """With no redeal to come, a king that began in the waste stays while a card on it does."""
    board = search.board
    count = count_bits(left & board.counted)
    if start.cursor and not start.redeals:
        waste = waste_of(board, start) & board.counted
        if waste & left:
            count += count_bits(waste & search.cards.of_rank[KING] & only_highest(waste & left) - 1)
    return count


@inline
def find_line(search: Search, deck: Decks, start: State, query: KernelQuery, target: int) -> int:
    """The number of frames whose pairs score `target` or less; or else FAILED or STOPPED."""
    board, frames, counters = search.board, search.frames, search.counters[0]
    aim, last_round = max(target, 0), (start.redeals + min(target, 0)) * PASS
    if not _set_root(search, deck, start, aim):
        return FAILED
    depth = 0
    while True:
        frame = frames[depth]
        if _cards_counted(search, start, frame.left) <= aim:
            return depth
        if _has_failed(search, frame.left, frame.time) or (
            search.uses_open_stock
            and not may_reach(
                board,
                search.cards,
                search.open_stock,
                counters,
                query,
                frame.open_left,
                frame.uncovered,
                aim,
            )
        ):
            depth -= 1
        elif must_stop(query, counters.nodes):
            return STOPPED
        else:
            counters.nodes += 1
            _list_leads(search, frame, last_round)
        while depth >= 0:
            frame = frames[depth]
            frame.pair = _next_pair(search, frame)
            if not frame.pair:
                _note_failure(search, frame.left, frame.time)
                depth -= 1
            elif _try_pair(search, depth, aim):
                break
        if depth < 0:
            return FAILED
        depth += 1
        _make_pair(search, frame, frames[depth])
