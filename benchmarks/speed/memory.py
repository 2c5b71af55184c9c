"""Measure the peak memory of `generate` with two jobs, for each built-in game and a longer run.

python -m benchmarks.speed.memory
"""

from benchmarks.speed.runs import golfsolve, peak_megabytes, run
from golfsolve.solver.families import family_of
from golfsolve.solver.model.rules.options import FamilyName
from golfsolve.solver.model.rules.rule_set import short_name
from golfsolve.solver.model.rules.variants import every_built_in

COUNTS = {FamilyName.GOLF: 5_000, FamilyName.PYRAMID: 1_000}
"""These are enough for the batches to reach their full size."""
LONG_RUN = 50_000


def measure(name: str, game: str, count: int) -> None:
    run(golfsolve(f"generate {game} --count 20"))  # Compiling takes more, once.
    peak = peak_megabytes(golfsolve(f"generate {game} --jobs 2 --count {count}"))
    print(f"{name:<32} --count {count:>6} {peak:5.0f} MB", flush=True)


def main() -> None:
    for rules in every_built_in():
        if not family_of(rules).why_never_won(rules):
            game = f"--variant {rules.variant} --level {rules.level}"
            draw = f" --draw {rules.draw}" if rules.family is FamilyName.GOLF else ""
            measure(short_name(rules), game + draw, COUNTS[rules.family])
    measure("the main command, longer", "", LONG_RUN)


if __name__ == "__main__":
    main()
