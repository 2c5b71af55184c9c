"""Many deals at once: an array with a row of 52 card codes for each deal."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.model.cards import DECK, RANKS, SUITS

Decks = NDArray[np.uint8]

_SPELLING = np.frombuffer(" ".join([*DECK, ""]).encode(), np.uint8).reshape(len(DECK), 3)
_RANK_CODE = np.zeros(256, np.uint8)
_RANK_CODE[list(RANKS.encode())] = range(13)
_SUIT_CODE = np.zeros(256, np.uint8)
_SUIT_CODE[list(SUITS.encode())] = range(0, 52, 13)


def to_decks(deals: Sequence[str]) -> Decks:
    """Rows for deals that are known to be whole decks in the output form."""
    letters = np.frombuffer(" ".join([*deals, ""]).encode(), np.uint8).reshape(-1, len(DECK), 3)
    return _RANK_CODE[letters[..., 0]] + _SUIT_CODE[letters[..., 1]]


def spell(rows: Decks, lengths: Sequence[int] | None = None) -> list[str]:
    """Each row as text: all of it, or its first `lengths[i]` cards."""
    text = _SPELLING.take(rows, axis=0).tobytes().decode()
    starts = range(0, len(text), 3 * len(DECK))
    if lengths is None:
        lengths = [len(DECK)] * len(rows)
    return [
        text[start : start + max(3 * length - 1, 0)]
        for start, length in zip(starts, lengths, strict=True)
    ]
