"""`bench` measures this machine's speed on fixed deals, alone or beside black-hole-solver."""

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

from golfsolve.jobs.bench.peer import Peer
from golfsolve.solver.families import family_of
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.deals.numbering import Shuffle
from golfsolve.solver.model.deals.shuffles import numbered_decks
from golfsolve.solver.model.errors import CheckError, whole_number
from golfsolve.solver.model.findings import Query
from golfsolve.solver.model.rules import variants
from golfsolve.solver.model.rules.rule_set import Rules
from golfsolve.solver.model.version import VERSION
from golfsolve.work.local.processes import ChildProcess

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
OTHER_FAMILIES = ("pyramid classic",)
POINTS_OF = {"tripeaks relaxed": "microsoft"}

log = logging.getLogger("golfsolve")


@dataclass(frozen=True)
class Timing:
    deals: int
    seconds: float
    """This is the time to deal and solve them all, as the median of several runs."""
    nodes: int
    """This counts the nodes of depth-first search. A bitset search adds none."""
    slowest_deal: int
    slowest_seconds: float
    """This is the time of the slowest deal, solved on its own."""


@dataclass(frozen=True)
class GameSpeed:
    game: str
    verdicts: Timing
    best_scores: Timing
    """As in `generate`, a winnable deal gets its best score and a lost one only its verdict."""
    start_up_seconds: float
    """This is the time to load Numba and the kernels, and to set up the search."""
    peak_megabytes: float | None
    peer_seconds: float | None = None
    ratio: float | None = None
    best_points: Timing | None = None
    """Only TriPeaks has this, with Microsoft's points table. Its nodes are not counted."""


@dataclass(frozen=True)
class Benchmark:
    """This holds what `bench` measured."""

    version: str
    machine: str
    compile_seconds: float
    games: list[GameSpeed]

    def to_json(self) -> dict[str, Any]:
        """Return the measurements as plain data."""
        return asdict(self)


def bench(count: int = DEALS, *, peer: str | os.PathLike[str] | None = None) -> Benchmark:
    """Time deals 1 to `count` of each game on one core, each game in a fresh process.

    `peer` is black-hole-solver's multi-board program. A verdict that differs raises CheckError.
    """
    numbers = range(1, whole_number(count, "`count`", 1, 1_000_000) + 1)
    rival = None if peer is None else Peer(peer)
    games = {
        name: variants.rules(*name.split(), points=POINTS_OF.get(name))
        for name in (*GAMES, *OTHER_FAMILIES)
    }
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
    # These deals are not among the timed ones, and are enough to need every kernel of the game.
    decks = numbered_decks(rules, Shuffle.MULBERRY32, range(10**9, 10**9 + 64))
    family_of(rules).search(rules, decks, Query(0))
    family_of(rules).search(rules, decks[:1], Query(0))
    if rules.points:
        family_of(rules).best_points(rules, decks, None)


def _compile(games: list[Rules]) -> float:
    return sum(_seconds(partial(_warm_up, rules)) for rules in games)


def _measure(name: str, rules: Rules, numbers: range) -> tuple[GameSpeed, list[bool]]:
    start_up = _seconds(partial(_warm_up, rules))
    family, decks = family_of(rules), numbered_decks(rules, Shuffle.MULBERRY32, numbers)
    timings = []
    for query in (Query(0, verdict_only=True), Query(0)):
        search = partial(family.search, rules, query=query)
        found = search(decks)
        timings.append(_time(search, rules, numbers, int(found.nodes.sum())))
    speed = GameSpeed(name, timings[0], timings[1], start_up, _peak_megabytes())
    if rules.points:
        best_points = partial(family.best_points, rules, max_nodes=None)
        speed = replace(speed, best_points=_time(best_points, rules, numbers, nodes=0))
    return speed, (found.upper_bound <= 0).tolist()


def _time(solve: Callable[[Decks], object], rules: Rules, numbers: range, nodes: int) -> Timing:
    deal = partial(numbered_decks, rules, Shuffle.MULBERRY32, numbers)
    seconds = median(_seconds(lambda: solve(deal())) for _ in range(REPEATS))
    slowest_seconds, slowest = max(
        (_seconds(partial(solve, deck[None])), number)
        for number, deck in zip(numbers, deal(), strict=True)
    )
    return Timing(len(numbers), seconds, nodes, slowest, slowest_seconds)


def _peak_megabytes() -> float | None:
    if sys.platform == "win32":
        return None
    import resource

    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * bytes_per_unit / 1e6


def _machine() -> str:
    from llvmlite import binding

    processor = os.environ.get("NUMBA_CPU_NAME") or binding.get_host_cpu_name()
    return f"{platform.system()} {platform.machine()} ({processor})"
