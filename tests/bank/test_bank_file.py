"""Every reader refuses a broken bank with its line and cause, and opens those of old releases."""

import json
import shutil
from functools import partial

import pytest
import support
from support import DATA, deal_lines

import golfsolve

OLD = DATA / "version-1"
SOUND = (OLD / "golf.jsonl").read_bytes()
READERS = ["verify", "info", "export", "daily --epoch 2027-01-01 --date 2027-01-01", "solve"]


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
