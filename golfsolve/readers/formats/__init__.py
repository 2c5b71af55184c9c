"""The second stage of reading finds the games in a file's format."""
