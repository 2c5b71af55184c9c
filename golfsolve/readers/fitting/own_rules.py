"""A played game may state its own rules. They stand in for the options, which they must fit."""

import json
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

from golfsolve.readers.entries import PlayedGame, refusal
from golfsolve.solver.model.errors import InputError, quoted
from golfsolve.solver.model.rules.rule_set import Rules, rules_of_play, short_name
from golfsolve.solver.model.rules.settings import rules_from_settings

EVERY_OPTION = ("file",)
"""A rule file leaves nothing open, and nor does a `Rules` that a Python program gives."""


def rules_of(game: PlayedGame, asked: Rules, options: Collection[str]) -> Rules:
    """Return the game's rules. `options` names the rule options that were given to get `asked`."""
    if game.rules is None:
        return asked
    try:
        if not isinstance(game.rules, dict):
            raise InputError(f"they must be an object, not {quoted(game.rules)}")
        own = _parsed(json.dumps(game.rules))
    except InputError as error:
        raise refusal(game.where, f"the game's rules: {error}") from None
    for option in options:
        if _settled_by(option, own) != _settled_by(option, asked):
            source = "the rules that were given" if option == "file" else f"`{option}`"
            fault = f"the game has its own rules ({short_name(own)}), which contradict {source}"
            raise refusal(game.where, fault)
    return own


@lru_cache(16)
def _parsed(text: str) -> Rules:
    return rules_from_settings(json.loads(text))


def _settled_by(option: str, rules: Rules) -> object:
    """Return the part of the rules that an option chooses. Names and ids never matter."""
    rules = rules_of_play(rules)
    if option == "file":
        return replace(rules, variant="any")
    if option == "variant":
        return rules.family, rules.slots, rules.waste, rules.deck
    return getattr(rules, option)
