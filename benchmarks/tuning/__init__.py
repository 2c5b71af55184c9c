"""These programs fit the planners' weights."""
