"""What a release offered is still there, and what it wrote still opens."""

import json
import shutil
from datetime import date
from pathlib import Path

import pytest
import surface
from support import DATA, deal_lines, json_lines

import golfsolve

OLD = DATA / "version-1"
SURFACES = [json.loads(path.read_text()) for path in DATA.glob("version-*/surface.json")]


def missing(part, today):
    assert len(SURFACES) >= 2
    return {
        name: lost
        for released in SURFACES
        for name, facts in released[part].items()
        if (lost := set(facts) - set(today[name]))
    }


def test_the_python_names_and_their_arguments():
    assert missing("python", surface.python_names()) == {}


def test_the_flags():
    assert missing("flags", surface.flags()) == {}


def test_the_json_fields(cli):
    assert missing("json", surface.json_fields(lambda command: cli(command).stdout)) == {}


def without_solutions(bank):
    """A deal can have several best lines, and releases may differ in which one they write."""
    golfsolve.verify(bank)
    header, *deals = json_lines(Path(bank).read_text())
    return header | {"sha256": None}, [deal | {"solution": None} for deal in deals]


def test_an_unfinished_bank_goes_on(folder):
    shutil.copy(OLD / "golf.jsonl.partial", "bank.partial")
    seen = []
    golfsolve.generate(golfsolve.rules(), 40, out="bank", jobs=1, progress=seen.append)
    golfsolve.generate(golfsolve.rules(), 40, out="fresh", jobs=1)
    assert (seen[0].done, seen[0].tried) == (26, 64)
    assert without_solutions("bank") == without_solutions("fresh")
    stored = (OLD / "golf.jsonl.partial").read_bytes()
    assert all(line.strip() in stored for line in deal_lines("bank")[:26])


def test_a_released_recipe_gives_the_same_deals_and_scores(folder):
    golfsolve.generate(golfsolve.rules(), 5, out="bank", jobs=1)
    assert without_solutions("bank") == without_solutions(OLD / "golf.jsonl")


@pytest.mark.parametrize("form", ["json", "csv", "boards", "numbers"])
def test_the_exports_keep_their_bytes(folder, form):
    golfsolve.export(
        OLD / "golf.jsonl", form, out="made", epoch=date(2027, 1, 1), solutions=form != "numbers"
    )
    assert Path("made").read_bytes() == (OLD / f"export.{form}").read_bytes()
