"""Estimating win rates."""
