"""Time whole commands with their start-up, and set the main one against black-hole-solver.

python -m benchmarks.speed.commands [PEER]
"""

import json
import sys
import tempfile
from pathlib import Path

from benchmarks.speed.runs import golfsolve, median_seconds, run
from golfsolve import rules
from golfsolve.jobs.bench.job import DEALS
from golfsolve.jobs.bench.peer import Peer

MAIN = "generate --variant golf --level classic --count 10000"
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


def main_job(peer: str | None) -> None:
    tried = json.loads(run(golfsolve(f"{MAIN} --grade --json")).output)["tried"]
    for jobs in ("--jobs 2", "--jobs 1"):
        others = [f"{MAIN} --grade", "generate --count 1000 --difficulty easy"]
        commands = [golfsolve(f"{command} {jobs}") for command in (MAIN, *others)]
        plain, graded, easy = median_seconds(commands, rounds=3)
        print(f"{MAIN} {jobs}: {plain:.2f} s for {tried:,} deals tried")
        print(f"  graded: {graded / plain:.2f} x that; 1,000 easy deals: {easy / plain:.2f} x")
    if peer is not None:
        seconds, _ = Peer(peer).race(rules(), range(1, DEALS + 1))
        print(
            f"  {seconds / DEALS * tried / plain:,.0f} x as fast as the peer's verdicts on as many"
        )


if __name__ == "__main__":
    start_up()
    main_job(sys.argv[1] if len(sys.argv) > 1 else None)
