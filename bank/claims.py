"""This module lists a bank's claims: what it asserts that no replay can show.

A kept deal claims that its best score and its best points cannot be bettered, and in a fair bank
that its `fair_solution` is the expert's game. Under some recipes, each deal number that is missing
claims that it fails a filter: `max_left`, `min_left`, or the expert's game.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from golfsolve.bank.bank_file import read_header
from golfsolve.bank.checker import cards_digest
from golfsolve.bank.files import open_input
from golfsolve.bank.recipe import FromFile, FromNumbers
from golfsolve.bank.replay import referee_for
from golfsolve.solver.model.deals.numbering import Shuffle
from golfsolve.solver.model.deals.pysol import FIRST_TWISTER_NUMBER, pysol_deal, pysol_game
from golfsolve.solver.model.errors import InputError, quoted
from golfsolve.solver.model.rules.rule_set import Rules


class Claim(NamedTuple):
    """A claim is what a bank asserts about one deal."""

    name: str
    deal: str | int
    """This is the cards of a deal that was kept, or the number of one that was left out."""
    lower_bound: int | None
    """No score is below this. Here and in `best_points`, None claims nothing."""
    best_points: int | None = None
    min_left: int | None = None
    """A deal that was left out may instead have a score below this."""
    expert: int | None = None
    """This version of the expert played `fair_solution`, or may have lost a deal left out."""
    fair_solution: str | None = None


def cards_of(claim: Claim, rules: Rules, shuffle: str) -> str:
    """Return a claim's cards. The checker deals a number, to expose a fault in our shuffle."""
    if isinstance(claim.deal, str):
        return claim.deal
    if shuffle == Shuffle.PYSOLFC:
        return pysol_deal(pysol_game(rules), claim.deal)
    return referee_for(rules).deal(claim.deal)


class Claims:
    """These are the claims of a bank that the checker has accepted. They are read on demand."""

    def __init__(self, path: str | PathLike[str]) -> None:
        if Path(path).exists() and not Path(path).is_file():
            raise InputError(f"cannot prove {path}: it is read again, so it must be a plain file")
        header = read_header(path)
        self._path, self._recipe = path, header.recipe
        self.rules, self.shuffle = header.rules, header.recipe.source.kind
        self.total, self.is_fair = 0, header.recipe.expert is not None
        self._nulls: Counter[str] = Counter()
        self._kept_numbers: dict[bytes, int] = {}
        for left_out, deal, kept in self._lines():
            self.total += len(left_out) + (kept is not None)
            self._nulls.update(k for k in ("best_score", "best_points") if deal.get(k, 0) is None)

    def at(self, indices: Iterable[int]) -> Iterator[Claim]:
        """Yield the claims at these rising indices, which count from 0 in the source's order."""
        wanted, first = iter(indices), 0
        index = next(wanted, None)
        for left_out, _, kept in self._lines():
            end = first + len(left_out) + (kept is not None)
            while index is not None and index < end:
                if kept and index == end - 1:
                    yield kept
                else:  # The expert that won a deal is the one that lost those just before it.
                    yield self._failing(left_out[index - first], kept.expert if kept else None)
                index = next(wanted, None)
            first = end

    def is_repeat(self, claim: Claim) -> bool:
        """Tell whether a number that was left out deals the same cards as an earlier, kept one."""
        if isinstance(claim.deal, str):
            return False
        if not self._kept_numbers:  # Only a tiny deck, or a wrong bank, ever comes here.
            deals = (deal for _, deal, _ in self._lines())
            self._kept_numbers = {cards_digest(deal["cards"]): deal["number"] for deal in deals}
        cards = cards_of(claim, self.rules, self.shuffle)
        return self._kept_numbers.get(cards_digest(cards), claim.deal) < claim.deal

    def was_misdealt(self, claim: Claim) -> bool:
        """Tell whether this is the one deal to which the first release gave the wrong cards.

        A bank of that release may lack it for those cards' sake, so a refutation shows no fault.
        """
        return (self.shuffle, claim.deal) == (Shuffle.PYSOLFC, FIRST_TWISTER_NUMBER)

    def not_claimed(self) -> Iterator[str]:
        """Yield, in words, each thing about which the bank makes no claim that can be proven."""
        if reason := self._why_gaps_claim_nothing():
            yield f"the deals left out, as {reason}."
        for key, count in self._nulls.items():
            yield f"{key} where it is null, in {count:,} of the deals."
        if self._recipe.grader:
            yield "the grades."

    def _why_gaps_claim_nothing(self) -> str | None:
        """Say why the bank claims nothing about the deals that it lacks, or None if it does."""
        if isinstance(self._recipe.source, FromFile):
            return "the bank does not hold the file that they came from"
        if not isinstance(self._recipe.source, FromNumbers):
            return "they cannot be dealt without the key"
        if self._recipe.difficulty:
            return "a deal may be left out for its difficulty"
        return "a deal may be left out unsettled" if self._recipe.max_nodes else None

    def _failing(self, number: int, expert: int | None) -> Claim:
        name, recipe = f"deal {number}, which was left out", self._recipe
        return Claim(name, number, recipe.cutoff + 1, min_left=recipe.min_left, expert=expert)

    def _kept(self, line: int, deal: dict[str, Any]) -> Claim | None:
        recipe = self._recipe
        lower_bound = recipe.min_left if deal["best_score"] is None else deal["best_score"]
        points = deal["best_points"] if self.rules.points else None
        claim = Claim(_name(line, deal), deal["cards"], lower_bound, points)
        if recipe.expert:
            expert = recipe.for_first(line - 1).expert
            return claim._replace(expert=expert, fair_solution=deal["fair_solution"])
        return None if lower_bound is None and points is None else claim

    def _lines(self) -> Iterator[tuple[range, dict[str, Any], Claim | None]]:
        """Yield for each deal line the numbers left out before it, its fields and any claim."""
        source = self._recipe.source
        claims_gaps = isinstance(source, FromNumbers) and not self._why_gaps_claim_nothing()
        left_out, next_number = range(0), getattr(source, "start", 0)
        with open_input(self._path) as file:
            for line, deal in enumerate(map(json.loads, islice(file, 1, None)), 2):
                if claims_gaps:
                    left_out, next_number = range(next_number, deal["number"]), deal["number"] + 1
                yield left_out, deal, self._kept(line, deal)


def _name(line: int, deal: dict[str, Any]) -> str:
    label = deal.get("id") if deal.get("number") is None else deal["number"]
    return f"line {line}" if label is None else f"line {line}, deal {quoted(label)}"
