"""How a long run scales with --jobs, beside what the machine gives unrelated runs at once."""

import shlex

from benchmarks.speed.runs import golfsolve, median_seconds, run
from golfsolve.work.pools import default_jobs

COUNT = 50_000


def side_by_side(jobs: int) -> list[str]:
    """The work split among processes that share nothing: the most that --jobs could give."""
    parts = [
        golfsolve(f"generate --count {COUNT // jobs} --jobs 1 --start {job}00000000 --out {job}")
        for job in range(1, jobs + 1)
    ]
    return ["sh", "-c", " & ".join(map(shlex.join, parts)) + " & wait"]


def main() -> None:
    run(golfsolve("generate --count 100"))
    counts = [2**power for power in range(1, default_jobs().bit_length())]
    commands = [golfsolve(f"generate --count {COUNT} --jobs {jobs}") for jobs in (1, *counts)]
    alone, *seconds = median_seconds([*commands, *map(side_by_side, counts)], rounds=2)
    print(f"generate --count {COUNT} --jobs 1: {alone:.1f} s")
    for jobs, pooled, apart in zip(counts, seconds, seconds[len(counts) :], strict=False):
        print(
            f"--jobs {jobs}: {alone / pooled:.2f} x as fast; separate runs: {alone / apart:.2f} x"
        )


if __name__ == "__main__":
    main()
