"""The search, which knows every card."""
