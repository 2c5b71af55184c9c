"""People spell cards in many ways. This module splits text into words, and normalises them.

A word becomes a *token*: a card (`TD`), a rank alone (`T`), `??` (unseen) or `--` (gone).
"""

import re
import unicodedata
from collections.abc import Sequence
from itertools import filterfalse

from golfsolve.solver.model.cards import JOKER, RANKS, UNSEEN

HOW_TO_WRITE_CARDS = "cards are written like AS, TD or 10d"
GONE = "--"
GONE_WORDS = frozenset({GONE, "-", "\N{EN DASH}", "\N{EM DASH}"})
HOW_TO_WRITE_UNSEEN = f"write {UNSEEN} for a card that cannot be seen"
NO_SUIT = "X"
NUMBERED_RANKS = {str(number): rank for number, rank in enumerate(RANKS, 1)}
DECK_NAMES = ("cards", "deck")
"""A column or a JSON key with one of these names holds a whole deck."""
OUR_FIELD = "best score"
"""A column or a JSON key of this name, beside the cards, marks one of golfsolve's own outputs."""
MOST_CARDS_IN_PROSE = 2
"""A title may hold a few cards by accident, because words such as `as` and `3D` spell them."""
MOST_WORDS_IN_PROSE = 40

_SUITS = {
    typed: suit
    for suit, spellings in {"C": "Cc♣♧", "D": "Dd♦♢", "H": "Hh♥♡", "S": "Ss♠♤"}.items()
    for typed in spellings
}
_RANKS = {typed: rank for rank in RANKS for typed in (rank, rank.lower())} | {"10": "T", "0": "T"}
_RANK_FIRST = {r + s: _RANKS[r] + _SUITS[s] for r in _RANKS for s in _SUITS} | {UNSEEN: UNSEEN}
_SUIT_FIRST = {s + r: _RANKS[r] + _SUITS[s] for r in _RANKS for s in _SUITS} | {"?": UNSEEN}
_WITHOUT_SUITS = (
    # Only a whole deck shows that 1, 11, 12 and 13 are ranks, so they stay as they are for now.
    {number: number for number in NUMBERED_RANKS}
    | {r + s: _RANKS[r] + NO_SUIT for r in _RANKS for s in "Xx?"}
    | _RANKS
    | {"?": UNSEEN}
)
_JOKERS = {
    case(word): JOKER
    for word in (JOKER, "JO", "JKR", "JOKER", "JOKER1", "JOKER2", "WILD", "🃏")
    for case in (str.upper, str.lower, str.title)
}

# Phones put a variation selector after a suit symbol, and web pages leave zero-width characters.
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\u200e\u200f\u2060\ufeff"))
_WORD = re.compile(r"""[^\s,;|"'\u2018\u2019\u201c\u201d]+""")
_MISTYPED_CARD = re.compile(r"(\d\d?|[atjqk])[a-z?]|([a-z]|1o)[cdhs]|\w*[♠-♧]\w*", re.IGNORECASE)
_COMMENT = re.compile(r'\s*"?#(?!\d+\b|[^\s,;]*[,;\t])')  # `#7` and `#a;` are ids.
_STAND_IN = re.compile(r"[xX*#_.]+|0+|\?{3,}|\[\]|hidden|down", re.IGNORECASE)
_PACKED_RANK = re.compile(r"10|[2-9ATJQK]")
_PACKED_RANKS = re.compile(rf"(?:{_PACKED_RANK.pattern})+")
_RULED_LINE = re.compile(r"\W*")
_REAL_WORD = re.compile(r"[^\W\d]{3}")


