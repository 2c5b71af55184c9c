"""This package solves deals and positions."""
