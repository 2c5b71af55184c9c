"""Proving the other half: that no score can be bettered, and that the deals left out fail."""

import hashlib
import json
import os
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import islice
from typing import Any, NamedTuple

from golfsolve.bank.bank_file import read_header
from golfsolve.bank.checker import Referee
from golfsolve.bank.files import open_input
from golfsolve.bank.prover import Prover, TooLargeError
from golfsolve.solver.compiled.interrupt import raise_if_stopped
from golfsolve.solver.model.deals import Position
from golfsolve.solver.model.errors import CheckError, InputError, quoted, whole_number
from golfsolve.solver.model.positions import position_to_json
from golfsolve.solver.model.pysol import pysol_deal, pysol_game
from golfsolve.solver.model.rules import Rules
from golfsolve.work.pools import pool_opener
from golfsolve.work.schedule import Progress, ProgressReport, run_in_order

Data = dict[str, Any]
QUICK_BATCH = 32
"""Deals in a batch, where each takes milliseconds. Otherwise one may take many seconds."""


@dataclass(frozen=True)
class Proof:
    """What the prover made of a bank. A claim that it refutes raises CheckError instead."""

    proven: int
    """Deals, kept or left out, of which every claim is proven."""
    unproven: int
    """Deals that were too large for the prover."""
    not_claimed: tuple[str, ...]
    """What it did not try to prove, in sentences."""


class Claim(NamedTuple):
    """What a bank says of one deal."""

    name: str
    number: int | None
    cards: str | None
    """None for a deal that was left out."""
    floor: int | None
    best_points: int | None


def prove_answer(
    rules: Rules, position: Position, *, floor: int | None, best_points: int | None
) -> bool:
    """Show that no score is below `floor`, and that no line gains more than `best_points`.

    None is no claim. False if the search is too large; a refuted claim raises CheckError.
    """
    outcome = _examine(rules, position_to_json(rules, position), floor, best_points)
    if isinstance(outcome, str):
        raise CheckError(outcome)
    return outcome


@lru_cache(maxsize=1)
def _prover_for(rules: Rules) -> Prover:
    return Prover(rules.to_json(), raise_if_stopped)


def _examine(rules: Rules, position: Data, floor: int | None, points: int | None) -> bool | str:
    """Whether the claims are proven, or in words what refutes one."""
    prover = _prover_for(rules)
    try:
        if floor is not None and (score := prover.best_score(position, floor)) is not None:
            return f"the prover found a game that scores {score}, where none should beat {floor}"
        if points is not None and (most := prover.best_points(position)) != points:
            return f"the prover found that the most points are {most}, not {points}"
    except TooLargeError:
        return False
    return True


def prove_bank(
    path: str | os.PathLike[str],
    *,
    sample: int | None = None,
    jobs: int | None = None,
    progress: ProgressReport | None = None,
) -> Proof:
    """Prove the claims of a bank that the checker has accepted, or of `sample` deals at random."""
    open_pool = pool_opener(jobs)
    sample = None if sample is None else whole_number(sample, "`sample`", 1)
    bank = _Claims(path)
    total = bank.total if sample is None else min(sample, bank.total)
    is_whole = total == bank.total
    claims = bank.at(range(total) if is_whole else sorted(random.sample(range(bank.total), total)))
    largest = QUICK_BATCH if _prover_for(bank.rules).is_quick else 1

    def take(size: int) -> list[Claim]:
        return list(islice(claims, min(size, largest)))

    task = partial(_examine_batch, bank.rules, bank.recipe["source"]["kind"])
    counts: Counter[bool] = Counter()
    with closing(run_in_order(open_pool, task, take, largest)) as batches:
        for batch, outcomes in batches:
            for claim, outcome in zip(batch, outcomes, strict=True):
                if isinstance(outcome, str) and not bank.is_repeat(claim):
                    raise CheckError(f"{path}: {claim.name}: {outcome}")
                counts[outcome is not False] += 1
            if progress:
                progress(Progress(counts.total(), total, counts.total(), total))
    return Proof(counts[True], counts[False], tuple(bank.not_claimed(total)))


