"""Timing the search."""
