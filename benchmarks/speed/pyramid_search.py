"""Pyramid's search: its speed under several rule sets, and what each prune is worth.

python -m benchmarks.speed.pyramid_search
"""

import time

import numpy as np

import golfsolve
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.deals.shuffles import Shuffle, numbered_decks
from golfsolve.solver.model.findings import Query
from golfsolve.solver.pyramid.search.engine import Engine, Tuning
from golfsolve.solver.pyramid.search.prunes import ALL_PRUNES, Prune

DEALS, DEALS_FOR_PRUNES = 1000, 100
GAMES = [
    ("classic", 3, "up"),
    ("classic", 3, "down"),
    ("classic", 2, "up"),
    ("classic", 1, "up"),
    ("classic", 9, "up"),
    ("relaxed", 3, "up"),
    ("strict", 3, "up"),
    ("strict", 3, "down"),
    ("strict", 1, "up"),
]
VERDICT, BEST_WIN, BEST_SCORE = Query(0, verdict_only=True), Query(0), Query()


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def timed(engine: Engine, decks: Decks, query: Query) -> tuple[float, np.ndarray]:
    """Milliseconds of CPU a deal, and each deal's nodes."""
    engine.solve(decks[:1], query)
    began = time.process_time()
    nodes = engine.solve(decks, query).nodes
    return 1000 * (time.process_time() - began) / len(decks), nodes


def main() -> None:
    rules = golfsolve.rules("pyramid")
    decks = numbered_decks(rules, Shuffle.MULBERRY32, range(1, DEALS + 1))
    row("level", "passes", "stock top", "verdict", "best win", "best score", "its slowest deal")
    for level, passes, top in GAMES:
        engine = Engine(golfsolve.rules("pyramid", level, passes=passes, stock_top=top))
        times = [timed(engine, decks, query) for query in (VERDICT, BEST_WIN, BEST_SCORE)]
        slowest, _ = timed(engine, decks[[times[-1][1].argmax()]], BEST_SCORE)
        row(level, passes, top, *(f"{ms:.3f}" for ms, _ in times), f"{slowest:.0f}")

    decks = decks[:DEALS_FOR_PRUNES]
    goals = VERDICT, BEST_WIN, BEST_SCORE
    usual = [timed(Engine(rules), decks, query)[0] for query in goals]
    print()
    row("without", "verdict", "best win", "best score")
    for prune in Prune:
        engine = Engine(rules, Tuning(ALL_PRUNES & ~prune))
        ratios = (
            timed(engine, decks, query)[0] / ms for query, ms in zip(goals, usual, strict=True)
        )
        row(str(prune.name).lower().replace("_", " "), *(f"{ratio:.1f}" for ratio in ratios))


if __name__ == "__main__":
    main()
