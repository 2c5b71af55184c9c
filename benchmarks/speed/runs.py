"""These functions run a whole command, and measure its time or its memory."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import psutil

MAIN_COMMAND = "generate --variant golf --level classic --count 10000"


@dataclass(frozen=True)
class Run:
    seconds: float
    output: str


def golfsolve(arguments: str, python: str = sys.executable) -> list[str]:
    return [python, "-P", "-m", "golfsolve", *shlex.split(arguments)]


def run(
    command: Sequence[str], folder: Path | None = None, variables: Mapping[str, str] | None = None
) -> Run:
    """Run a command, by default in an empty folder, so that it cannot go on from another's bank."""
    with tempfile.TemporaryDirectory() as empty:
        began = time.perf_counter()
        done = subprocess.run(
            command,
            cwd=folder or empty,
            env={**os.environ, **(variables or {})},
            capture_output=True,
            text=True,
        )
        seconds = time.perf_counter() - began
    if done.returncode:
        sys.exit(f"{shlex.join(command)} failed:\n{done.stderr}")
    return Run(seconds, done.stdout)


def median_seconds(commands: Sequence[Sequence[str]], rounds: int) -> list[float]:
    """The commands take turns, so that a noisy minute falls on all alike."""
    times = [[run(command).seconds for command in commands] for _ in range(rounds)]
    return [median(column) for column in zip(*times, strict=True)]


def peak_megabytes(command: Sequence[str]) -> float:
    """Sum the resident memory of all the processes, which counts shared libraries in each."""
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
