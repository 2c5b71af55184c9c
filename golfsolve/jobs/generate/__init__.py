"""This package generates a bank of deals."""
