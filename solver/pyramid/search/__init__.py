"""Pyramid's search finds the best score of a deal with every card known.

`engine` asks for one target score after another, and `depth_first` finds a line for each or refutes
it. `matching` and `open_stock` are the two relaxations that prune it, and `waste_stack` prunes its
last pass. `lines` turns the pairs that it made into a whole line.
"""
