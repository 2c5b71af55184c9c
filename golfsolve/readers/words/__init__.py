"""The first stage of reading turns bytes into text, and text into words and cards."""
