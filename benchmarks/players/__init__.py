"""Studies of the blind players and their grades."""
