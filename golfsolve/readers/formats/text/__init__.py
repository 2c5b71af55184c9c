"""Plain text and CSV are read by `lines`, which classifies each line, and then by `boards`."""
