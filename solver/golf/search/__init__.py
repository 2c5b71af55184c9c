"""The methods that settle a deal of the Golf family."""
