"""Verifying and proving a bank."""
