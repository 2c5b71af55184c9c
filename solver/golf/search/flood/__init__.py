"""The flood is a bidirectional breadth-first search over bitsets of tableaux."""
