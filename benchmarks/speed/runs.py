"""Running the real command for a study, with its time and the memory of all its processes."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from statistics import median

import psutil

GOLFSOLVE = [sys.executable, "-P", "-m", "golfsolve"]


@dataclass(frozen=True)
class Run:
    seconds: float
    output: str


def run(command: Sequence[str]) -> Run:
    """In an empty folder, so that no run goes on from another's bank."""
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        done = subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True)
        return Run(time.perf_counter() - began, done.stdout)


def golfsolve(arguments: str) -> list[str]:
    return GOLFSOLVE + arguments.split()


def median_seconds(commands: Sequence[Sequence[str]], rounds: int) -> list[float]:
    """The commands take turns, so that a noisy minute falls on all alike."""
    times = [[run(command).seconds for command in commands] for _ in range(rounds)]
    return [median(column) for column in zip(*times, strict=True)]


def peak_megabytes(command: Sequence[str]) -> float:
    """Resident memory summed over the processes, which counts shared libraries in each."""
    peak = 0
    with (
        tempfile.TemporaryDirectory() as folder,
        psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as parent,
    ):
        while parent.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(p.memory_info().rss for p in [parent, *parent.children()]))
            time.sleep(0.02)
    if parent.returncode:
        raise subprocess.CalledProcessError(parent.returncode, command)
    return peak / 1e6
