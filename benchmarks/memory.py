"""Peak memory of `generate` with two jobs, by game and by --count."""

from benchmarks.runs import golfsolve, peak_megabytes, run
from golfsolve.solver.golf.limits import why_never_won
from golfsolve.solver.model.options import FamilyName
from golfsolve.solver.model.rules import short_name
from golfsolve.solver.model.variants import every_built_in

COUNTS = (10_000, 100_000)


def main() -> None:
    print(f"{'MB at --count':<32}", *(f"{count:>8,}" for count in COUNTS))
    for rules in every_built_in(FamilyName.GOLF):
        game = f"generate --variant {rules.variant} --level {rules.level} --draw {rules.draw}"
        if why_never_won(rules):
            continue
        run(golfsolve(f"{game} --count 100"))  # Compiling takes more, once.
        peaks = [peak_megabytes(golfsolve(f"{game} --jobs 2 --count {n}")) for n in COUNTS]
        print(f"{short_name(rules):<32}", *(f"{peak:8.0f}" for peak in peaks), flush=True)


if __name__ == "__main__":
    main()
