"""A pack depends on its files alone, no work is done twice, and nothing of the user's is lost."""

import json
import shutil

import pytest
from campaign_kit import SAMPLE, SMALL, read_pack, write_campaign
from support import run, start, wait_for_records

import golfsolve
from golfsolve.bank.files import locked


def worked_out(file, out="pack.json", **options):
    return [level.is_new for level in golfsolve.campaign(file, out, jobs=1, **options)]


def test_an_edit_works_out_only_its_level_and_leaves_no_trace(folder):
    assert worked_out(write_campaign(folder, 0.7, 0.5)) == [True, True]
    assert worked_out(write_campaign(folder, 0.7, 0.4)) == [False, True]
    assert worked_out(write_campaign(folder, 0.4, 0.6, 0.7)) == [False, True, False]
    renamed = SMALL | {"name": "new", "meta": {"world": 2}}
    file = write_campaign(folder, 0.4, 0.6, 0.7, 0.4, rules=renamed)
    assert worked_out(file) == [False, False, False, True]
    assert read_pack(folder / "pack.json")["levels"][0]["rules"]["meta"] == {"world": 2}
    assert all(worked_out(file, "afresh.json"))
    assert (folder / "pack.json").read_bytes() == (folder / "afresh.json").read_bytes()


def test_an_edit_to_a_rule_file_counts(folder):
    worked_out(write_campaign(folder, 0.5))
    assert worked_out(write_campaign(folder, 0.5, rules=SMALL | {"draw": "stuck"})) == [True]


@pytest.mark.slow
def test_a_damaged_or_torn_level_is_worked_out_again(folder):
    file, saved = write_campaign(folder, 0.7, 0.6, 0.5), folder / "pack.json.levels"
    worked_out(file)
    whole = (folder / "pack.json").read_bytes()
    saved.write_bytes(saved.read_bytes().replace(b'"wins": ', b'"wins": 1', 1)[:-20])
    assert worked_out(file) == [True, False, True]
    assert (folder / "pack.json").read_bytes() == whole


def test_an_interrupted_run_goes_on(folder):
    def interrupt(progress):
        if progress.done:
            raise KeyboardInterrupt

    file = write_campaign(folder, 0.7, 0.6, 0.5)
    with pytest.raises(KeyboardInterrupt):
        worked_out(file, progress=interrupt)
    assert not (folder / "pack.json").exists()
    assert worked_out(file)[0] is False


@pytest.mark.slow
def test_kills_and_jobs_change_no_byte(folder):
    file = write_campaign(folder, *(rate / 10 for rate in range(3, 9)), top="deals = 20")
    with start("campaign", file, "--jobs 2") as process:
        wait_for_records(folder / "pack.json.levels", 2)
        process.kill()
    resumed = run("campaign", file, "--jobs 2 --json").stdout
    assert resumed.count('"is_new": false') >= 2
    worked_out(file, "alone.json")
    assert (folder / "pack.json").read_bytes() == (folder / "alone.json").read_bytes()


def test_stored_levels_give_the_stored_pack(folder):
    shutil.copytree(SAMPLE, folder / "moved", ignore=shutil.ignore_patterns("pack.json"))
    assert not any(worked_out("moved/campaign.toml", "moved/pack.json"))
    assert read_pack(folder / "moved" / "pack.json") == read_pack(SAMPLE / "pack.json")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("pack.json", "[1]"),
        ("pack.json", '{"format": "golfsolve-pack", "version": 2}'),
        ("pack.json.levels", "my notes"),
        ("pack.json.levels", '{"format": "golfsolve-campaign-levels", "version": 2}'),
        ("curve.svg", "my drawing"),
    ],
)
def test_a_file_in_the_way_needs_force(cli, folder, name, content):
    file = write_campaign(folder, 0.5)
    (folder / name).write_text(content)
    options = "--jobs 1" + " --plot curve.svg" * (name == "curve.svg")
    assert "--force" in cli("campaign", file, options, status=2).stderr
    assert (folder / name).read_text() == content
    cli("campaign", file, options, "--force")
    assert (folder / name).read_text() != content


def test_another_campaigns_pack_is_kept_unless_that_was_renamed(cli, folder):
    worked_out(file := write_campaign(folder, 0.5))
    shutil.copy(file, "other.toml")
    assert "belong to" in cli("campaign other.toml", status=2).stderr
    file.unlink()
    assert worked_out("other.toml") == [False]


@pytest.mark.parametrize("out", ["campaign.toml", "small.json"])
def test_even_force_spares_the_inputs(cli, folder, out):
    write_campaign(folder, 0.5)
    done = cli(f"campaign campaign.toml --force --out {out}", status=2)
    assert "the campaign is read from it" in done.stderr


def test_two_runs_cannot_write_one_pack(cli, folder):
    with locked(folder / "pack.json"):
        done = cli("campaign", write_campaign(folder, 0.5), status=2)
    assert "another golfsolve run" in done.stderr


def test_a_name_stays_text(cli, folder):
    name = '</script>"$\\frac$\u202e'
    file = write_campaign(folder, 0.5, rules=SMALL | {"name": name})
    assert "\u202e" not in cli("campaign", file, "--jobs 1").stdout
    text = (folder / "pack.json").read_text()
    assert "<" not in text
    assert json.loads(text)["levels"][0]["rules"]["variant"] == name
