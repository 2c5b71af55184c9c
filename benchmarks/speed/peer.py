"""Time whole commands, with start-up, reading and checking, beside black-hole-solver.

    python -m benchmarks.speed.peer ./multi-bhs-solver [GAME ...]

`winrate --from` reads a file of deals that had no part in any tuning. The peer gets the first of
them in one process, and its time is scaled up. The study exits with 1 if a verdict differs.
"""

import json
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

import click
import numpy as np
from numpy.typing import NDArray

import golfsolve
from benchmarks.markdown import print_heading, print_row
from benchmarks.speed import runs
from golfsolve import Rules
from golfsolve.jobs.bench.peer import BEST_FLAGS, Peer
from golfsolve.solver.model.deals.decks import spell
from golfsolve.solver.model.deals.numbering import Shuffle
from golfsolve.solver.model.deals.shuffles import numbered_decks

GAMES = {f"{variant}-{level}": golfsolve.rules(variant, level) for variant, level in BEST_FLAGS}
FIRST_DEAL = 700_000_001
HARDEST_SHARE = 0.01


def peers_seconds(peer: Peer, rules: Rules, numbers: range) -> NDArray[np.float64]:
    """Return the peer's time for each deal, by the moments at which it prints its verdicts."""
    wins = []
    with tempfile.TemporaryDirectory() as folder:
        command = ["stdbuf", "--output=L", *peer.command(rules, numbers, folder)]
        moments = [time.perf_counter()]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
            for line in process.stdout or ():
                if line.startswith(("Solved!", "Unsolved!")):
                    moments.append(time.perf_counter())
                    wins.append(line.startswith("Solved!"))
    ours = golfsolve.solve_all(rules, numbers, verdict_only=True, jobs=1)
    if wins != [result.verdict == "winnable" for result in ours]:
        raise click.ClickException(f"the verdicts differ in {rules.variant} {rules.level}")
    return np.diff(moments)


def rounded(ratio: float) -> str:
    return f"{float(f'{ratio:.2g}'):,.0f}"


def race(peer: Peer, name: str, deals: range, peer_deals: int, folder: Path) -> None:
    rules = GAMES[name]
    lines = spell(numbered_decks(rules, Shuffle.MULBERRY32, deals))
    (folder / "deals.txt").write_text("\n".join(lines) + "\n")
    game = f"--variant {rules.variant} --level {rules.level}"
    verdicts = runs.golfsolve(f"winrate {game} --from deals.txt --count {len(deals)} --jobs 1")
    # A run on each side of the peer's evens out a machine whose speed drifts.
    runs.run(runs.golfsolve(f"winrate {game} --jobs 1"))  # This compiles, if need be.
    before = runs.run(verdicts, folder).seconds
    theirs = peers_seconds(peer, rules, deals[:peer_deals])
    ours = (before + runs.run(verdicts, folder).seconds) / 2 / len(deals)

    hardest = np.sort(theirs)[-round(HARDEST_SHARE * peer_deals) :].sum() / theirs.sum()
    times = f"{1000 * theirs.mean():,.0f}", f"{hardest:.0%}", f"{1000 * ours:.3f}"
    print_row(name, *times, rounded(theirs.mean() / ours), rounded(np.median(theirs) / ours))
    if rules == golfsolve.rules():
        banks = [runs.run(runs.golfsolve(f"{runs.MAIN_COMMAND} --jobs 1 --json")) for _ in range(3)]
        ours = median(bank.seconds for bank in banks) / json.loads(banks[0].output)["tried"]
        ratios = rounded(theirs.mean() / ours), rounded(np.median(theirs) / ours)
        print_row("the main command", *times[:2], f"{1000 * ours:.3f}", *ratios)


@click.command(help=__doc__)
@click.argument("program")
@click.argument("names", nargs=-1, type=click.Choice(list(GAMES)), metavar="[GAME]...")
@click.option("--deals", type=click.IntRange(100), default=100_000, show_default=True)
@click.option("--peer-deals", type=click.IntRange(100), default=1000, show_default=True)
def main(program: str, names: tuple[str, ...], deals: int, peer_deals: int) -> None:
    peer, numbers = Peer(program), range(FIRST_DEAL, FIRST_DEAL + deals)
    print_heading(
        "game", "peer, ms a deal", "its hardest 1%", "golfsolve, ms a deal", "ratio", "median deal"
    )
    with tempfile.TemporaryDirectory() as folder:
        for name in names or GAMES:
            race(peer, name, numbers, min(peer_deals, deals), Path(folder))


if __name__ == "__main__":
    main()
