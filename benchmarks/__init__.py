"""The longer studies behind the figures in docs/methods/. Each module runs as a script."""
