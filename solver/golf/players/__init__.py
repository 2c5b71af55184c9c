"""Golf's blind players see no hidden card.

`games` is the way in from Python, and `series` is the kernel that plays. At each turn the casual
player or the planner lists its `plans` from a `view`, and one is chosen by softmax.
"""
