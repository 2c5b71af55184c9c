"""This package times the search."""
