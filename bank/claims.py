"""What a bank says that no replay can show: about its best scores, and about the deals it lacks."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from golfsolve.bank.bank_file import read_header
from golfsolve.bank.files import open_input
from golfsolve.bank.recipe import FromFile, FromNumbers
from golfsolve.bank.replay import referee_for
from golfsolve.solver.model.deals.pysol import FIRST_TWISTER_NUMBER, pysol_deal, pysol_game
from golfsolve.solver.model.deals.shuffles import Shuffle
from golfsolve.solver.model.errors import InputError, quoted
from golfsolve.solver.model.rules.rule_set import Rules


class Claim(NamedTuple):
    """What a bank says of one deal."""

    name: str
    deal: str | int
    """The cards of a deal that was kept, or the number of one that was left out."""
    lower_bound: int | None
    """No score is below this."""
    best_points: int | None


def cards_of(claim: Claim, rules: Rules, shuffle: str) -> str:
    """A number is dealt by the checker, so that a fault in the solver's shuffle would show."""
    if isinstance(claim.deal, str):
        return claim.deal
    if shuffle == Shuffle.PYSOLFC:
        return pysol_deal(pysol_game(rules), claim.deal)
    return referee_for(rules).deal(claim.deal)


class Claims:
    """Those of a bank that the checker has accepted. They are read as needed, and not held."""

    def __init__(self, path: str | PathLike[str]) -> None:
        if Path(path).exists() and not Path(path).is_file():
            raise InputError(f"cannot prove {path}: it is read again, so it must be a plain file")
        header = read_header(path)
        self._path, self._recipe = path, header.recipe
        self.rules, self.shuffle = header.rules, header.recipe.source.kind
        self.total = 0
        self._nulls: Counter[str] = Counter()
        self._kept_numbers: dict[bytes, int] = {}
        for left_out, deal, kept in self._stretches():
            self.total += len(left_out) + (kept is not None)
            self._nulls.update(k for k in ("best_score", "best_points") if deal.get(k, 0) is None)

    def at(self, places: Iterable[int]) -> Iterator[Claim]:
        """The claims at these rising places of the source's order, counted from 0."""
        wanted, first = iter(places), 0
        place = next(wanted, None)
        for left_out, _, kept in self._stretches():
            end = first + len(left_out) + (kept is not None)
            while place is not None and place < end:
                yield kept if kept and place == end - 1 else self._fails(left_out[place - first])
                place = next(wanted, None)
            first = end

    def is_repeat(self, claim: Claim) -> bool:
        """Whether a number was left out as it deals the cards of an earlier one that was kept."""
        if isinstance(claim.deal, str):
            return False
        if not self._kept_numbers:  # Only a tiny deck, or a wrong bank, ever comes here.
            self._kept_numbers = {_digest(d["cards"]): d["number"] for _, d, _ in self._stretches()}
        cards = cards_of(claim, self.rules, self.shuffle)
        return self._kept_numbers.get(_digest(cards), claim.deal) < claim.deal

    def was_dealt_otherwise(self, claim: Claim) -> bool:
        """Whether the first release may have left this number out for the cards that it gave it."""
        return (self.shuffle, claim.deal) == (Shuffle.PYSOLFC, FIRST_TWISTER_NUMBER)

    def not_claimed(self) -> Iterator[str]:
        if reason := self._why_none_left_out():
            yield f"the deals left out, as {reason}."
        for key, count in self._nulls.items():
            yield f"{key} where it is null, in {count:,} of the deals."
        if self._recipe.grader:
            yield "the grades."

    def _why_none_left_out(self) -> str | None:
        if isinstance(self._recipe.source, FromFile):
            return "the bank does not hold the file that they came from"
        if not isinstance(self._recipe.source, FromNumbers):
            return "they cannot be dealt without the key"
        if self._recipe.difficulty:
            return "a deal may be left out for its difficulty"
        return "a deal may be left out unsettled" if self._recipe.max_nodes else None

    def _fails(self, number: int) -> Claim:
        return Claim(f"deal {number}, which was left out", number, self._recipe.max_left + 1, None)

    def _stretches(self) -> Iterator[tuple[range, dict[str, Any], Claim | None]]:
        """For each deal line: the numbers left out before it, its fields, and its claim if any."""
        source = self._recipe.source
        is_whole = isinstance(source, FromNumbers) and not self._why_none_left_out()
        left_out, following = range(0), getattr(source, "start", 0)
        with open_input(self._path) as file:
            for line, deal in enumerate(map(json.loads, islice(file, 1, None)), 2):
                if is_whole:
                    left_out, following = range(following, deal["number"]), deal["number"] + 1
                points = deal["best_points"] if self.rules.points else None
                claim = Claim(_name(line, deal), deal["cards"], deal["best_score"], points)
                yield (
                    left_out,
                    deal,
                    None if claim.lower_bound is None and points is None else claim,
                )


def _name(line: int, deal: dict[str, Any]) -> str:
    label = deal.get("id") if deal.get("number") is None else deal["number"]
    return f"line {line}" if label is None else f"line {line}, deal {quoted(label)}"


def _digest(cards: str) -> bytes:
    return hashlib.blake2b(cards.encode(), digest_size=15).digest()
