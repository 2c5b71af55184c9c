"""Pyramid against mchung94's solvers: their published results, and a race.

DECKS and LENGTHS are `resources/random-decks.txt` and `resources/random-deck-solution-lengths.txt`
of github.com/mchung94/pyramid-solver. It exits with 1 unless every verdict agrees.

PEER is a command that wraps solitaire-player's `BoardChallengeSolver`, which has no batch program.
It reads a deck from each line of its input, and prints a line for each: 1 if it is won or else 0,
and the seconds that the solver took. So neither side's start-up is counted.

    python -m benchmarks.speed.pyramid_peer DECKS LENGTHS [--race N --peer PEER]
"""

import argparse
import shlex
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import numpy as np

import golfsolve
from golfsolve.bank.checker import Referee
from golfsolve.solver.families import family_of
from golfsolve.solver.model.deals.decks import Decks, spell, to_decks
from golfsolve.solver.model.findings import Query

RULES = golfsolve.rules("pyramid")
VERDICT = Query(0, verdict_only=True)
ROUNDS = 9


def checked_wins(decks: Decks) -> list[bool]:
    family, referee = family_of(RULES), Referee(RULES.to_json())
    found = family.search(RULES, decks, VERDICT)
    solutions = family.spell_lines(RULES, decks, found.lines, found.lengths)
    for cards, solution, score in zip(
        spell(decks), solutions, found.upper_bound.tolist(), strict=True
    ):
        if score <= 0:
            referee.check(cards, solution, score)
    return [score <= 0 for score in found.upper_bound.tolist()]


def compare(ours: list[bool], theirs: list[bool], whose: str) -> None:
    if len(ours) != len(theirs):
        sys.exit(f"{len(ours)} decks, but {whose} {len(theirs)} results")
    if differing := (np.flatnonzero(np.not_equal(ours, theirs)) + 1).tolist():
        sys.exit(f"{whose} other verdicts on the decks of lines {differing}")
    print(f"{sum(ours)} wins of {len(ours)}, and {whose} the same, deck for deck")


def seconds_for(decks: Decks) -> float:
    began = time.perf_counter()
    family_of(RULES).search(RULES, decks, VERDICT)
    return time.perf_counter() - began


def race(peer: str, lines: list[str], decks: Decks, wins: list[bool]) -> None:
    done = subprocess.run(
        shlex.split(peer), input="\n".join(lines), stdout=subprocess.PIPE, text=True, check=True
    )
    answers = [line.split() for line in done.stdout.splitlines()]
    compare(wins, [won == "1" for won, _ in answers], "the peer gives")
    theirs = sum(float(seconds) for _, seconds in answers)
    ours = median(seconds_for(decks) for _ in range(ROUNDS))
    print(
        f"ms a deal: the peer {1000 * theirs / len(decks):.0f}, "
        f"golfsolve {1000 * ours / len(decks):.4f}; ratio {theirs / ours:,.0f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("decks", type=Path)
    parser.add_argument("lengths", type=Path)
    parser.add_argument("--race", type=int, default=200, help="how many decks the peer gets")
    parser.add_argument("--peer")
    given = parser.parse_args()
    lines = given.decks.read_text().splitlines()
    decks = to_decks([line.strip().upper() for line in lines])
    wins = checked_wins(decks)
    compare(wins, [steps != "0" for steps in given.lengths.read_text().split()], "the file gives")
    if given.peer:
        race(given.peer, lines[: given.race], decks[: given.race], wins[: given.race])


if __name__ == "__main__":
    main()
