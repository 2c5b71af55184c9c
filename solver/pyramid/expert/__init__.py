"""The Pyramid family's part of the expert, which plays by the odds and sees no hidden card.

`expectimax` works chances out when few cards are unseen. Before that, `rollouts` estimate them.
"""
