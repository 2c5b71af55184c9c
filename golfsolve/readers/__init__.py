"""The readers turn users' files into deals and positions.

`reader` tells a file's format from its content, and passes it through three stages:

1. `words` turns bytes into lines, and knows how cards and numbers are spelled.
2. `formats` finds the games in text, CSV, JSON or a bank, and gives one of `entries` for each.
3. `fitting` puts an entry's cards in the layout's slots and piles, or refuses it.

The last two stages share `entries` and `rule_facts`, and neither imports the other.
"""
