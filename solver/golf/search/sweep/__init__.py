"""The sweep is dynamic programming over all tableaux, with one deal in each SIMD lane.

It needs rules under which the player may draw at any time. Then fewer draws are never worse (stock
dominance), so one number says all that matters of a play from a tableau: the fewest draws with
which it can be made. That number is a byte. Every deal of a layout has the same tableaux and plays,
and no branch depends on the cards, so 64 deals go through side by side:

    a row    [ deal 63 | ... | deal 1 | deal 0 ]      64 bytes; 255 means never

Nothing is pruned, so every deal costs the same, and one deal alone costs as much as 64. That pays
where a layout has few tableaux which do not fill the flood's blocks, such as TriPeaks' 22,932.

    lattice       lists the tableaux and the plays between them, once for a layout
    recurrence    works out the fewest draws for each play
    method        puts deals in the lanes, and reads out their scores and lines
"""
