"""Every reader refuses a broken bank with its line and cause, and opens those of old releases."""

import json
import shutil
from functools import partial
from pathlib import Path

import pytest
import support
from support import DATA, deal_lines, run

import golfsolve
from golfsolve.bank import checker
from golfsolve.jobs.verify import job as verify_job
from golfsolve.jobs.verify import parts
from golfsolve.work import schedule
from golfsolve.work.local.pool import LocalPool

OLD = DATA / "version-1"
SAMPLES = [
    path for path in DATA.glob("version-*/*.jsonl") if b"golfsolve-bank" in path.read_bytes()[:40]
]
SOUND = (OLD / "golf.jsonl").read_bytes()
DAILY = "daily --epoch 2027-01-01 --date 2027-01-01"
READERS = ["verify", "info", "export", f"{DAILY} --to 2027-01-05", "solve"]


forged = partial(support.forged, bank=SOUND)


def swap(deals):
    deals[0], deals[1] = deals[1], deals[0]


BROKEN = {
    "line 6: the line has no end": SOUND[:-30],
    "line 6: the bank ends after 4 of 5 deals": b"".join(SOUND.splitlines(True)[:-1]),
    "line 7: text after the last of 5 deals": SOUND + SOUND.splitlines(True)[-1],
    "line 1: sha256 does not match lines 2 to 6": SOUND.replace(b'"number": 1,', b'"number":  1,'),
    "line 1: the rules and recipe do not match": SOUND.replace(b"classic", b"relaxed"),
    "line 1: the bank has version 4": SOUND.replace(b'"version": 1', b'"version": 4'),
    "line 2: it is not a JSON object": SOUND.replace(b'{"number": 1,', b"["),
    "line 2: the line is longer than": SOUND.replace(b'"number": 1,', b" " * 70_000),
    "line 1: rules: unknown key 'jokers'": forged(lambda h, d: h["rules"].update(jokers=2)),
    "line 1: recipe: unknown key 'seed'": forged(lambda h, d: h["recipe"].update(seed=2)),
    "line 1: the header has no count": forged(lambda h, d: h.pop("count")),
    "line 1: the slots' places do not agree": forged(
        lambda h, d: h["rules"]["slots"][0].update(covered_by=[])
    ),
    "line 2, deal 1: the solution scores 0, not the claimed -1": forged(
        lambda h, d: d[0].update(best_score=-1)
    ),
    "line 2, deal 1: move 1 (QD): it is covered": forged(lambda h, d: d[0].update(solution="QD")),
    "line 2, deal 1: its score is above": forged(
        lambda h, d: d[0].update(solution="", best_score=35)
    ),
    "line 2, deal 1: its score is above the recipe's -1": forged(
        lambda h, d: h["recipe"].update(max_left=-1)  # Deal 1 scores 0.
    ),
    "line 2, deal 2: that number deals other cards": forged(lambda h, d: d[0].update(number=2)),
    "line 2: it has no deal number": forged(lambda h, d: d[0].update(number=True)),
    "line 3, deal 1: it repeats the deal on line 2": forged(lambda h, d: d[1].update(d[0])),
    "line 3, deal 1: its number is out of order": forged(lambda h, d: swap(d)),
    "line 2, deal 1: its number is before": forged(
        lambda h, d: h["recipe"]["source"].update(start=2)
    ),
    "line 2, deal 1: win_chance is missing": forged(lambda h, d: h["recipe"].update(grader=1)),
}


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_bank_is_refused(cli, folder, reader, fault):
    (folder / "bank").write_bytes(BROKEN[fault])
    done = cli(reader, "bank", status=1)
    assert done.stderr.startswith(f"error: bank: {fault}")
    assert done.stderr.count("\n") == 1
    assert not done.stdout


@pytest.fixture(params=[1, 2, 5])
def small_parts(request, monkeypatch):
    """Even the sample bank goes to a pool, in parts of this many lines."""
    monkeypatch.setattr(verify_job, "FEWEST_DEALS_PER_JOB", 1)
    monkeypatch.setattr(parts, "LARGEST_PART", request.param)
    monkeypatch.setattr(schedule, "OPENING_SIZES", ())


def fault_in(bank, jobs):
    Path("bank").write_bytes(bank)
    with pytest.raises(golfsolve.CheckError) as fault:
        golfsolve.verify("bank", jobs=jobs)
    return str(fault.value)


