"""What the engine asks of a method of search."""

from typing import Protocol

from golfsolve.solver.compiled.hash_table import HashTable
from golfsolve.solver.compiled.kernel_query import KernelQuery
from golfsolve.solver.golf.search.blocks import chains_of
from golfsolve.solver.golf.search.prunes import Tuning
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.findings import Findings
from golfsolve.solver.model.rules.known_keys import unknown_keys
from golfsolve.solver.model.rules.rule_set import Rules

PLAIN_KEYS = ("level", "draw", "waste", "stock", "slots")
"""Every method knows these keys. The engine has turned each lock into a covering."""


class Method(Protocol):
    """A method is one way to search. It holds the working memory of one thread for one rule set."""

    @staticmethod
    def applies_to(rules: Rules, tuning: Tuning) -> bool:
        """Return whether the method is sound and of use for these rules. Ask `uses_only` first."""

    def __init__(self, rules: Rules, tuning: Tuning, table: HashTable) -> None:
        """All methods share `table`, so none may expect its entries to outlast a call."""

    def tighten(self, decks: Decks, query: KernelQuery, found: Findings) -> None:
        """Raise the lower bounds, and lower the upper bounds, of the deals that are still open.

        A new upper bound comes with a line that scores it. A deal may be left open. What is found
        must depend only on the rules, the query and that one deal.
        """


def is_large(rules: Rules, tuning: Tuning) -> bool:
    return chains_of(rules).most_blocks > tuning.few_blocks


def uses_only(rules: Rules, *keys: str) -> bool:
    """Return whether every other key has its default, so that a method declines a new rule."""
    return not unknown_keys(rules, *keys)
