"""This package draws charts, and needs the `plot` extra."""
