"""Advising a player who cannot see every card."""
