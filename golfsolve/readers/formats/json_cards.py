"""JSON gives cards as text, as a list of words, or as objects with a rank and a suit."""

import json
from typing import Any

from golfsolve.readers.entries import refusal
from golfsolve.readers.words.spellings import GONE, NUMBERED_RANKS, plain_name, split_words
from golfsolve.solver.model.cards import JOKER, RANKS, UNSEEN
from golfsolve.solver.model.errors import quoted

RANK_KEYS = ("rank", "value")
CARD_KEYS = frozenset({*RANK_KEYS, "suit", "faceup", "face up", "facedown", "face down"})

_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king"
_RANKS = (
    dict(zip(_RANK_NAMES.split(), RANKS, strict=True))
    | {rank.lower(): rank for rank in RANKS}
    | NUMBERED_RANKS
    | {"14": "A", "joker": JOKER}
)
_SUITS = {
    spelling: name[0].upper()
    for name, symbols in {"club": "♣♧", "diamond": "♦♢", "heart": "♥♡", "spade": "♠♤"}.items()
    for spelling in (name, f"{name}s", name[0], *symbols)
}


def is_card_object(value: Any) -> bool:
    if not isinstance(value, dict):
        return False
    keys = set(map(plain_name, value))
    # A deal may have a "rank" of its own, such as its place in a league, but never a suit.
    return "suit" in keys or (keys <= CARD_KEYS and not keys.isdisjoint(RANK_KEYS))


def words_of(where: str, value: Any) -> list[str]:
    """Split a text or a list of cards. Any other value becomes a word that will be refused."""
    if isinstance(value, str):
        return split_words(value)
    return [_word(where, item) for item in (value if isinstance(value, list) else [value])]


def unknown_card_keys(value: Any) -> list[str]:
    """List the keys of the card objects in a pile, or in a list of piles, that have no effect."""
    if isinstance(value, list):
        inner = (item for item in value if isinstance(item, list | dict))
        return [key for item in inner for key in unknown_card_keys(item)]
    return [key for key in value if plain_name(key) not in CARD_KEYS] if _has_rank(value) else []


def _has_rank(value: Any) -> bool:
    return isinstance(value, dict) and any(plain_name(key) in RANK_KEYS for key in value)


def _word(where: str, item: Any) -> str:
    if isinstance(item, str):
        return item.strip()
    if item is None:
        return GONE
    return _card(where, item) if _has_rank(item) else json.dumps(item)


def _card(where: str, card: dict[str, Any]) -> str:
    fields = {plain_name(key): value for key, value in card.items() if value is not None}
    written = next((fields[key] for key in RANK_KEYS if key in fields), UNSEEN)
    if written in (UNSEEN, "?"):
        return UNSEEN
    rank = _RANKS.get(str(written).strip().lower())
    if rank is None:
        fault = "give its name, or a number from 1 for an ace to 13 for a king"
        raise refusal(where, f"{quoted(written)} is not a card's rank: {fault}")
    suit = fields.get("suit")
    # Games number their suits differently, and no rule depends on a suit.
    if rank == JOKER or not isinstance(suit, str):
        return rank
    if (letter := _SUITS.get(suit.strip(" \ufe0f").lower())) is None:
        raise refusal(where, f"{quoted(suit)} is not a suit")
    return rank + letter
