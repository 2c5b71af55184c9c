"""The ring walk is a depth-first search for games with wrap and no stock."""
