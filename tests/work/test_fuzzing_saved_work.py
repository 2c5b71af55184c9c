"""Whatever happens to a journal or a checkpoint, the answer is right or the file is refused.

Most edits change one character into another that still parses, so that only a checksum can tell.
"""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import golfsolve

RULES = golfsolve.rules(draw="stuck")
COUNT, DEALS = 30, 100
junk = st.binary(max_size=8) | st.sampled_from([b"\t", b"\n", b"1"])


@st.composite
def damaged(draw, content, start):
    """`content` with a digit changed or a stretch replaced, somewhere after `start`."""
    if draw(st.integers(0, 2)):
        digits = [
            found.start() for found in re.finditer(rb"[0-9]", content) if found.start() >= start
        ]
        place = draw(st.sampled_from(digits))
        other = (content[place] - ord("0") + draw(st.integers(1, 9))) % 10
        return b"%s%d%s" % (content[:place], other, content[place + 1 :])
    place = draw(st.integers(start, len(content) - 1))
    return content[:place] + draw(junk) + content[place + draw(st.integers(1, 400)) :]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")

    def keep_journal(_):
        (folder / "journal").write_bytes((folder / "bank.partial").read_bytes())

    golfsolve.generate(RULES, COUNT, out=folder / "bank", jobs=1, progress=keep_journal)
    golfsolve.winrate(RULES, DEALS, scores=True, checkpoint=folder / "checkpoint", jobs=1)
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@settings(max_examples=25)
@given(st.data())
def test_a_journal_with_a_damaged_record_gives_the_same_bank(saved, tmp_path_factory, data):
    bank, journal = tmp_path_factory.mktemp("run") / "bank", saved["journal"]
    Path(f"{bank}.partial").write_bytes(data.draw(damaged(journal, journal.index(b"\n") + 1)))
    golfsolve.generate(RULES, COUNT, out=bank, jobs=1)
    assert bank.read_bytes() == saved["bank"]


@settings(max_examples=25)
@given(st.data())
def test_a_journal_with_a_damaged_header_is_mended_or_left_alone(saved, tmp_path_factory, data):
    bank = tmp_path_factory.mktemp("run") / "bank"
    header, records = saved["journal"].split(b"\n", 1)
    journal = data.draw(damaged(header, 0)) + b"\n" + records
    Path(f"{bank}.partial").write_bytes(journal)
    try:
        golfsolve.generate(RULES, COUNT, out=bank, jobs=1)
    except golfsolve.InputError:
        assert Path(f"{bank}.partial").read_bytes() == journal
        assert not bank.exists()
    else:
        assert bank.read_bytes() == saved["bank"]


@settings(max_examples=50)
@given(st.data())
def test_a_checkpoint_with_other_counts_is_refused(saved, tmp_path_factory, data):
    path, checkpoint = tmp_path_factory.mktemp("run") / "saved", saved["checkpoint"]
    # The seconds come last, and their last digit may be beyond a float's precision.
    counts, rest = checkpoint.split(b'"seconds"')
    edited = data.draw(damaged(counts, counts.index(b'"tally"'))) + b'"seconds"' + rest
    if b"".join(edited.split()) != b"".join(checkpoint.split()):
        path.write_bytes(edited)
        with pytest.raises(golfsolve.InputError, match=r"edited or damaged|not a whole"):
            golfsolve.winrate(RULES, DEALS, scores=True, checkpoint=path, jobs=1)
        assert path.read_bytes() == edited
