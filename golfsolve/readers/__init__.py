"""Deals and positions from users' files."""
