"""The sweep is dynamic programming over all tableaux, with one deal in each SIMD lane."""
