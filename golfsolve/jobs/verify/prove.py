"""Proving the other half: that no score can be bettered, and that the deals left out fail."""

import random
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice
from os import PathLike
from typing import Any

from golfsolve.bank.claims import Claim, Claims, cards_of
from golfsolve.bank.prover import Prover, TooLargeError
from golfsolve.bank.replay import referee_for
from golfsolve.solver.compiled.interrupt import raise_if_stopped
from golfsolve.solver.model.deals.positions import position_to_json
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.errors import CheckError, whole_number
from golfsolve.solver.model.progress import Progress, ProgressReport
from golfsolve.solver.model.rules.rule_set import Rules
from golfsolve.work.pools import pool_opener
from golfsolve.work.schedule import run_in_order

QUICK_BATCH = 64
"""Deals in a batch, where each takes milliseconds. Otherwise one may take many seconds."""

Outcome = bool | str
"""Whether a deal's claims are proven, or in words what refutes one."""


@dataclass(frozen=True)
class Proof:
    """What the prover made of a bank. A claim that it refutes raises CheckError instead."""

    proven: int
    """Deals, kept or left out, of which every claim is proven."""
    unproven: int
    """Deals that were too large for the prover."""
    not_claimed: tuple[str, ...]
    """What it did not try to prove, in words."""


def prove_answer(
    rules: Rules, position: Position, *, lower_bound: int | None, best_points: int | None
) -> bool:
    """Show that no score is below `lower_bound`, and that no line gains more than `best_points`.

    None is no claim. False if the search is too large; a refuted claim raises CheckError.
    """
    outcome = _examine(rules, position_to_json(rules, position), lower_bound, best_points)
    if isinstance(outcome, str):
        raise CheckError(outcome)
    return outcome


def prove_bank(
    path: str | PathLike[str],
    *,
    sample: int | None = None,
    jobs: int | None = None,
    progress: ProgressReport | None = None,
) -> Proof:
    """Prove the claims of a bank that the checker has accepted, or of `sample` deals at random."""
    open_pool = pool_opener(jobs)
    sample = None if sample is None else whole_number(sample, "`sample`", 1)
    bank = Claims(path)
    total = min(sample or bank.total, bank.total)
    places = range(bank.total)
    claims = bank.at(places if total == bank.total else sorted(random.sample(places, total)))
    batches = run_in_order(
        open_pool,
        partial(_examine_batch, bank.rules, bank.shuffle),
        lambda size: list(islice(claims, size)),
        QUICK_BATCH if _prover_for(bank.rules).is_quick else 1,
    )
    counts: Counter[bool] = Counter()
    with closing(batches):
        for batch, outcomes in batches:
            for claim, outcome in zip(batch, outcomes, strict=True):
                if isinstance(outcome, str) and bank.was_dealt_otherwise(claim):
                    outcome = False
                if isinstance(outcome, str) and not bank.is_repeat(claim):
                    raise CheckError(f"{path}: {claim.name}: {outcome}")
                counts[outcome is not False] += 1
            if progress:
                progress(Progress(counts.total(), total, counts.total(), total))
    passed_over = bank.total - total
    outside = [f"the deals outside the sample, {passed_over:,} in all."] if passed_over else []
    return Proof(counts[True], counts[False], (*outside, *bank.not_claimed()))


def _examine_batch(rules: Rules, shuffle: str, claims: list[Claim]) -> list[Outcome]:
    opening = referee_for(rules).opening
    return [
        _examine(
            rules, opening(cards_of(claim, rules, shuffle)), claim.lower_bound, claim.best_points
        )
        for claim in claims
    ]


def _examine(
    rules: Rules, position: dict[str, Any], lower_bound: int | None, points: int | None
) -> Outcome:
    prover = _prover_for(rules)
    try:
        if (
            lower_bound is not None
            and (score := prover.best_score(position, lower_bound)) is not None
        ):
            return (
                f"no score should be below {lower_bound}, but the prover found a game with {score}"
            )
        if points is not None and (most := prover.best_points(position)) != points:
            return f"the most points should be {points}, but the prover found that they are {most}"
    except TooLargeError:
        return False
    return True


@lru_cache(maxsize=1)
def _prover_for(rules: Rules) -> Prover:
    return Prover(rules.to_json(), raise_if_stopped)
