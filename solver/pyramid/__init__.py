"""The Pyramid family: remove a king, or two cards that add up to 13."""
