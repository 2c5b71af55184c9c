"""What each prune is worth: verdicts on the benchmark's deals with it switched off."""

import time

import golfsolve
from golfsolve.jobs.bench.job import DEALS, GAMES
from golfsolve.solver.golf.search.engine import Engine
from golfsolve.solver.golf.search.prunes import ALL_PRUNES, Prune, Tuning
from golfsolve.solver.model.deals.shuffles import Shuffle, numbered_decks

TOGETHER = Prune.FLOOD | Prune.SWEEP
WITH_STOCK = [
    Prune.RESTARTS,
    Prune.BEAMS,
    Prune.RANK_BOUND,
    Prune.SWEEP,
    Prune.FLOOD,
    TOGETHER,
    # Those two would hide what these are worth to the depth-first search.
    TOGETHER | Prune.RANK_BOUND,
    TOGETHER | Prune.STOCK_DOMINANCE,
    TOGETHER | Prune.LAST_CARDS_WAIT,
]
WITHOUT_STOCK = [
    Prune.RESTARTS,
    Prune.BOTH_ENDS,
    Prune.CROSSINGS,
    Prune.LAST_CARDS_WAIT,
    Prune.RING_WALK,
]


def measure(rules: golfsolve.Rules, off: Prune) -> tuple[float, float, list[bool]]:
    """Microseconds and nodes for each deal, and the verdicts."""
    engine = Engine(rules, Tuning(ALL_PRUNES & ~off))
    decks = numbered_decks(rules, Shuffle.MULBERRY32, range(1, DEALS + 1))
    engine.solve(decks[:64], 0, verdict_only=True)
    began = time.perf_counter()
    found = engine.solve(decks, 0, verdict_only=True)
    seconds = time.perf_counter() - began
    return seconds / DEALS * 1e6, float(found.nodes.mean()), (found.upper_bound <= 0).tolist()


def main() -> None:
    for game in GAMES:
        rules = golfsolve.rules(*game.split())
        usual, nodes, verdicts = measure(rules, Prune(0))
        print(f"{game}: {usual:,.0f} microseconds and {nodes:,.0f} nodes a deal")
        for off in WITH_STOCK if rules.stock else WITHOUT_STOCK:
            slower, nodes, same_verdicts = measure(rules, off)
            if same_verdicts != verdicts:
                raise SystemExit(f"{off.name} changes a verdict of {game}")
            print(f"  without {off.name:<28} {slower / usual:7.1f} x the time {nodes:12,.0f} nodes")


if __name__ == "__main__":
    main()