def _examine_batch(rules: Rules, source: str, claims: list[Claim]) -> list[bool | str]:
    referee = Referee(rules.to_json())
    openings = (referee.opening(_cards_of(claim, rules, source, referee)) for claim in claims)
    return [
        _examine(rules, opening, claim.floor, claim.best_points)
        for claim, opening in zip(claims, openings, strict=True)
    ]


def _cards_of(claim: Claim, rules: Rules, source: str, referee: Referee) -> str:
    if claim.cards is not None:
        return claim.cards
    assert claim.number is not None
    if source == "pysolfc":
        return pysol_deal(pysol_game(rules), claim.number)
    return referee.deal(claim.number)


class _Claims:
    """A bank's claims in the source's order, read from the file afresh for each question."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113
            raise InputError(
                f"cannot prove {path}: it is read more than once, so it must be a file"
            )
        self._path = path
        self.rules = read_header(path).rules
        self.recipe: Data = next(self._lines())["recipe"]
        self._nulls: Counter[str] = Counter()
        self.total = 0
        for left_out, deal, claim in self._stretches():
            self.total += len(left_out) + (claim is not None)
            self._nulls.update(k for k in ("best_score", "best_points") if deal.get(k, 0) is None)

    def _lines(self) -> Iterator[Data]:
        with open_input(self._path) as file:
            yield from map(json.loads, file)

    def _why_none_left_out(self) -> str | None:
        """Why a deal that is not in the bank need not fail `max_left`."""
        if self.recipe["source"]["kind"] == "file":
            return "the bank's source is a file, which it does not hold"
        if self.recipe["source"]["kind"] == "secret":
            return "they cannot be dealt without the key"
        if self.recipe["difficulty"]:
            return "a deal may be left out for its difficulty"
        return "a deal may be left out unsettled" if "max_nodes" in self.recipe else None

    def _stretches(self) -> Iterator[tuple[range, Data, Claim | None]]:
        """Each kept deal, with the numbers left out before it, and its own claim if it has one."""
        following = None if self._why_none_left_out() else self.recipe["source"]["start"]
        for line, deal in enumerate(islice(self._lines(), 1, None), 2):
            left_out, number = range(0), deal.get("number")
            if following is not None:
                left_out, following = range(following, deal["number"]), deal["number"] + 1
            label = number if number is not None or "id" not in deal else quoted(deal["id"])
            name = f"line {line}" if label is None else f"line {line}, deal {label}"
            score, points = deal["best_score"], deal["best_points"] if self.rules.points else None
            claim = Claim(name, number, deal["cards"], score, points)
            yield left_out, deal, None if score is None and points is None else claim

    def at(self, places: Iterable[int]) -> Iterator[Claim]:
        """The claims at these rising places, counted from 0."""
        wanted, first = iter(places), 0
        place = next(wanted, None)
        for left_out, _, kept in self._stretches():
            end = first + len(left_out) + (kept is not None)
            while place is not None and place < end:
                if kept and place == end - 1:
                    yield kept
                else:
                    number = left_out[place - first]
                    floor = self.recipe["max_left"] + 1
                    yield Claim(f"deal {number} was left out", number, None, floor, None)
                place = next(wanted, None)
            first = end

    def is_repeat(self, claim: Claim) -> bool:
        """Whether a number was left out as it deals the cards of an earlier one that was kept."""
        if claim.cards is not None or claim.number is None:
            return False
        source = self.recipe["source"]["kind"]
        cards = _cards_of(claim, self.rules, source, Referee(self.rules.to_json()))
        return self._kept_numbers.get(_digest(cards), claim.number) < claim.number

    @cached_property
    def _kept_numbers(self) -> dict[bytes, int]:
        return {_digest(deal["cards"]): deal["number"] for _, deal, _ in self._stretches()}

    def not_claimed(self, examined: int) -> Iterator[str]:
        if examined < self.total:
            yield f"Nothing is claimed of the {self.total - examined:,} deals outside the sample."
        if reason := self._why_none_left_out():
            yield f"Nothing is claimed of the deals left out: {reason}."
        for key, count in self._nulls.items():
            yield f"Nothing is claimed of a null {key}, which {count:,} of the deals have."
        if self.recipe["grader"]:
            yield "Nothing is claimed of the grades."


def _digest(cards: str) -> bytes:
    return hashlib.blake2b(cards.encode(), digest_size=15).digest()
