"""Time whole commands with their start-up.

python -m benchmarks.speed.commands
"""

import json
import sys
import tempfile
from pathlib import Path

from benchmarks.speed.runs import MAIN_COMMAND, golfsolve, median_seconds, run

TRIVIAL_SCRIPT = """
import numba

@numba.njit(cache=True)
def add_one(number):
    return number + 1

add_one(1)
"""


def start_up() -> None:
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "trivial.py")
        script.write_text(TRIVIAL_SCRIPT)
        commands = [[sys.executable, str(script)], golfsolve("solve --deal 1")]
        median_seconds(commands, rounds=1)
        trivial, solve = median_seconds(commands, rounds=15)
    print(f"solve --deal 1: {solve:.2f} s, {solve / trivial:.2f} x a trivial cached Numba function")


def main_job() -> None:
    tried = json.loads(run(golfsolve(f"{MAIN_COMMAND} --grade --json")).output)["tried"]
    for jobs in ("--jobs 2", "--jobs 1"):
        others = [f"{MAIN_COMMAND} --grade", "generate --count 1000 --difficulty easy"]
        commands = [golfsolve(f"{command} {jobs}") for command in (MAIN_COMMAND, *others)]
        plain, graded, easy = median_seconds(commands, rounds=3)
        print(f"{MAIN_COMMAND} {jobs}: {plain:.2f} s for {tried:,} deals tried")
        print(f"  graded: {graded / plain:.2f} x that; 1,000 easy deals: {easy / plain:.2f} x")


if __name__ == "__main__":
    start_up()
    main_job()
