"""The last stage of reading fits each game's cards to the rules' layout."""
