"""Cards. A card is two letters, such as `TD`; a row of cards is a string with single spaces."""

RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)
JOKER = "JK"
CARDS = (*DECK, JOKER)
"""A card's place here is its code in arrays."""
UNSEEN = "??"
"""In a position, this stands for a card that the player cannot see."""

ACE, QUEEN, KING, JOKER_RANK = 0, 11, 12, 13
MOST_DECKS, MOST_JOKERS = 4, 8
MOST_CARDS = MOST_DECKS * len(DECK) + MOST_JOKERS


def rank_of(card: str) -> int:
    return JOKER_RANK if card == JOKER else RANKS.index(card[0])


def full_decks(decks: int, jokers: int) -> tuple[str, ...]:
    """Return the cards in their order before the shuffle."""
    return DECK * decks + (JOKER,) * jokers
