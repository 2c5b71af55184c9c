"""What the engine asks of a method of search."""

from dataclasses import fields
from typing import Protocol

from golfsolve.solver.compiled.kernel_query import KernelQuery
from golfsolve.solver.golf.search.blocks import chains_of
from golfsolve.solver.golf.search.prunes import Tuning
from golfsolve.solver.golf.search.transpositions import Table
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.findings import Findings
from golfsolve.solver.model.rules.rule_set import Rules

BESIDE_THE_PLAY = ("variant", "order", "fixed", "points")
"""Once the cards are dealt, these keys change no move and no score."""


class Method(Protocol):
    """One way to search. It holds the working memory of one thread for one rule set."""

    @staticmethod
    def applies_to(rules: Rules, tuning: Tuning) -> bool:
        """Whether its argument holds for these rules. It starts by asking `uses_only`."""

    def __init__(self, rules: Rules, tuning: Tuning, table: Table) -> None: ...

    def narrow(self, decks: Decks, query: KernelQuery, found: Findings) -> None:
        """Raise the floors and better the lines of the deals that are still open."""


def is_large(rules: Rules, tuning: Tuning) -> bool:
    return chains_of(rules).most_blocks > tuning.few_blocks


def uses_only(rules: Rules, *keys: str) -> bool:
    """Whether every other key has its default. So a method declines a rule that is new to it."""
    known = (*keys, *BESIDE_THE_PLAY)
    return all(
        key.name in known or getattr(rules, key.name) == key.default for key in fields(rules)
    )
