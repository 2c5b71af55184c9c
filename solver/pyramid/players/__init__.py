"""Pyramid's blind players see no hidden card.

`games` is the way in from Python, and `series` is the kernel that plays. The `planner` values each
move from a `view`.
"""
