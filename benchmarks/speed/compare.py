"""This checkout's speed beside an earlier release's, as ratios from one run.

    python -m benchmarks.speed.compare RELEASED_PYTHON [STUDY ...]

All studies take about ten minutes. They use one job unless they say, and only
what both versions make public.
"""

import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import click

DOUBLE_GOLF = Path(__file__).resolve().parents[2] / "tests/data/levels/double-golf.toml"
MAIN_COMMAND = "generate --variant golf --level classic --count 10000"
HASWELL = "64bit avx avx2 bmi bmi2 cmov cx16 f16c fma lzcnt movbe popcnt sse4.2"
AVX2 = {
    "NUMBA_CPU_NAME": "haswell",
    "NUMBA_CPU_FEATURES": ",".join(f"+{feature}" for feature in HASWELL.split()),
}
GOLF = ["golf classic", "golf strict", "golf relaxed"]
OTHER_GAMES = ["tripeaks relaxed", "black-hole relaxed", "all-in-a-row relaxed"]

# Each job is timed in a process of the version under test, at the best of a few rounds.
TIMER = """
import json, sys, time, golfsolve

def seconds_a_deal(job, rules, deals, **options):
    rules, numbers = golfsolve.rules(**rules), range(1, deals + 1)
    began = time.perf_counter()
    if job == "alone":
        for number in numbers:
            golfsolve.solve(rules, number, **options)
    elif job == "batch":
        for result in golfsolve.solve_all(rules, numbers, jobs=1, **options):
            assert result.best_score is not None
    else:
        golfsolve.winrate(rules, deals, jobs=1, **options)
    return (time.perf_counter() - began) / deals

job, rounds = json.loads(sys.argv[1]), int(sys.argv[2])
seconds_a_deal(**job | {"deals": min(job["deals"], 200) if rounds > 1 else 2})
print(min(seconds_a_deal(**job) for _ in range(rounds)))
"""


@dataclass(frozen=True)
class Version:
    python: str
    cache: Path
    avx2: bool = False

    def run(self, arguments: Sequence[str]) -> str:
        cache = self.cache / ("avx2" if self.avx2 else "native")
        settings = {"NUMBA_CACHE_DIR": str(cache)} | (AVX2 if self.avx2 else {})
        with tempfile.TemporaryDirectory() as folder:
            command = [self.python, "-P", *arguments]
            done = subprocess.run(
                command, cwd=folder, env=os.environ | settings, capture_output=True, text=True
            )
        if done.returncode:
            raise click.ClickException(done.stderr)
        return done.stdout

    def command(self, words: str, *paths: Path, jobs: int = 1) -> float:
        began = time.perf_counter()
        self.run(["-m", "golfsolve", *words.split(), *map(str, paths), "--jobs", str(jobs)])
        return time.perf_counter() - began

    def a_deal(
        self, job: str, rules: dict[str, str], deals: int, rounds: int = 3, **options: int
    ) -> float:
        asked = {"job": job, "rules": rules, "deals": deals, **options}
        return float(self.run(["-c", TIMER, json.dumps(asked), str(rounds)]))


