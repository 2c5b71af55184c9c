"""Time the prover on one core, and count how many claims of each game it finishes.

The claims are the solver's own answers for deals 1, 2, and so on, so a refuted one ends the run.
Each game gets about the same time:  python -m benchmarks.speed.proofs [SECONDS]
"""

import sys
import time

import golfsolve
from golfsolve.jobs.verify.prove import prove_answer
from golfsolve.solver.model.deals.positions import starting_position

GAMES = {
    "Golf, classic": golfsolve.rules("golf"),
    "Golf, relaxed, stuck": golfsolve.rules("golf", "relaxed", "stuck"),
    "TriPeaks": golfsolve.rules("tripeaks"),
    "TriPeaks, with points": golfsolve.rules("tripeaks", points="microsoft"),
    "Golf, with points": golfsolve.rules("golf", points="microsoft"),
    "Black Hole": golfsolve.rules("black-hole"),
    "All in a Row": golfsolve.rules("all-in-a-row"),
    "Pyramid, 1 pass": golfsolve.rules("pyramid", passes=1),
    "Pyramid": golfsolve.rules("pyramid"),
}
MOST_DEALS = 200


def measure(rules: golfsolve.Rules, seconds: float) -> list[tuple[float, bool]]:
    """Return the prover's time for each deal, and whether it finished."""
    outcomes: list[tuple[float, bool]] = []
    while sum(taken for taken, _ in outcomes) < seconds and len(outcomes) < MOST_DEALS:
        result = golfsolve.solve(rules, len(outcomes) + 1)
        position = starting_position(rules, result.cards)
        began = time.process_time()
        done = prove_answer(
            rules, position, lower_bound=result.best_score, best_points=result.best_points
        )
        outcomes.append((time.process_time() - began, done))
    return outcomes


def main() -> None:
    seconds = float(sys.argv[1]) if sys.argv[1:] else 8
    for name, rules in GAMES.items():
        times, finished = zip(*measure(rules, seconds), strict=True)
        print(
            f"{name:<22} {sum(finished):3} of {len(times):3} proven, "
            f"{sum(times) / len(times):7.3f} s a deal, {max(times):7.3f} s at most",
            flush=True,
        )


if __name__ == "__main__":
    main()
