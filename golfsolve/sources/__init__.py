"""Where deals come from: numbers, a key or a file."""