class Spelling:
    """A spelling maps the words of one way to write cards to their tokens."""

    def __init__(self, tokens: dict[str, str]) -> None:
        self.tokens = tokens

    def token_of(self, word: str) -> str | None:
        return self.tokens.get(word) or self.tokens.get(plain_word(word))

    def count_cards(self, words: Sequence[str]) -> int:
        others = filterfalse(self.tokens.__contains__, words)
        return len(words) - sum(self.token_of(word) is None for word in others)

    def resembles_card(self, word: str) -> bool:
        """Say whether a word stands for a card, even one that is gone or mistyped (`1X`)."""
        return bool(self.token_of(word) or word in GONE_WORDS or _MISTYPED_CARD.fullmatch(word))

    def is_prose(self, words: Sequence[str]) -> bool:
        """Say whether words are so unlike cards that they must be a title or a note."""
        return (
            len(words) <= MOST_WORDS_IN_PROSE
            and self.count_cards(words) <= MOST_CARDS_IN_PROSE
            and 2 * sum(map(self.resembles_card, words)) <= len(words)
        )


class Spellings:
    """The usual spelling is rank and then suit. A *loose* one has the suit first, or no suit.

    Loose cards, such as `H2` and `7`, may also be ids or titles, so they need more evidence.
    """

    def __init__(self, has_jokers: bool) -> None:
        usual = _RANK_FIRST | (_JOKERS if has_jokers else {})
        self.usual = Spelling(usual)
        self.any = Spelling(usual | _SUIT_FIRST | _WITHOUT_SUITS | _JOKERS)
        self._loose = [Spelling(usual | tokens) for tokens in (_SUIT_FIRST, _WITHOUT_SUITS)]

    def of(self, words: Sequence[str]) -> Spelling:
        """Choose the usual spelling, unless most of the words are cards in a loose one."""
        if 2 * (self.usual.count_cards(words) - words.count(UNSEEN)) > len(words):
            return self.usual
        spelled = visible_cards(words)
        usual = self.usual.count_cards(spelled)
        for spelling in self._loose:
            cards = spelling.count_cards(spelled)
            if 3 * cards > 2 * len(spelled) and cards >= 2 * usual:
                return spelling
        return self.usual

    def count_cards(self, text: str) -> int:
        words = split_words(text)
        return self.of(words).count_cards(words)


def plain_word(word: str) -> str:
    """Undo what keyboards and web pages do to a word, such as full-width letters."""
    # A superscript or a circled digit is a footnote's mark, and no part of a card or a count.
    if not word.isascii() and "No" not in map(unicodedata.category, word):
        word = unicodedata.normalize("NFKC", word).translate(_INVISIBLE)
    return word.removesuffix(".")


def may_mean_unseen(word: str) -> bool:
    """Say whether people write this word for a hidden card, as they do `X` and `0`."""
    return bool(_STAND_IN.fullmatch(word))


def unpacked_ranks(words: Sequence[str]) -> list[str]:
    """Split words such as `TQ935` into their ranks. Any other word makes the result empty."""
    if not all(_PACKED_RANKS.fullmatch(word) and word != JOKER for word in map(str.upper, words)):
        return []
    return _PACKED_RANK.findall(" ".join(words).upper())


def split_words(text: str) -> list[str]:
    """Split text at spaces, separators and quotes, and drop the brackets of a printed list."""
    return _WORD.findall(_unbracketed(text))


def _unbracketed(text: str) -> str:
    text = text.strip()
    return text[1:-1] if text[:1] + text[-1:] in ("[]", "()") else text


def visible_cards(words: Sequence[str]) -> list[str]:
    """Drop `??` and `--`, which are the same in every spelling."""
    return [word for word in words if word != UNSEEN and word not in GONE_WORDS]


def is_blank(line: str) -> bool:
    """Say whether a line has no words, or is a comment."""
    return not _WORD.search(_unbracketed(line)) or bool(_COMMENT.match(line))


def is_ruled(line: str) -> bool:
    """Say whether a line only separates others, as `-----` does."""
    return bool(_RULED_LINE.fullmatch(line)) and UNSEEN not in split_words(line)


def has_real_word(line: str) -> bool:
    return bool(_REAL_WORD.search(line))


def plain_name(name: str) -> str:
    """Normalise the case and the spacing of a column's or a key's name."""
    return " ".join(name.replace("_", " ").lower().split())
