"""These are the depth-first searches.

`forward` takes every layout and rule set, and `method` decides how long it runs and when it
restarts. `backward` looks for a line from its end. In large layouts, `deepening` has the two take
turns, with `pauses` to keep their work, and the flood calls `backward` too.
"""
