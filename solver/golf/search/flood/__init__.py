"""The flood is a bidirectional breadth-first search over bitsets of tableaux.

It needs rules under which the player may draw at any time. Then whoever reaches a tableau with
fewer draws can simply draw on (stock dominance), so all that matters of a tableau is the fewest
draws that reach it. The search therefore has one layer for each number of draws, not of moves:

    layer n = layer n-1, and all that a run of plays reaches from it with draw n on the waste

A run is a series of plays with no draw between them.

The first layer that holds the cleared tableau gives the best score. If none does, the tableau with
the fewest cards gives it. A layer is a sorted list of blocks, each a bitset of up to 256 tableaux
(`blocks`), so one SIMD instruction makes a play in all of them.

    method          runs beam searches for an upper bound, and then the exhaustive search
    deals           is the kernel: it searches each deal, and traces its line back
    search          is the loop over the layers
    layers          builds one layer, which `history` stores
    visit, queues   make all the `plays` of one block, and hand the results to later blocks
    block_bound, bidirectional, beam    drop tableaux between one layer and the next
    column_order    chooses the columns that lie inside the bitset

A worked example, with no tableau dropped. The waste is a 4, and the stock is 8, K, 2.

    chain     c    a    b    outer
              9
              6    5    Q    7        <- uncovered

With a, b and c cards gone from the inner chains, a tableau is bit a + 2b + 4c of its block. One
block has the 7 still there, and the other has it gone. Bit 0 is on the right.

    layer  waste    7 there         7 gone
    0      4        0000 0010 0011  0000 0010 0000
    1      8        0010 0010 0011  0010 0011 0011
    2      K        1010 1010 1111  1010 1111 1111

Layer 0 starts from bit 0, the full tableau. Playing the 5 shifts it by 1, and the 6 by 4 more, to
bit 5. The 7 then hands bit 5 to the other block. In layer 1, the 9 goes on the 8 (bit 5 to 9), or
the run 7, 6, 5 starts. In layer 2, the Q goes on the K in every tableau at once: a shift by 2.
That sets bit 11 with the 7 gone, which is the cleared tableau. One card is undrawn, so the best
score is -1.
"""
