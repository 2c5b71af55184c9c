"""This machine's speed on fixed deals, alone or beside black-hole-solver."""

import logging
import os
import platform
import sys
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from functools import partial
from statistics import median
from typing import Any, TypeVar

from golfsolve.jobs.peer import Peer
from golfsolve.solver.families import family_of
from golfsolve.solver.model import variants
from golfsolve.solver.model.errors import CheckError, whole_number
from golfsolve.solver.model.findings import Goal
from golfsolve.solver.model.rules import Rules
from golfsolve.solver.model.shuffles import Shuffle, numbered_decks
from golfsolve.solver.model.version import VERSION
from golfsolve.work.pools import ChildProcess

Outcome = TypeVar("Outcome")
DEALS = 500
REPEATS = 5
GAMES = (
    "golf classic",
    "golf strict",
    "golf relaxed",
    "black-hole relaxed",
    "all-in-a-row relaxed",
    "tripeaks relaxed",
)

log = logging.getLogger("golfsolve")


@dataclass(frozen=True)
class Timing:
    deals: int
    seconds: float
    """To deal and solve them all: the median of several runs."""
    nodes: int
    """Of depth-first search. The sweep has none."""
    slowest_deal: int
    slowest_seconds: float
    """For that deal on its own."""


@dataclass(frozen=True)
class GameSpeed:
    game: str
    verdicts: Timing
    best_scores: Timing
    """Of the winnable deals, as `generate` needs; the others are only refuted."""
    start_up_seconds: float
    """To load Numba and the compiled search, and to make its tables."""
    peak_megabytes: float | None
    peer_seconds: float | None = None
    ratio: float | None = None


@dataclass(frozen=True)
class Benchmark:
    """What `bench` measured."""

    version: str
    machine: str
    compile_seconds: float
    games: list[GameSpeed]

    def to_json(self) -> dict[str, Any]:
        """The measurements as plain data."""
        return asdict(self)


def bench(count: int = DEALS, *, peer: str | os.PathLike[str] | None = None) -> Benchmark:
    """Time deals 1 to `count` of each game on one core, each game in a fresh process.

    `peer` is black-hole-solver's multi-board program. A verdict that differs raises CheckError.
    """
    numbers = range(1, whole_number(count, "`count`", 1, 1_000_000) + 1)
    rival = None if peer is None else Peer(peer)
    games = {name: variants.rules(*name.split()) for name in GAMES}
    compile_seconds = _in_fresh_process(partial(_compile, list(games.values())))
    speeds = []
    for name, rules in games.items():
        log.info("Timing %s...", name)
        speed, wins = _in_fresh_process(partial(_measure, name, rules, numbers))
        if rival is not None and rival.plays(rules):
            seconds, peer_wins = rival.race(rules, numbers)
            for number, ours, theirs in zip(numbers, wins, peer_wins, strict=True):
                if ours != theirs:
                    winner = "golfsolve" if ours else "the peer"
                    raise CheckError(f"verdicts differ on {name} deal {number}: only {winner} wins")
            speed = replace(speed, peer_seconds=seconds, ratio=seconds / speed.verdicts.seconds)
        speeds.append(speed)
    return Benchmark(VERSION, _machine(), compile_seconds, speeds)


def _in_fresh_process(task: Callable[[], Outcome]) -> Outcome:
    with closing(ChildProcess()) as child:
        return child.run(task)


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _warm_up(rules: Rules) -> None:
    # Numbers that are not timed, and enough of them to need every kernel of the game.
    decks = numbered_decks(rules, Shuffle.MULBERRY32, range(10**9, 10**9 + 16))
    family_of(rules).search(rules, decks, Goal(0))


def _compile(games: list[Rules]) -> float:
    return sum(_seconds(partial(_warm_up, rules)) for rules in games)


def _measure(name: str, rules: Rules, numbers: range) -> tuple[GameSpeed, list[bool]]:
    start_up = _seconds(partial(_warm_up, rules))
    verdicts, wins = _time(rules, numbers, verdict_only=True)
    best_scores, _ = _time(rules, numbers, verdict_only=False)
    return GameSpeed(name, verdicts, best_scores, start_up, _peak_megabytes()), wins


def _time(rules: Rules, numbers: range, verdict_only: bool) -> tuple[Timing, list[bool]]:
    solve = partial(family_of(rules).search, rules, goal=Goal(0, verdict_only))
    deal = partial(numbered_decks, rules, Shuffle.MULBERRY32, numbers)
    seconds = median(_seconds(lambda: solve(deal())) for _ in range(REPEATS))
    found = solve(deal())
    slowest_seconds, slowest = max(
        (_seconds(partial(solve, deck[None])), number)
        for number, deck in zip(numbers, deal(), strict=True)
    )
    timing = Timing(len(numbers), seconds, int(found.nodes.sum()), slowest, slowest_seconds)
    return timing, (found.reached <= 0).tolist()


def _peak_megabytes() -> float | None:
    if sys.platform == "win32":
        return None
    import resource

    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * bytes_per_unit / 1e6


def _machine() -> str:
    from llvmlite import binding

    return f"{platform.system()} {platform.machine()} ({binding.get_host_cpu_name()})"
