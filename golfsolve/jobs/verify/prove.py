"""This module runs the prover on the claims of a bank, or of one answer.

The checker shows that a score can be reached. The prover shows the other half: that no score can be
bettered, and that the deals left out fail a filter. What a fair bank claims of the expert is tested
in fair_games.py.
"""

import random
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice
from os import PathLike
from typing import Any

from golfsolve.bank.claims import Claim, Claims, cards_of
from golfsolve.bank.prover import Prover, TooLargeError, UnknownKeyError
from golfsolve.bank.replay import referee_for
from golfsolve.jobs.verify.fair_games import replay_expert
from golfsolve.solver.compiled.interrupt import raise_if_stopped
from golfsolve.solver.model.deals.positions import position_to_json
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.errors import CheckError, InputError, whole_number
from golfsolve.solver.model.progress import Progress, ProgressReport
from golfsolve.solver.model.rules.rule_set import Rules
from golfsolve.work.pools import pool_opener
from golfsolve.work.schedule import run_in_order

BITSET_BATCH = 64
"""A batch has this many deals if each takes milliseconds. A walk may take seconds, and goes alone.
"""

Outcome = bool | str
"""An outcome is True if a claim is proven, False if its search was too large, or the refutation."""


@dataclass(frozen=True)
class Proof:
    """This is what the prover made of a bank. A claim that it refutes raises CheckError instead."""

    proven: int
    """This counts the deals, kept or left out, of which every claim is proven."""
    unproven: int
    """This counts the deals that were too large, misdealt, or played by another expert version."""
    not_claimed: tuple[str, ...]
    """These phrases name what it did not try to prove."""


def prove_answer(
    rules: Rules, position: Position, *, lower_bound: int | None, best_points: int | None
) -> bool:
    """Show that no score is below `lower_bound`, and that no line gains more than `best_points`.

    None claims nothing. Return False if the search is too large. A refuted claim raises CheckError.
    """
    outcome = _test_claim(rules, position_to_json(rules, position), lower_bound, best_points)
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
    indices = range(bank.total)
    claims = bank.at(indices if total == bank.total else sorted(random.sample(indices, total)))
    batches = run_in_order(
        open_pool,
        partial(_test_claims, bank.rules, bank.shuffle),
        lambda size: list(islice(claims, size)),
        BITSET_BATCH if _prover_for(bank.rules).uses_only_bitsets and not bank.is_fair else 1,
    )
    counts: Counter[bool] = Counter()
    with closing(batches):
        for batch, outcomes in batches:
            for claim, outcome in zip(batch, outcomes, strict=True):
                if isinstance(outcome, str) and bank.was_misdealt(claim):
                    outcome = False
                if isinstance(outcome, str) and not bank.is_repeat(claim):
                    raise CheckError(f"{path}: {claim.name}: {outcome}")
                counts[outcome is not False] += 1  # A repeat was rightly left out, so it is proven.
            if progress:
                progress(Progress(counts.total(), total, counts.total(), total))
    unsampled = bank.total - total
    outside = [f"the deals outside the sample, {unsampled:,} in all."] if unsampled else []
    return Proof(counts[True], counts[False], (*outside, *bank.not_claimed()))


def _test_claims(rules: Rules, shuffle: str, claims: list[Claim]) -> list[Outcome]:
    outcomes = []
    for claim in claims:
        test = _test_kept if isinstance(claim.deal, str) else _test_left_out
        outcomes.append(test(rules, cards_of(claim, rules, shuffle), claim))
    return outcomes


def _test_kept(rules: Rules, cards: str, claim: Claim) -> Outcome:
    """Every part of the claim must hold."""
    position = referee_for(rules).opening(cards)
    outcomes = [_test_claim(rules, position, claim.lower_bound, claim.best_points)]
    if claim.expert:
        outcomes.append(replay_expert(rules, cards, claim))
    return next((each for each in outcomes if isinstance(each, str)), all(outcomes))


def _test_left_out(rules: Rules, cards: str, claim: Claim) -> Outcome:
    """One filter that the deal fails is reason enough, so it is refuted only if it passes all."""
    position = referee_for(rules).opening(cards)
    outcomes = [_test_claim(rules, position, claim.lower_bound, None)]
    if claim.min_left is not None and True not in outcomes:
        is_at_least = _test_claim(rules, position, claim.min_left, None)
        if is_at_least is not True:  # A game below `min_left` is the reason, if there is one.
            outcomes.append(isinstance(is_at_least, str))
    if claim.expert and True not in outcomes:
        outcomes.append(replay_expert(rules, cards, claim))
    return True in outcomes or (False not in outcomes and outcomes[-1])


def _test_claim(
    rules: Rules, position: dict[str, Any], lower_bound: int | None, points: int | None
) -> Outcome:
    prover = _prover_for(rules)
    try:
        best = None if lower_bound is None else prover.best_score(position, lower_bound)
        if best is not None:
            claimed = f"no score should be below {lower_bound}"
            return f"{claimed}, but the prover found a game with {best}"
        if points is not None and (most := prover.best_points(position)) != points:
            return f"the most points should be {points}, but the prover found that they are {most}"
    except TooLargeError:
        return False
    return True


@lru_cache(maxsize=1)
def _prover_for(rules: Rules) -> Prover:
    try:
        return Prover(rules.to_json(), raise_if_stopped)
    except UnknownKeyError as error:
        raise InputError(str(error)) from None
