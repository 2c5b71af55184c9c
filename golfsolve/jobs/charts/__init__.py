"""Charts, which need the `plot` extra."""
