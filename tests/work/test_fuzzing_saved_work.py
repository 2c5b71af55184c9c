"""Whatever happens to a journal or a checkpoint, the answer is right or the error is ours."""

import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import golfsolve

RULES = golfsolve.rules(draw="stuck")
edits = st.tuples(
    st.floats(0, 1),
    st.integers(0, 400),
    st.binary(max_size=8) | st.sampled_from([b"\t", b"\n", b"1"]),
)


def edited(content, edit):
    where, cut, inserted = edit
    place = int(where * len(content))
    return content[:place] + inserted + content[place + cut :]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")

    def keep_journal(_):
        (folder / "journal").write_bytes((folder / "bank.partial").read_bytes())

    golfsolve.generate(RULES, 30, out=folder / "bank", jobs=1, progress=keep_journal)
    wins = golfsolve.winrate(RULES, 100, checkpoint=folder / "checkpoint", jobs=1).wins
    return {path.name: path.read_bytes() for path in folder.iterdir()} | {"wins": wins}


@settings(max_examples=150)
@given(edits)
def test_an_edited_journal(saved, edit):
    with tempfile.TemporaryDirectory() as folder, suppress(golfsolve.InputError):
        Path(folder, "bank.partial").write_bytes(edited(saved["journal"], edit))
        golfsolve.generate(RULES, 30, out=Path(folder, "bank"), jobs=1)
        assert Path(folder, "bank").read_bytes() == saved["bank"]


@settings(max_examples=150)
@given(edits)
def test_an_edited_checkpoint(saved, edit):
    with tempfile.TemporaryDirectory() as folder, suppress(golfsolve.InputError):
        Path(folder, "saved").write_bytes(edited(saved["checkpoint"], edit))
        result = golfsolve.winrate(RULES, 100, checkpoint=Path(folder, "saved"), jobs=1)
        assert result.wins == saved["wins"]
