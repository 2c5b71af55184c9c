"""Backward induction: dynamic programming for the best blind play when the tableau is face up.

The player then knows which ranks the stock holds, and only their order is hidden. So just before a
draw, a state is a tableau and the multiset of ranks in the stock:

    before_draw(tableau, stock) = the mean, over the stock's cards, of
                                  on_top(tableau, that card, stock without it)
    on_top(tableau, top, stock) = the best of before_draw(tableau, stock), if a draw is allowed, and
                                  on_top(tableau without a card that fits, that card, stock)

`graph` lists the tableaux and the plays between them, and `stocks` gives each multiset a cell in a
row. `recurrence` works out a whole row for each tableau with SIMD, from the cleared tableau back to
the present one. Where that is too much work, `beam` first drops the tableaux that matter least.
"""
