"""The ring walk finds or refutes a win without a draw in games with wrap, such as Black Hole.

Read `conditions` first, for what a win must look like, and then `walk`, for the search.
"""
