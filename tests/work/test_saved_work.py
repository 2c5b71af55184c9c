"""The journal and the checkpoint file: what they keep, and what they refuse."""

import errno
import json
import os
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

import golfsolve
from golfsolve.work.batches import SourceOffset
from golfsolve.work.saved import journal
from golfsolve.work.saved.checkpoints import Checkpoint, Tally
from golfsolve.work.saved.journal import JournalWriter, Record, read_journal_header, read_records

PATH = Path("saved")
RECORDS = [
    Record(SourceOffset(3, "abc"), b'{"number": 3}\n'),
    Record(SourceOffset(70)),
    Record(SourceOffset(71, "def"), b'{"number": 71}\n'),
]
pytestmark = pytest.mark.usefixtures("folder")


def append(records):
    with closing(JournalWriter(PATH)) as writer:
        for record in records:
            writer.append([record])


def test_a_journal_is_the_same_however_it_was_written():
    journal.start_journal(PATH, {"version": 1}, RECORDS)
    at_once = PATH.read_bytes()
    journal.start_journal(PATH, {"version": 1}, RECORDS[:1])
    append(RECORDS[1:])
    assert PATH.read_bytes() == at_once
    assert list(read_records(PATH)) == RECORDS
    assert read_journal_header(PATH) == {"format": "golfsolve-partial", "version": 1}


@pytest.mark.parametrize(
    ("damage", "valid"),
    [
        (lambda text: text[:-1], 2),
        (lambda text: text + bytes(4096), 3),
        (lambda text: text.replace(b"\t70\t", b"\t60\t"), 1),
        (lambda text: b"".join(text.splitlines(keepends=True)[i] for i in (0, 1, 3)), 1),
        (lambda text: text.replace(b'"version": 1', b'"version": 2'), 0),
    ],
    ids=["torn", "zeros", "changed", "record missing", "another header"],
)
def test_a_journal_is_cut_at_its_first_bad_record(damage, valid):
    journal.start_journal(PATH, {"version": 1}, RECORDS)
    PATH.write_bytes(damage(PATH.read_bytes()))
    assert list(read_records(PATH)) == RECORDS[:valid]
    append([])
    assert PATH.read_bytes().endswith(b"\n")
    assert PATH.read_bytes().count(b"\n") == 1 + valid
    append(RECORDS[valid:])
    assert list(read_records(PATH)) == RECORDS


def test_a_journal_that_cannot_be_written_is_named(monkeypatch):
    def full_disk(_descriptor):
        raise OSError(errno.ENOSPC, "No space left")

    path = journal.journal_of(Path("bank"))
    with pytest.raises(golfsolve.GolfsolveError, match=r"cannot write bank\.partial"):
        JournalWriter(path)
    journal.start_journal(path, {"version": 1})
    monkeypatch.setattr(os, "fsync", full_disk)
    refusal = pytest.raises(golfsolve.GolfsolveError, match=r"bank\.partial: No space left")
    with closing(JournalWriter(path)) as writer, refusal:
        writer.append(RECORDS)


def test_records_are_flushed_at_once_and_synced_at_intervals(monkeypatch):
    journal.start_journal(PATH, {"version": 1})
    synced = []
    monkeypatch.setattr(os, "fsync", lambda _: synced.append(len(list(read_records(PATH)))))
    with closing(JournalWriter(PATH)) as writer:
        for record, now in zip(RECORDS, (100.0, 100.5, 101.5), strict=True):
            monkeypatch.setattr(journal.time, "monotonic", lambda now=now: now)
            writer.append([record])
            assert list(read_records(PATH))[-1] == record
    assert synced == [1, 3]


@pytest.mark.parametrize(
    "text",
    ["", "[]", "[" * 10_000, '{"version": 1}', '{"format": "golfsolve-partial", "version": 99}'],
    ids=["empty", "a list", "deeply nested", "no format", "a later version"],
)
def test_what_is_no_journal(text):
    PATH.write_text(text)
    assert read_journal_header(PATH) is None


@pytest.mark.parametrize("batch", [1, 7, 100])
def test_a_tally_does_not_depend_on_its_batches(batch):
    outcomes, tally = b"WL?LW" * 7 + b"WL?L", Tally()
    for start in range(0, len(outcomes), batch):
        part = outcomes[start : start + batch]
        tally.add(SourceOffset(start + len(part), "abc"), part, Counter({-1: part.count(b"W")}))
    history = [[30, 12, 6], [33, 13, 7], [36, 15, 7], [39, 15, 8]]
    assert tally == Tally(39, "abc", 15, 8, Counter({-1: 15}), history)


def test_a_checkpoint_keeps_the_last_tally_of_each_job():
    tallies = [Tally(deals, "abc", 2, 1, Counter({-3: 2}), [[30, 1, 0]], 0.5) for deals in (40, 50)]
    saved = Checkpoint(PATH)
    assert not saved.had_runs
    for job, tally in (("one", Tally(9)), ("other", tallies[1]), ("one", tallies[0])):
        saved.save({"name": job}, tally)
    PATH.write_text(json.dumps(json.loads(PATH.read_text()), indent=2, sort_keys=True))
    saved = Checkpoint(PATH)
    assert saved.had_runs
    found = [saved.tally_of({"name": job}) for job in ("one", "other", "new")]
    assert found == [*tallies, Tally()]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: [data], "not a whole golfsolve checkpoint"),
        (lambda data: data | {"format": "other"}, "not a whole golfsolve checkpoint"),
        (lambda data: data | {"version": 99}, "has version 99"),
        (lambda data: data | {"runs": []}, "edited or damaged"),
    ],
)
def test_what_is_no_checkpoint(change, cause):
    Checkpoint(PATH).save({}, Tally(9))
    PATH.write_text(json.dumps(change(json.loads(PATH.read_text()))))
    with pytest.raises(golfsolve.InputError, match=cause):
        Checkpoint(PATH)


@pytest.mark.parametrize(
    "other",
    [
        {"max_nodes": 1},
        {"scores": True},
        {"start": 500},
        {"shuffle": "pysolfc"},
        {"player": "casual"},
        {"rules": golfsolve.rules(level="relaxed")},
    ],
    ids=lambda other: next(iter(other)),
)
def test_winrate_takes_up_no_counts_that_another_setting_made(other):
    def counts(**settings):
        usual = {"rules": golfsolve.rules(), "count": 40, "jobs": 1}
        return golfsolve.winrate(**usual | settings).to_json() | {"seconds": 0}

    assert counts(checkpoint=PATH, **other) != counts()
    assert counts(checkpoint=PATH) == counts()
    assert len(json.loads(PATH.read_text())["runs"]) == 2
