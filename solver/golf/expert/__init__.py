"""The Golf family's part of the expert, which plays by the odds and sees no hidden card.

`calculation` works chances out by `expectimax` or by backward `induction`. Where neither can cope,
the planner's `rollouts` estimate them.
"""
