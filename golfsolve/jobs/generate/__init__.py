"""Generating a bank of deals."""
