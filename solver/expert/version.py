"""The expert has a version, which fair banks and checkpoints record."""

EXPERT_VERSION = 1
"""This goes up with any change to a move of the expert's whole games."""
