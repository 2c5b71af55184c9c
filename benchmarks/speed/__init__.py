"""These studies measure speed and memory."""
