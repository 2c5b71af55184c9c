"""This module adapts the checker, which takes plain data, to golfsolve's values and errors."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from golfsolve.bank.bank_file import BankDeal
from golfsolve.bank.checker import Referee, RejectedError
from golfsolve.solver.model.deals.values import Deal
from golfsolve.solver.model.errors import CheckError, InputError, quoted
from golfsolve.solver.model.rules.rule_set import Rules, require_rules


@lru_cache(maxsize=4)
def referee_for(rules: Rules) -> Referee:
    return Referee(rules.to_json())


def whole_deck(rules: Rules, cards: str | Iterable[str]) -> str:
    """Return the cards as one string, or raise InputError if they are no deal of these rules."""
    deck = " ".join(_words(cards, "cards"))
    try:
        referee_for(rules).opening(deck)
    except RejectedError as error:
        raise InputError(str(error)) from None
    return deck


def replay(
    rules: Rules, cards: str | Iterable[str] | Deal | BankDeal, moves: str | Iterable[str]
) -> int:
    """Replay a player's moves with the independent checker, and return their score.

    `cards` is the deal, and `moves` are words as in a solution. `draw` is a draw, and may come
    last, as may `wild`. An illegal move raises CheckError, which names it and the rule that
    it breaks.
    """
    require_rules(rules)
    if isinstance(cards, Deal | BankDeal):
        cards = cards.cards
    deck, words = whole_deck(rules, cards), _words(moves, "moves")
    try:
        return referee_for(rules).score(deck, words)
    except RejectedError as error:
        raise CheckError(str(error)) from None


def _words(given: object, name: str) -> list[str]:
    if isinstance(given, str):
        return given.split()
    words: list[Any] = list(given) if isinstance(given, Iterable) else [given]
    for word in words:
        if not isinstance(word, str):
            raise InputError(f"`{name}` must be text or a list of words, and has {quoted(word)}")
    return words