class Studies:
    def __init__(self, released_python: str, folder: Path) -> None:
        self.folder = folder
        self.old = Version(released_python, folder / "released")
        self.new = Version(sys.executable, folder / "checkout")
        self.on_avx2 = [
            Version(each.python, each.cache, avx2=True) for each in (self.old, self.new)
        ]

    @cached_property
    def released_main(self) -> float:
        return min(self.old.command(MAIN_COMMAND) for _ in range(3))

    @cached_property
    def released_deal(self) -> float:
        """A classic deal's best score, in a batch."""
        return self.old.a_deal("batch", {}, 4000)

    def verdicts(self) -> None:
        for game in GOLF + OTHER_GAMES:
            rules = dict(zip(("variant", "level"), game.split(), strict=True))
            deals = 20_000 if "tripeaks" in game else 4000  # So that each takes a second or so.
            pairs = {"native": [self.old, self.new]}
            if game in GOLF and platform.machine() in ("x86_64", "AMD64"):
                pairs["AVX2"] = self.on_avx2
            for name, pair in pairs.items():
                # They take turns, so that a noisy minute falls on both alike.
                times = [[each.a_deal("winrate", rules, deals) for each in pair] for _ in range(3)]
                old, new = map(min, zip(*times, strict=True))
                report(f"verdicts of {game}, {name}: times as fast", old, new)

    def main(self) -> None:
        times = [[version.command(MAIN_COMMAND) for version in self.on_avx2] for _ in range(5)]
        report("the main command, AVX2: times as fast", *map(min, zip(*times, strict=True)))

    def alone(self) -> None:
        alone = self.new.a_deal("alone", {}, 300)
        report("one deal alone, in released deals of a batch", alone, self.released_deal)

    def limit(self) -> None:
        limited = self.new.a_deal("winrate", {}, 4000, max_nodes=10**9)
        report(
            "a limit that no deal reaches: times as long",
            limited,
            self.new.a_deal("winrate", {}, 4000),
        )

    def wide(self) -> None:
        level = self._level({"columns": [3] * 13})
        for version in (self.old, self.new):
            version.command("winrate --count 50 --rules", level)
        times = (
            each.command("winrate --count 2000 --rules", level) for each in (self.old, self.new)
        )
        report("winrate on 13 columns of 3: times as fast", *times)

    def stuck(self) -> None:
        level = self._level({"columns": [2] * 24, "level": "relaxed", "draw": "stuck"})
        seconds = min(self.new.command("solve --deal 1-20 --rules", level) for _ in range(2))
        report(
            "20 deals of 24 columns of 2, in released main commands", seconds, self.released_main
        )

    def double(self) -> None:
        proven = self.new.a_deal("batch", {"file": str(DOUBLE_GOLF)}, 40, rounds=1)
        report(
            "a best score of double Golf, in released deals of a batch", proven, self.released_deal
        )
        bank = self.new.command("generate --count 100 --max-nodes 100000 --rules", DOUBLE_GOLF)
        report("a bank of 100 of double Golf, in released main commands", bank, self.released_main)

    def first(self) -> None:
        for jobs in (2, 1):
            times = [
                [self._first_run(each, jobs) for each in (self.new, self.old)] for _ in range(2)
            ]
            fastest = map(min, zip(*times, strict=True))
            report(f"the main command's first run, --jobs {jobs}: times as long", *fastest)

    def _first_run(self, version: Version, jobs: int) -> float:
        cache = Path(tempfile.mkdtemp(dir=self.folder))
        seconds = Version(version.python, cache).command(MAIN_COMMAND, jobs=jobs)
        if not any(cache.rglob("golfsolve-*")):
            raise click.ClickException("nothing was compiled: delete the package's own cache first")
        return seconds

    def _level(self, keys: dict[str, object]) -> Path:
        path = self.folder / "level.toml"
        path.write_text("".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items()))
        return path


STUDIES: list[Callable[[Studies], None]] = [
    Studies.verdicts,
    Studies.main,
    Studies.alone,
    Studies.limit,
    Studies.wide,
    Studies.stuck,
    Studies.double,
    Studies.first,
]


def report(what: str, seconds: float, against: float) -> None:
    print(f"{what:<62}{seconds / against:9,.2f}   ({seconds:.3g} s to {against:.3g} s)", flush=True)


@click.command(help=__doc__)
@click.argument("released_python", type=click.Path(exists=True, dir_okay=False))
@click.argument("names", nargs=-1, type=click.Choice([study.__name__ for study in STUDIES]))
def main(released_python: str, names: tuple[str, ...]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        studies = Studies(str(Path(released_python).absolute()), Path(folder))
        for study in STUDIES:
            if study.__name__ in names or not names:
                study(studies)


if __name__ == "__main__":
    main()
