"""These studies measure the blind players, their grades and the advice."""
