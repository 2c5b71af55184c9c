"""Cards, rules, layouts, positions and shuffles. Nothing here imports Numba."""
