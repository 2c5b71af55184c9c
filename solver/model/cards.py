"""Cards. A card is two letters, such as `TD`; a row of cards is a string with single spaces."""

RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)
"""A card's place here is its code in arrays, so `code % 13` is its rank, with the ace at 0."""

ACE, QUEEN, KING = 0, 11, 12


def rank_of(card: str) -> int:
    return RANKS.index(card[0])
