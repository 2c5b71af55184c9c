"""Reference players who cannot see the stock, and the grades that they give."""
