"""The players who see no hidden card."""