def repeat_and_then_break(header, deals):
    deals[2], deals[3]["solution"] = deals[0], "XX"


def repeat_without_numbers(header, deals):
    header["recipe"]["source"] = {"kind": "file", "deals": 5, "sha256": ""}
    deals[4] = deals[0]


def test_several_jobs_report_the_first_fault_in_the_same_words(folder, small_parts):
    further = {
        "line 4, deal 1: it repeats the deal on line 2": forged(repeat_and_then_break),
        "line 6, deal 1: it repeats the deal on line 2": forged(repeat_without_numbers),
        "line 4, deal 10: its number is out": forged(lambda h, d: d.insert(1, d.pop(2))),
        "line 5, deal 13: move 1": forged(lambda h, d: d[3].update(solution="XX"))[:-9],
        "line 4, deal 999: that number deals other cards in PySolFC": forged(
            lambda h, d: d[-1].update(number=999), bank=(OLD / "pysolfc.jsonl").read_bytes()
        ),
    }
    for fault, bank in (BROKEN | further).items():
        assert fault_in(bank, jobs=2) == fault_in(bank, jobs=1)
        assert fault_in(bank, jobs=2).startswith(f"bank: {fault}")


def test_several_jobs_give_the_same_report(small_parts):
    assert len(SAMPLES) > 10
    for bank in SAMPLES:
        assert golfsolve.verify(bank, jobs=2) == golfsolve.verify(bank, jobs=1)


@pytest.mark.parametrize("small_parts", [1], indirect=True)
def test_a_part_can_be_checked_in_another_process(small_parts, monkeypatch):
    serve_here = LocalPool._serve_here
    # Only the child takes tasks, until the pool is closed.
    monkeypatch.setattr(LocalPool, "_serve_here", lambda me: me._closed.wait() and serve_here(me))
    assert golfsolve.verify(OLD / "golf.jsonl", jobs=2).scores == {-4: 2, -2: 1, 0: 2}


def test_a_small_bank_starts_no_pool(monkeypatch):
    monkeypatch.setattr(LocalPool, "__init__", None)
    assert golfsolve.verify(OLD / "golf.jsonl", jobs=2).count == 5


@pytest.fixture
def pools(monkeypatch):
    """The jobs of each pool that is opened, where the sample bank has work for two."""
    sizes, start = [], LocalPool.__init__
    monkeypatch.setattr(verify_job, "FEWEST_DEALS_PER_JOB", 2)
    monkeypatch.setattr(LocalPool, "__init__", lambda me, n: sizes.append(n) or start(me, n))
    return sizes


@pytest.mark.parametrize("read", [golfsolve.verify, golfsolve.info])
def test_a_program_that_asks_for_no_jobs_starts_no_pool(pools, read):
    assert read(OLD / "golf.jsonl").count == 5
    assert pools == []


@pytest.mark.parametrize("command", ["verify", "info"])
def test_a_command_uses_as_many_cores_as_the_bank_has_work_for(cli, pools, monkeypatch, command):
    monkeypatch.setattr("golfsolve.commands.banks.default_jobs", lambda: 64)
    cli(command, OLD / "golf.jsonl")
    assert pools == [2]


@pytest.fixture
def replayed(monkeypatch):
    """The numbers of the bank lines that the checker has been given."""
    lines, check = [], checker.DealChecker.check
    monkeypatch.setattr(
        checker.DealChecker, "check", lambda me, at, line: lines.append(at) or check(me, at, line)
    )
    return lines


def test_daily_replays_only_its_days(cli, replayed):
    cli("daily --epoch 2027-01-01 --date 2027-01-02 --to 2027-01-03", OLD / "golf.jsonl")
    assert replayed == [3, 4]


def test_an_extension_replays_only_the_last_deal(folder, replayed):
    (folder / "bank").write_bytes(SOUND.replace(b"\n", b"\r\n"))
    made = golfsolve.generate(golfsolve.rules(), 7, out="bank", jobs=1)
    assert replayed == [6]
    assert made.bank == golfsolve.verify("bank")
    assert deal_lines("bank")[:5] == deal_lines(OLD / "golf.jsonl")


