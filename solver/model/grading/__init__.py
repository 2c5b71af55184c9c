"""The results of blind players, and the grades and intervals that follow from them."""
