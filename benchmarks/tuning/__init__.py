"""Programs that fit the planners' weights."""
