"""This module finds a day's deal: the first of that day's secret deals that meets its recipe.

Each day has its own stretch of the key's deals. So its deal does not depend on any other day's, or
on when it is dealt, and it costs as little in the tenth year as in the first.
"""

import hashlib
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from golfsolve.bank.bank_file import BankDeal
from golfsolve.bank.recipe import Recipe
from golfsolve.jobs.generate.filters import Filters
from golfsolve.jobs.site.site_file import GameSettings
from golfsolve.solver.model.errors import GolfsolveError
from golfsolve.sources.secret import SecretSource
from golfsolve.work.batches import SourceOffset
from golfsolve.work.local.pool import run_alone

BATCH = 16
MOST_TRIED = 10_000
"""A band that one deal in 500 meets then fails on about one day in 500 million."""
MOST_FINISHED = 200
"""Only this many deals go on to the costly filters, such as the expert's game."""


class Dealer:
    def __init__(self, key: Path, used_cards: Iterable[str]) -> None:
        self._key, self._used = key, set(used_cards)

    def deal(self, game: GameSettings, occasion: str, recipe: Recipe) -> BankDeal:
        """Return an unused deal. `occasion`, such as a date, chooses the stretch of deals."""
        source, filters = SecretSource(game.rules, self._key), Filters(game.rules, recipe)
        digest = hashlib.sha256(f"{game.id.lower()} {occasion}".encode()).digest()
        source.skip_to(SourceOffset(int.from_bytes(digest[:8]) // 2))
        deal = run_alone(lambda: self._first_passing(source, filters))
        if deal is None:
            kind = "fair" if recipe.expert else "winnable" if recipe.cutoff <= 0 else "suitable"
            band = f" of difficulty {recipe.difficulty}" if recipe.difficulty else ""
            advice = "widen that entry of week" if band else "these rules allow too few"
            raise GolfsolveError(
                f"game {game.id!r}: gave up on finding a new {kind} deal{band} for {occasion}, "
                f"so the page is as it was: {advice}"
            )
        self._used.add(deal.cards)
        return deal

    def _first_passing(self, source: SecretSource, filters: Filters) -> BankDeal | None:
        for index, deal in islice(self._screened(source, filters), MOST_FINISHED):
            if passed := filters.finish({index: deal}).passed:
                return passed[index]
        return None

    def _screened(self, source: SecretSource, filters: Filters) -> Iterator[tuple[int, BankDeal]]:
        for _ in range(MOST_TRIED // BATCH):
            for index, deal in filters.screen(source.take(BATCH)).passed.items():
                if deal.cards not in self._used:
                    yield index, deal
