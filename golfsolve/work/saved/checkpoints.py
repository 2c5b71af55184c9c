"""The running counts of `winrate`, and the checkpoint file that keeps them between runs."""

import hashlib
import json
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from golfsolve.bank.bank_file import json_line
from golfsolve.bank.files import open_input, replacing
from golfsolve.solver.model.errors import InputError, quoted
from golfsolve.work.batches import SourceOffset

FORMAT, VERSION = "golfsolve-checkpoint", 1
WON, LOST, UNDECIDED = b"WL?"
"""A worker sends one of these bytes for each deal of its batch."""
LARGEST_FILE = 16 * 1024 * 1024


@dataclass
class Tally:
    """Holds the counts for a source's first deals. Its fields are stored under these names."""

    deals: int = 0
    sha256: str = ""
    """The digest of those deals is kept if they came from a file."""
    wins: int = 0
    unknown: int = 0
    scores: Counter[int] = field(default_factory=Counter)
    history: list[list[int]] = field(default_factory=list)
    """The chart plots these: `[deals, wins, unknown]` at sample sizes about a tenth apart."""
    seconds: float = 0.0

    def add(self, offset: SourceOffset, outcomes: bytes, scores: Counter[int]) -> None:
        """Count the next batch, which ends at `offset`."""
        while (size := self._next_sample_size()) <= offset.deals:
            part = outcomes[: size - self.deals]
            wins, unknown = self.wins + part.count(WON), self.unknown + part.count(UNDECIDED)
            self.history.append([size, wins, unknown])
        self.deals, self.sha256 = offset.deals, offset.sha256
        self.wins += outcomes.count(WON)
        self.unknown += outcomes.count(UNDECIDED)
        self.scores += scores

    def _next_sample_size(self) -> int:
        return self.history[-1][0] * 11 // 10 if self.history else 30


class Checkpoint:
    """Keeps a tally for each job that has used the file. With no path, it keeps nothing.

    A job's key is a JSON object, which must hold every setting that can change a count.
    """

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._runs: list[dict[str, Any]] = _read_runs(path) if path and path.exists() else []
        self.had_runs = bool(self._runs)

    def tally_of(self, job: dict[str, Any]) -> Tally:
        for run in self._runs:
            if run["job"] == job:
                scores = Counter({int(score): n for score, n in run["tally"]["scores"].items()})
                return Tally(**run["tally"] | {"scores": scores})
        return Tally()

    def save(self, job: dict[str, Any], tally: Tally) -> None:
        if self.path is None:
            return
        others = [run for run in self._runs if run["job"] != job]
        self._runs = json.loads(json.dumps([*others, {"job": job, "tally": vars(tally)}]))
        header = {"format": FORMAT, "version": VERSION, "sha256": _digest(self._runs)}
        with replacing(self.path) as file:
            file.write(json_line(header | {"runs": self._runs}))


def _digest(runs: object) -> str:
    return hashlib.sha256(json.dumps(runs, sort_keys=True).encode()).hexdigest()


def _read_runs(path: Path) -> list[dict[str, Any]]:
    with open_input(path) as file:
        try:
            data = json.loads(file.read(LARGEST_FILE))
        except (ValueError, RecursionError):
            data = None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError(f"{path} is not a whole golfsolve checkpoint: choose another name")
    if data.get("version") != VERSION:
        raise InputError(
            f"{path} has version {quoted(data.get('version'))}: it needs a newer golfsolve"
        )
    if data.get("sha256") != _digest(data.get("runs")):
        raise InputError(f"{path} does not match its sha256: it was edited or damaged")
    runs: list[dict[str, Any]] = data["runs"]
    return runs
