"""In the last pass the waste is a stack, so a card in it can go only after all those above it.

Each of those needs a partner, and that partner must be uncovered first. So some cards are sure to
be gone by the time that a waste card comes to the top, and it cannot pair with them. Planning
calls such cards landmarks.

      waste, from the top     its possible partners     gone by the time that it has gone
              5H                    8C or 8D            all that covers both 8C and 8D
              2S                       JH               JH too, and all that covers JH
              9D                      none              everything: no card below 9D can go

The pairs that this rules out are struck from the grids, and the matching bound does the rest.
"""

from golfsolve.solver.compiled.bits import has_bit, highest_bit, lowest_bit, without_lowest
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.pyramid.moves import Board
from golfsolve.solver.pyramid.search.cards import Cards
from golfsolve.solver.pyramid.search.matching import HOPELESS, Grids, Matching, prune_grid

EVERY_CARD = -1


@inline
def strike_buried_pairs(
    board: Board,
    cards: Cards,
    matching: Matching,
    grids: Grids,
    left: int,
    waste: int,
    may_stay: int,
) -> bool:
    """Strike the pairs that the last pass's `waste` rules out. Return False if that is hopeless.

    A pair of cards that need not go keeps its bit, which also stands for leaving both for good.
    """
    # Two waste cards never pair, and nor does a face-down stock card before it joins them.
    out_of_reach = ~left | (waste if board.top_is_up else board.piles)
    while waste:
        place = highest_bit(waste)
        waste ^= 1 << place
        couple, mates = matching.couple[place], cards.partners[place]
        pairs, ruled_out, landmarks = grids[couple] & matching.pairs_of[place], 0, EVERY_CARD
        while mates:
            mate, mates = lowest_bit(mates), without_lowest(mates)
            pair = pairs & matching.pairs_of[mate]
            if has_bit(out_of_reach, mate):
                ruled_out |= pair
            elif pair:
                landmarks &= board.gone_with[mate]
        out_of_reach |= landmarks
        ruled_out &= matching.counted_pairs[couple]
        if ruled_out:
            grid = prune_grid(matching, grids, couple, grids[couple] ^ ruled_out, may_stay)
            if grid == HOPELESS:
                return False
            grids[couple] = grid
    return True
