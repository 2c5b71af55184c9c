"""The keys for the deck and how it is dealt: `decks`, `jokers`, `deck`, `order`, `fixed`."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any

from golfsolve.solver.model.cards import (
    CARDS,
    DECK,
    JOKER,
    MOST_CARDS,
    MOST_DECKS,
    MOST_JOKERS,
    full_decks,
)
from golfsolve.solver.model.errors import InputError, quoted, whole_number

Fixed = tuple[tuple[int, str], ...]


def card_named(word: object) -> str | None:
    card = word.upper().replace("10", "T") if isinstance(word, str) else None
    return card if card in CARDS else None


def deck_from(settings: Mapping[str, Any]) -> tuple[str, ...]:
    if "deck" not in settings:
        decks = whole_number(settings.get("decks", 1), "decks", 1, MOST_DECKS)
        return full_decks(decks, whole_number(settings.get("jokers", 0), "jokers", 0, MOST_JOKERS))
    if "decks" in settings or "jokers" in settings:
        raise InputError("give either deck, which lists every card, or decks and jokers")
    words = _words(settings["deck"], "deck", "cards")
    if not 1 <= len(words) <= MOST_CARDS:
        raise InputError(f"deck has {len(words)} cards, but it needs 1 to {MOST_CARDS}")
    return tuple(card_from(word, "deck") for word in words)


def deck_settings(deck: tuple[str, ...]) -> dict[str, Any]:
    """Return the fewest rule keys that give this deck."""
    jokers = deck.count(JOKER)
    decks = (len(deck) - jokers) // len(DECK)
    if not decks or jokers > MOST_JOKERS or deck != full_decks(decks, jokers):
        return {"deck": " ".join(deck)}
    return ({"decks": decks} if decks > 1 else {}) | ({"jokers": jokers} if jokers else {})


def order_from(setting: object, size: int) -> tuple[int, ...]:
    """Read the key `order`. The result is empty if the deck is dealt from first to last."""
    order = [place for word in _words(setting, "order", "places") for place in _places(word, size)]
    counts = Counter(order)
    faults = [f"{place} comes more than once" for place, count in counts.items() if count > 1][:1]
    faults += [f"{place} is missing" for place in range(size) if place not in counts][:1]
    if faults:
        raise InputError(
            f"order must list each place from 0 to {size - 1} once: {', and '.join(faults)}"
        )
    return () if order == sorted(order) else tuple(order)


def order_in_words(order: Sequence[int]) -> str:
    """Write an order as ranges, such as `0-27 51-28`."""
    spans: list[list[int]] = []
    for place in order:
        # No place comes twice, so a span cannot turn back.
        if spans and abs(place - spans[-1][-1]) == 1:
            spans[-1].append(place)
        else:
            spans.append([place])
    return " ".join(f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans)


def _places(word: object, size: int) -> range:
    if isinstance(word, Integral):
        ends: list[object] = [word]
    elif isinstance(word, str) and re.fullmatch(r"[0-9]{1,9}(-[0-9]{1,9})?", word):
        ends = [int(end) for end in word.split("-")]
    else:
        raise InputError(f"order has {quoted(word)}, which is no place, nor a range such as 51-28")
    first, last = (whole_number(ends[end], "a place in order", 0, size - 1) for end in (0, -1))
    return range(first, last + 1) if first <= last else range(first, last - 1, -1)


def fixed_from(setting: object, size: int, in_slots: Mapping[int, str]) -> Fixed:
    """Read the key `fixed`, and add the cards that the slots name themselves."""
    if not isinstance(setting, Mapping):
        raise InputError(f'fixed must be a table such as {{ 0 = "KC" }}, not {quoted(setting)}')
    fixed = {}
    for key, word in setting.items():
        written = int(key) if isinstance(key, str) and re.fullmatch(r"[0-9]{1,9}", key) else key
        place = whole_number(written, "a place in fixed", 0, size - 1)
        if place in fixed:
            raise InputError(f"fixed has place {place} twice")
        fixed[place] = card_from(word, "fixed")
    for place, card in in_slots.items():
        if fixed.setdefault(place, card) != card:
            raise InputError(f"slot {place} has the card {card}, where fixed puts {fixed[place]}")
    return tuple(sorted(fixed.items()))


def _words(setting: object, key: str, what: str) -> Sequence[object]:
    if isinstance(setting, str):
        return setting.replace(",", " ").split()
    if isinstance(setting, list | tuple | range):
        return setting
    raise InputError(f"{key} must be text or a list of {what}, not {quoted(setting)}")


def card_from(word: object, key: str) -> str:
    if card := card_named(word):
        return card
    raise InputError(f"{key} has {quoted(word)}, which is not a card such as TD or {JOKER}")
