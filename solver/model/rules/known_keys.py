"""Code that plays by the rules lists the keys that it knows, so that a new key is never ignored."""

from dataclasses import MISSING, fields
from functools import cache

from golfsolve.solver.model.errors import InputError
from golfsolve.solver.model.rules.layout import LABEL_KEYS, Slot
from golfsolve.solver.model.rules.rule_set import Rules

BESIDE_THE_PLAY = ("variant", "order", "fixed", "points", *LABEL_KEYS)
"""Once the cards are dealt, these keys change no move and no score."""


@cache
def _defaults(part: type) -> list[tuple[str, object]]:
    return [(key.name, key.default) for key in fields(part) if key.default is not MISSING]


def unknown_keys(rules: Rules, *known: str) -> set[str]:
    """Return the optional keys that the rules or their slots set, apart from the `known` ones."""
    kind: type = type(rules)
    keys = {key for key, default in _defaults(kind) if getattr(rules, key) != default}
    keys |= {
        key
        for key, default in _defaults(Slot)
        if key not in BESIDE_THE_PLAY
        for slot in rules.slots
        if getattr(slot, key) != default
    }
    return keys.difference(known, BESIDE_THE_PLAY)


def require_known_keys(rules: Rules, who: str, *known: str) -> None:
    """Refuse rules that set an unknown key. `who` is the subject of the message."""
    if unknown := unknown_keys(rules, *known):
        raise InputError(f"{who} cannot follow the rule {', '.join(sorted(unknown))}")
