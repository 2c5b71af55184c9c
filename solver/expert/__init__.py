"""The expert sees what a player sees, forgets nothing, and makes the move with the best chance.

`evaluator` gives each move's chance, by the best method that the position allows: the solver where
nothing is hidden, then the family's calculation, and last the `race` of rollouts. `player` plays
whole deals with it. Nothing here reads a clock or a hidden card, so every machine plays alike.
"""