DAMAGED = {fault: BROKEN[fault] for fault in list(BROKEN)[:8]} | {
    "line 4, deal 11: the solution scores -4, not the claimed -5": SOUND.replace(b"-4", b"-5", 1),
    "line 6: text after the last of 4": SOUND.replace(b'"count": 5', b'"count": 4'),
    "line 7: the bank ends after 5 of 6": SOUND.replace(b'"count": 5', b'"count": 6'),
}
"""These faults come from an editor or a disk, which leave the digests as they were."""


def refusal_to_extend(bank):
    Path("bank").write_bytes(bank)
    with pytest.raises(golfsolve.InputError) as refusal:
        golfsolve.generate(golfsolve.rules(), 6, out="bank", jobs=1)
    assert Path("bank").read_bytes() == bank
    return str(refusal.value).removeprefix("bank is not a sound bank (")


@pytest.mark.parametrize("fault", DAMAGED)
def test_damage_to_a_deal_that_is_not_replayed_is_named(cli, fault):
    assert refusal_to_extend(DAMAGED[fault]).startswith(fault)
    assert cli(DAILY, "bank", status=1).stderr.startswith(f"error: bank: {fault}")


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda h, d: d[4].update(number=99), "line 6, deal 99: that number deals other cards"),
        (lambda h, d: d[1].pop("best_score"), "line 3, deal 10: best_score is missing"),
        (lambda h, d: d[1].update(best_score="0"), "line 3, deal 10: best_score is missing"),
        (lambda h, d: d.__setitem__(1, []), "line 3: it is not a JSON object"),
    ],
)
def test_an_extension_refuses_what_it_reads_even_if_the_digest_matches(folder, change, fault):
    assert refusal_to_extend(forged(change)).startswith(fault)


def test_daily_refuses_a_damaged_bank_from_a_pipe():
    edited = SOUND.replace(b"-4", b"-5", 1).decode()
    assert "the bank was edited" in run(DAILY, "/dev/stdin", input=edited, status=1).stderr


@pytest.mark.parametrize(
    ("content", "fault"),
    [(b"", "the file is empty"), (b"{}\n", "not a golfsolve bank"), (b"\xff\x00\n", "not a JSON")],
)
def test_what_is_no_bank_is_refused(cli, folder, content, fault):
    (folder / "bank").write_bytes(content)
    assert fault in cli("verify bank", status=1).stderr


def test_pysol_numbers_are_checked(folder):
    pysol = (OLD / "pysolfc.jsonl").read_bytes()
    (folder / "bank").write_bytes(forged(lambda h, d: d[-1].update(number=999), bank=pysol))
    with pytest.raises(golfsolve.CheckError, match="deal 999: that number deals other cards"):
        golfsolve.verify("bank")


def test_a_byte_order_mark_crlf_and_unknown_fields_are_accepted(folder):
    def add_fields(header, deals):
        header["note"] = deals[0]["note"] = "mine"

    (folder / "bank").write_bytes(b"\xef\xbb\xbf" + forged(add_fields).replace(b"\n", b"\r\n"))
    assert list(golfsolve.read_bank("bank")) == list(golfsolve.read_bank(OLD / "golf.jsonl"))


def test_version_1_banks_open_whole():
    golf = [(deal.number, deal.best_score) for deal in golfsolve.read_bank(OLD / "golf.jsonl")]
    assert golf == [(1, 0), (10, -2), (11, -4), (13, 0), (17, -4)]
    (own,) = golfsolve.read_bank(OLD / "own-graded.jsonl")
    assert (own.id, own.number, own.best_score, own.grade.difficulty) == (
        "my-deal",
        None,
        -4,
        "medium",
    )
    assert golfsolve.verify(OLD / "pysolfc.jsonl").scores == {0: 3}
    custom = golfsolve.verify(OLD / "custom.jsonl")
    assert (custom.count, custom.rules) == (3, golfsolve.rules(file=OLD / "custom.toml"))


def test_a_version_1_bank_can_be_extended(folder):
    shutil.copy(OLD / "golf.jsonl", "bank")
    assert golfsolve.generate(golfsolve.rules(), 8, out="bank", jobs=1).added == 3
    assert deal_lines("bank")[:5] == deal_lines(OLD / "golf.jsonl")


def test_a_version_1_checkpoint_is_taken_up(folder):
    shutil.copy(OLD / "checkpoint.json", "saved")
    before = json.loads((folder / "saved").read_text())["runs"][0]["tally"]
    result = golfsolve.winrate(golfsolve.rules(), 1000, checkpoint="saved")
    assert (result.wins, result.seconds) == (458, before["seconds"])
