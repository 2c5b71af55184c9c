"""Cards as people spell them, and the words and names around them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from golfsolve.solver.model.cards import RANKS

HOW_TO_WRITE_CARDS = "cards are written like AS, TD or 10d"
GONE = "--"
GONE_MARKS = frozenset({GONE, "-", "\N{EN DASH}", "\N{EM DASH}"})
DECK_NAMES = ("cards", "deck")
"""What a column or a JSON key that holds a whole deck may be called."""
MOST_CARDS_IN_PROSE = 2
"""Words such as `as` and `3D` spell cards."""
MOST_WORDS_IN_PROSE = 40

_SUIT_SPELLINGS = {"C": "Cc♣♧", "D": "Dd♦♢", "H": "Hh♥♡", "S": "Ss♠♤"}
_RANK_SPELLINGS = {rank: [rank, rank.lower()] for rank in RANKS} | {"T": ["T", "t", "10"]}
SPELLINGS = {
    typed_rank + typed_suit: rank + suit
    for rank, typed_ranks in _RANK_SPELLINGS.items()
    for suit, typed_suits in _SUIT_SPELLINGS.items()
    for typed_rank in typed_ranks
    for typed_suit in typed_suits
}

# Phones put a variation selector after a suit symbol, and web pages leave zero-width marks.
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\u200e\u200f\u2060\ufeff"))
_WORD = re.compile(r"""[^\s,;|"'\u2018\u2019\u201c\u201d]+""")
_ONE_KEY_OFF = re.compile(r"(\d\d?|[atjqk])[a-z?]|([a-z]|1o)[cdhs]|\w*[♠-♧]\w*", re.IGNORECASE)


def card_of(word: str) -> str | None:
    """The card that a word spells, in the output form."""
    return SPELLINGS.get(word) or SPELLINGS.get(
        unicodedata.normalize("NFKC", word).translate(_INVISIBLE).removesuffix(".")
    )


def count_cards(words: Iterable[str]) -> int:
    return sum(1 for word in words if word in SPELLINGS or card_of(word))


def resembles_card(word: str) -> bool:
    """Whether a word stands for a card, even one that is gone or mistyped, such as `1X`."""
    return bool(card_of(word) or word in GONE_MARKS or _ONE_KEY_OFF.fullmatch(word))


def is_prose(words: Sequence[str]) -> bool:
    """Whether words are a title or a note, which no typos could make of a deck or a column."""
    return (
        len(words) <= MOST_WORDS_IN_PROSE
        and count_cards(words) <= MOST_CARDS_IN_PROSE
        and 2 * sum(map(resembles_card, words)) <= len(words)
    )


def split_words(text: str) -> list[str]:
    """The words between spaces, separators and quotes, also of a list printed in brackets."""
    text = text.strip()
    if text[:1] + text[-1:] in ("[]", "()"):
        text = text[1:-1]
    return _WORD.findall(text)


def plain_name(name: str) -> str:
    """A column's or a key's name, whatever its case and spacing."""
    return " ".join(name.replace("_", " ").lower().split())
