"""This module runs the peer, black-hole-solver, which is the fastest other open solver."""

import os
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from golfsolve.bank.exports.board_text import board_text
from golfsolve.solver.model.deals.decks import spell
from golfsolve.solver.model.deals.numbering import Shuffle
from golfsolve.solver.model.deals.shuffles import numbered_decks
from golfsolve.solver.model.errors import GolfsolveError, InputError
from golfsolve.solver.model.rules.layout import find_columns
from golfsolve.solver.model.rules.rule_set import Rules

BEST_FLAGS = {
    ("golf", "classic"): ["--game", "golf", "--queens-on-kings"],
    ("golf", "relaxed"): ["--game", "golf", "--wrap-ranks"],
    ("golf", "strict"): ["--game", "golf"],
    ("black-hole", "relaxed"): ["--game", "black_hole", "--rank-reach-prune"],
    ("all-in-a-row", "relaxed"): ["--game", "all_in_a_row", "--rank-reach-prune"],
}
BOARDS_PER_PROCESS = 2000


class Peer:
    def __init__(self, program: str | os.PathLike[str]) -> None:
        found = shutil.which(program) or shutil.which(Path(program).absolute())
        if found is None:
            raise InputError(f"`peer` {program} is not a program that can be run")
        self._program = str(Path(found).absolute())

    def plays(self, rules: Rules) -> bool:
        return (rules.variant, rules.level) in BEST_FLAGS

    def command(self, rules: Rules, numbers: range, folder: str) -> list[str]:
        """Write these deals' boards into `folder`, and return what solves them when run there."""
        columns = find_columns(rules.slots) or ()
        deals = spell(numbered_decks(rules, Shuffle.MULBERRY32, numbers))
        for number, cards in zip(numbers, deals, strict=True):
            Path(folder, str(number)).write_text(board_text(rules, columns, cards))
        flags = BEST_FLAGS[rules.variant, rules.level]
        return [self._program, *flags, "--quiet", *map(str, numbers)]

    def race(self, rules: Rules, numbers: range) -> tuple[float, list[bool]]:
        """Return the peer's time in seconds, and whether it wins each deal."""
        seconds, wins = 0.0, []
        for start in range(0, len(numbers), BOARDS_PER_PROCESS):
            part = numbers[start : start + BOARDS_PER_PROCESS]
            with tempfile.TemporaryDirectory() as folder:
                command = self.command(rules, part, folder)
                began = time.perf_counter()
                wins += self._solve(command, folder, len(part))
                seconds += time.perf_counter() - began
        return seconds, wins

    def _solve(self, command: list[str], folder: str, boards: int) -> list[bool]:
        run = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
        verdicts = re.findall(rb"^(Solved|Unsolved)!", run.stdout, re.MULTILINE)
        if len(verdicts) != boards:
            complaint = run.stderr.decode(errors="replace").strip()[-200:]
            raise GolfsolveError(
                f"the peer gave {len(verdicts)} verdicts for {boards} boards: is it "
                f"black-hole-solver's multi-board program, multi-bhs-solver? {complaint}".strip()
            )
        return [verdict == b"Solved" for verdict in verdicts]
