"""Time this checkout beside any other install of golfsolve, and print the ratios.

    python -m benchmarks.speed.compare OTHER_PYTHON [ROW ...]

Both installs run only public commands. They take turns, so that a noisy minute falls on both alike.
Each figure is the median of the rounds, which leaves out a first round that had to compile.
"""

import json
import os
import shlex
import shutil
import sys
import tempfile
import uuid
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

import click

from benchmarks.markdown import print_heading, print_row
from benchmarks.speed.runs import Run, golfsolve, run
from golfsolve import rules

DATA = Path(__file__).resolve().parents[2] / "tests/data"
LEVELS = shlex.quote(str(DATA / "levels"))
LARGE = shlex.quote(str(DATA / "large"))
GAMES = Path(__file__).resolve().parent / "games"
NEW_DEAL, PLAYED_GAME = (shlex.quote(str(GAMES / name)) for name in ("new.json", "played.json"))
CAMPAIGN = shlex.quote(str(GAMES / "campaign.toml"))
HASWELL = "64bit avx avx2 bmi bmi2 cmov cx16 f16c fma lzcnt movbe popcnt sse4.2"
AVX2 = {
    "NUMBA_CPU_NAME": "haswell",
    "NUMBA_CPU_FEATURES": ",".join(f"+{feature}" for feature in HASWELL.split()),
}


@dataclass(frozen=True)
class Row:
    command: str
    against: str | None = None
    """The other install runs this instead, for work that it cannot do, or not within minutes."""
    bank_size: int = 0
    """Each run finds a bank.jsonl of this many Golf deals, which the other install made."""
    cold: bool = False
    """Each run compiles its kernels."""
    level: dict[str, Any] | None = None
    """Each run finds these rules in level.json."""


def tripeaks_with(slots: dict[int, dict[str, Any]], **keys: Any) -> dict[str, Any]:
    level = rules("tripeaks").to_json() | keys
    for slot, more_keys in slots.items():
        level["slots"][slot] |= more_keys
    return level


def rows(scale: float = 1) -> dict[str, Row]:
    def deals(count: int) -> int:
        return max(1, round(count * scale))

    def bank(count: int, options: str) -> str:
        return f"generate {options} --count {deals(count)} --jobs 1"

    def verdicts(count: int, options: str) -> str:
        return f"winrate {options} --count {deals(count)} --jobs 1"

    def best_scores(level: str) -> str:
        return f"winrate --rules {LARGE}/{level} --scores --count {deals(10)} --jobs 1"

    def special(slots: dict[int, dict[str, Any]], **keys: Any) -> Row:
        level = tripeaks_with(slots, **keys)
        return Row(bank(1000, "--rules level.json"), against=main_command, level=level)

    main_command, large = bank(10_000, "--variant golf --level classic"), deals(100_000)
    double_golf = f"--rules {LEVELS}/double-golf.toml --max-nodes 100000"
    two_peaks = {slot: {"goal": True} for slot in (0, 2)}
    plus_cards = {slot: {"plus": 2} for slot in (10, 13, 16)}
    return {
        "main": Row(main_command),
        "first-run": Row(main_command, cold=True),
        "classic-verdicts": Row(verdicts(100_000, "--level classic")),
        "relaxed-verdicts": Row(verdicts(100_000, "--level relaxed")),
        "black-hole-verdicts": Row(verdicts(100_000, "--variant black-hole")),
        "all-in-a-row-verdicts": Row(verdicts(50_000, "--variant all-in-a-row")),
        "tripeaks-verdicts": Row(verdicts(100_000, "--variant tripeaks")),
        "pyramid-bank": Row(bank(10_000, "--variant pyramid")),
        "double-golf-bank": Row(bank(100, double_golf), against=main_command),
        "castle-scores": Row(best_scores("castle-38.json")),
        "castle-graded": Row(bank(50, f"--rules {LARGE}/castle-38.json --difficulty 0.3-0.4")),
        "carpet-scores": Row(best_scores("carpet-50.toml"), against=main_command),
        "peaks-scores": Row(best_scores("peaks-48.toml"), against=main_command),
        "bands-scores": Row(best_scores("bands-54.toml"), against=main_command),
        "goal-slots-bank": special(two_peaks),
        "goal-rank-bank": special({}, goal={"rank": "A", "count": 3}),
        "wilds-bank": special({}, wilds=2),
        "plus-bank": special(plus_cards, stock=17),
        "mixed-bank": special(two_peaks | plus_cards, stock=17, wilds=2),
        "advise": Row(f"advise {NEW_DEAL}", against="solve --deal 1"),
        "advise-exact": Row(f"advise --exact {NEW_DEAL}", against=main_command),
        "review": Row(f"review {PLAYED_GAME}", against="solve --deal 1"),
        "fair-golf": Row(bank(365, "--fair --variant golf"), against=main_command),
        "fair-tripeaks": Row(bank(365, "--fair --variant tripeaks"), against=main_command),
        "fair-pyramid": Row(bank(365, "--fair --variant pyramid"), against=main_command),
        "campaign": Row(f"campaign {CAMPAIGN} --jobs 1", against=main_command),
        "verify": Row("verify bank.jsonl", bank_size=large),  # 1.1.0 takes no --jobs here.
        "daily": Row("daily bank.jsonl --epoch 2026-01-01 --date 2026-01-01", bank_size=large),
        "extend": Row(f"generate --count {large + 1} --out bank.jsonl --jobs 1", bank_size=large),
        "version": Row("--version"),
        "help": Row("--help"),
    }


