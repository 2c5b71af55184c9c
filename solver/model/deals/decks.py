"""Kernels take many deals at once, as an array with a row of card codes for each deal."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.model.cards import CARDS, rank_of

Decks = NDArray[np.uint8]

RANK_OF_CODE = np.array([rank_of(card) for card in CARDS], np.uint8)

_NAMES = np.array(CARDS, object)
_SPELLING = np.frombuffer(" ".join([*CARDS, ""]).encode(), np.uint8).reshape(len(CARDS), 3)
_CODE_OF_LETTERS = np.zeros((128, 128), np.uint8)
_CODE_OF_LETTERS[_SPELLING[:, 0], _SPELLING[:, 1]] = range(len(CARDS))


def to_decks(deals: Sequence[str]) -> Decks:
    """Encode one or more deals. Each must be a whole deck in the output form: none is checked."""
    text = " ".join([*deals, ""]).encode()
    letters = np.frombuffer(text, np.uint8).reshape(len(deals), -1, 3)
    return _CODE_OF_LETTERS[letters[..., 0], letters[..., 1]]


def spell(decks: Decks) -> list[str]:
    """Write each row as text."""
    text, width = _SPELLING.take(decks, axis=0).tobytes().decode(), 3 * decks.shape[1]
    return [text[start : start + width - 1] for start in range(0, len(text), width)]


def card_lists(rows: Decks) -> Iterator[list[str]]:
    """Yield each row's cards. The lists share their strings, which makes them quick to look up."""
    return map(np.ndarray.tolist, _NAMES.take(rows))
