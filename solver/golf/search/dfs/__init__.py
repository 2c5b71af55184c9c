"""These are the depth-first searches.

`forward` takes every layout and rule set, and `method` decides how long it runs and when it
restarts. `backward` looks for a win from its end, and the flood calls it on large layouts.
"""
