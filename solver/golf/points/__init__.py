"""This package finds the most points that a deal of the Golf family can yield.

`best` is the entry, and `branch_and_bound` the search. Its upper bounds come from two relaxations,
`run_bound` and `count_bound`, and from `memo`, its transposition table. Where a node limit ends it,
`beam` looks for a better line.
"""
