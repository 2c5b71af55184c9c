"""Solving deals and positions."""
