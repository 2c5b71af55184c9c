"""Deals and positions, and the shuffles that make numbered deals."""
