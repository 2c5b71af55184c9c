"""Numbers in a file may be deal numbers or cards. These functions tell the two apart."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from golfsolve.readers.entries import refusal
from golfsolve.readers.words.spellings import NUMBERED_RANKS, plain_word
from golfsolve.solver.model.cards import JOKER

NUMBER_NAMES = ("number", "deal number", "game number", "deal", "seed")
"""A column or a JSON key with one of these names holds deal numbers. The first leaves no doubt."""
HIGHEST_RANK_NUMBER = 14
"""Some games count the ace after the king."""
CARDS_AS_NUMBERS = (
    "these seem to be cards as numbers, whose order differs from game to game: "
    "write them like AS, TD or 10d, or as ranks from 1 to 13"
)

_AFTER_A_COUNT = re.compile(r"(cards?)? ?(left|remaining)?", re.IGNORECASE)


def is_number(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) < 100


def count_in(words: Sequence[str]) -> int | None:
    """Read words such as `12` or `12 cards left` as a count. Any others give None."""
    number = plain_word(words[0]) if words else ""
    is_count = is_number(number) and _AFTER_A_COUNT.fullmatch(" ".join(words[1:]))
    return int(number) if is_count else None


def is_like_a_number(word: str) -> bool:
    """Say whether a word is meant as a number, even a wrong one such as `-5` or `1.5`."""
    return bool(re.match(r"\W?\d", word))


def is_rising(words: Sequence[str]) -> bool:
    return all(map(is_number, words)) and all(int(a) < int(b) for a, b in pairwise(words))


def are_numbered_ranks(words: Sequence[str], deck: Sequence[str]) -> bool:
    """Say whether the words are exactly the deck's ranks, with 1 for an ace and 13 for a king."""
    if len(words) != len(deck) or not NUMBERED_RANKS.keys() >= set(words):
        return False
    ranks = Counter(card[0] for card in deck if card != JOKER)
    return Counter(NUMBERED_RANKS[word] for word in words) == ranks


def are_deal_numbers(where: str, words: Sequence[str], deck: Sequence[str]) -> bool:
    """Say whether a list that starts with these numbers names deals. If not, it gives ranks.

    A list that numbers every card of the deck is refused.
    """
    numbers = [int(word) for word in words[: len(deck) + 1] if is_number(word)]
    if is_rising(words) or not numbers:
        return True
    if are_numbered_ranks(words[: len(deck)], deck):
        return False
    if any(set(numbers).issuperset(range(first, first + len(deck))) for first in (0, 1)):
        raise refusal(where, CARDS_AS_NUMBERS)
    # No one lists the same few deals over and over: these are ranks, with a fault to be named.
    return len(numbers) < 2 * HIGHEST_RANK_NUMBER or max(numbers) > HIGHEST_RANK_NUMBER


def pysol_id(number: int) -> str:
    """Make an id of a PySolFC number, because a `Deal`'s number always means our own shuffle."""
    return f"pysolfc-{number}"
