"""A Pyramid bank of 10,000 beside the main command, and its memory.

The argument is another golfsolve to run the main command with, such as an earlier release.

    python -m benchmarks.speed.pyramid_bank [GOLFSOLVE]
"""

import sys

from benchmarks.speed.runs import GOLFSOLVE, golfsolve, median_seconds, peak_megabytes, run

BANK = "generate --variant pyramid --count 10000"
MAIN = "generate --variant golf --level classic --count 10000"


def main() -> None:
    other = sys.argv[1:] or GOLFSOLVE
    run(golfsolve("generate --variant pyramid --count 10 --grade"))
    run([*other, "generate", "--count", "10"])
    for jobs in ("--jobs 1", "--jobs 2"):
        commands = [golfsolve(f"{BANK} {jobs}"), [*other, *f"{MAIN} {jobs}".split()]]
        pyramid, golf = median_seconds(commands, rounds=3)
        print(f"{BANK} {jobs}: {pyramid:.1f} s, {pyramid / golf:.1f} x the main command")
    peak = peak_megabytes(golfsolve(f"{BANK} --grade --jobs 2"))
    print(f"Peak with --grade --jobs 2: {peak:.0f} MB")


if __name__ == "__main__":
    main()