def stored_bank(python: str, size: int, folder: Path) -> Path:
    path = folder / f"bank-{size}.jsonl"
    if not path.exists():
        run([*golfsolve(f"generate --count {size} --out", python), str(path)])
    return path


def run_row(command: list[str], row: Row, bank: Path | None) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        if bank:
            shutil.copy(bank, Path(folder, "bank.jsonl"))
        if row.level:
            Path(folder, "level.json").write_text(json.dumps(row.level))
        # A cache entry's name depends on every NUMBA_ variable, so a new one misses in all caches.
        no_cache = {"NUMBA_COLD_RUN": uuid.uuid4().hex, "NUMBA_CACHE_DIR": f"{folder}/cache"}
        done = run(command, Path(folder), no_cache if row.cold else {})
        if row.cold and not Path(folder, "cache").exists():
            raise click.ClickException(f"{command[0]} compiled nothing, so its run was not cold")
        return done


def compare(name: str, row: Row, other_python: str, rounds: int, banks: Path) -> None:
    bank = stored_bank(other_python, row.bank_size, banks) if row.bank_size else None
    commands = golfsolve(row.against or row.command, other_python), golfsolve(row.command)
    turns = [[run_row(command, row, bank) for command in commands] for _ in range(rounds)]
    times = (median(each.seconds for each in runs) for runs in zip(*turns, strict=True))
    ratios = [other.seconds / this.seconds for other, this in turns]
    figures = (f"{figure:.2f}" for figure in (*times, median(ratios)))
    print_row(name, *figures, f"{min(ratios):.2f} to {max(ratios):.2f}")


def list_rows(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        for name, row in rows().items():
            print(f"{name:<24}{row.command}" + (f"; against {row.against}" if row.against else ""))
        context.exit()


@click.command(help=__doc__)
@click.argument("other_python", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("names", nargs=-1, type=click.Choice(list(rows())), metavar="[ROW]...")
@click.option("--list", is_flag=True, callback=list_rows, expose_value=False, help="Name the rows.")
@click.option("--rounds", type=click.IntRange(1), default=3, show_default=True)
@click.option("--scale", type=float, default=1, help="Multiply each number of deals by this.")
@click.option("--avx2", is_flag=True, help="Compile for 256-bit vectors alone.")
@click.option(
    "--banks",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Keep the large banks in this folder, for the next run.",
)
def main(
    other_python: Path,
    names: tuple[str, ...],
    rounds: int,
    scale: float,
    avx2: bool,
    banks: Path | None,
) -> None:
    if avx2:
        os.environ.update(AVX2)
    # A venv's Python is a link, and resolving it would leave the venv.
    other = str(other_python.absolute())
    print(f"This install is {sys.executable}, and the other is {other}.\n")
    print_heading("row", "the other, s", "this, s", "times as fast", "in single rounds")
    with tempfile.TemporaryDirectory() as scratch:
        for name in names or rows():
            compare(name, rows(scale)[name], other, rounds, banks or Path(scratch))


if __name__ == "__main__":
    main()
