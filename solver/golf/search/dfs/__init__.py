"""The depth-first search, which takes every layout and rule set."""
