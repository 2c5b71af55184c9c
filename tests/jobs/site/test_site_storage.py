"""A site's key and record stay private, and survive a kill. Their loss changes no day unasked."""

import os
import shutil
import sys
from itertools import count
from pathlib import Path

import pytest
from site_kit import Owner, day
from support import DATA, json_lines

import golfsolve
from golfsolve import CheckError, InputError
from golfsolve.bank import files
from golfsolve.jobs.site import job
from golfsolve.jobs.site.record import read_record, write_record

SAMPLE = DATA / "version-3/site"


def test_only_the_page_is_public(owner):
    owner.run(0)
    assert list(owner.page.parent.iterdir()) == [owner.page]
    assert owner.key.read_bytes().strip() not in owner.page.read_bytes()
    if sys.platform != "win32":
        assert owner.key.stat().st_mode & 0o077 == owner.key.parent.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    "out", [".", "..", "public/..", "site.private", "site.private/public", "banks", "link"]
)
def test_an_out_that_would_publish_a_secret_is_refused(owner, out):
    if out == "link":
        Path("link").symlink_to(owner.folder)
    owner.top["out"], owner.game["history"] = out, "banks/classic.jsonl"
    with pytest.raises(InputError, match=r"site\.toml: out (would publish|is within)"):
        owner.run(0, force=True)
    assert not owner.key.parent.exists()


def test_a_second_run_at_once_is_refused(owner):
    def run_again(_progress):
        with pytest.raises(InputError, match="another golfsolve run"):
            golfsolve.site(owner.file, day(1))

    assert owner.run(0, progress=run_again).added == 1


@pytest.mark.slow
def test_a_run_may_stop_at_any_write(owner, tmp_path_factory, monkeypatch):
    """A file changes only by a rename, so these are all the states that a kill can leave."""
    monkeypatch.setattr(job, "SAVE_SECONDS", 0)
    owner.game["withdrawn"] = [day(1)]
    owner.run(1)
    rename = os.replace
    for allowed in count():
        other, renames = Owner(tmp_path_factory.mktemp("stopped")), iter(range(allowed))
        other.games = owner.games

        def rename_or_stop(source, target, renames=renames):
            if next(renames, None) is None:
                raise KeyboardInterrupt
            rename(source, target)

        with monkeypatch.context() as killed:
            killed.setattr(os, "replace", rename_or_stop)
            killed.setattr(files, "remove", lambda _path: None)  # A kill tidies nothing.
            try:
                other.run(1)
                break
            except KeyboardInterrupt:
                pass
        other.run(1)
        assert other.files() == owner.files()
        assert list(other.folder.rglob(".*")) == []
    assert allowed == 7


@pytest.mark.parametrize("other_key", [None, "another key, as long as one must be"])
def test_a_lost_key_is_replaced_only_by_force_and_no_day_changes(owner, monkeypatch, other_key):
    before = owner.deals(1)
    monkeypatch.setattr("secrets.token_hex", lambda _size: "fedcba9876543210")
    owner.key.write_text(other_key) if other_key else owner.key.unlink()
    with pytest.raises(InputError, match=r"secret\.key is (missing|not the key of this site)"):
        owner.run(2)
    assert owner.deals(2, force=True)[:2] == before
    assert owner.deals(3)[:2] == before


@pytest.mark.parametrize("lost", [["record"], ["record", "page"], ["record", "key"]])
def test_a_lost_record_stops_the_job(owner, lost):
    before = owner.deals(1)
    for name in lost:
        getattr(owner, name).unlink()
    left = owner.files()
    with pytest.raises(InputError, match=r"days\.jsonl, the record of published days, is missing"):
        owner.run(2)
    assert owner.files() == left
    assert owner.deals(1, force=True) == before


def test_a_record_from_an_old_backup_stops_the_job(owner):
    owner.run(1)
    backup = owner.record.read_bytes()
    owner.game["withdrawn"] = [day(0)]
    before = owner.deals(1)
    owner.record.write_bytes(backup)
    with pytest.raises(InputError, match=r"is older than .*index\.html"):
        owner.run(1)
    assert owner.deals(1, force=True) == before


def test_a_damaged_record_is_never_used_or_overwritten(owner):
    owner.run(1)
    whole = owner.record.read_bytes()
    without_last_day = b"".join(whole.splitlines(keepends=True)[:-1])
    for damaged in (b"", b"[]", b"\xff", whole[:-9], without_last_day, whole.replace(b"AS", b"KS")):
        owner.record.write_bytes(damaged)
        with pytest.raises(CheckError, match="is damaged or was edited: restore it"):
            owner.run(2, force=True)
        assert owner.record.read_bytes() == damaged
    owner.record.write_bytes(whole.replace(b'"version": 1', b'"version": 2'))
    with pytest.raises(CheckError, match="needs a newer golfsolve"):
        owner.run(2)
    owner.record.write_bytes(whole.replace(b"\n", b"\r\n"))
    assert owner.run(1).added == 0


def test_a_stored_site_opens_whole_and_goes_on(owner):
    shutil.copytree(SAMPLE, owner.folder, dirs_exist_ok=True)
    stored = [line for line in json_lines(owner.record.read_text()) if line.get("date")]
    assert [line.pop("replaces") is None for line in stored if "replaces" in line] == [False, True]
    published = golfsolve.site(owner.file, day(3))
    assert (published.added, published.to_json()) == (0, stored)

    write_record(Path("again.jsonl"), read_record(owner.record))
    assert read_record(Path("again.jsonl")) == read_record(owner.record)


def test_a_key_means_the_same_days_for_ever(owner):
    assert owner.deals(0)[0].cards.startswith("AC 5D 2S 4H 8S")
