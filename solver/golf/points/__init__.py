"""The most points that a deal of the Golf family can yield."""
