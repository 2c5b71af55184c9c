"""The ring walk finds or refutes a win without a draw in games with wrap, such as Black Hole.

Read `steps` and `arcs` first, for what a win must look like. Then `direction` has the layout as
seen from either end, and `walk` has the search.
"""
