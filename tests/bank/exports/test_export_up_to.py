"""`to` leaves later days out, and all that could tell of them."""

import io
import json
import shutil
from dataclasses import replace
from datetime import date

import pytest
from front_end_kit import EPOCH, deals_of, exported
from support import deal_lines

import golfsolve
from golfsolve.bank.bank_file import read_header, write_bank
from golfsolve.bank.exports.formats import ExportFormat

THIRD_DAY = date(2026, 2, 27)


@pytest.fixture(scope="module", params=["numbers", "secret", "file"])
def short_and_long(request, tmp_path_factory, bank):
    """Make two banks with the same first days, one of which ends on the third."""
    folder = tmp_path_factory.mktemp("banks")
    sources = {"numbers": {}, "secret": {"secret": folder / "key"}, "file": {"deals_from": bank()}}
    for count in (3, 9):
        out = folder / f"{count}.jsonl"
        golfsolve.generate(golfsolve.rules(), count, out=out, jobs=1, **sources[request.param])
    return folder / "3.jsonl", folder / "9.jsonl"


@pytest.mark.parametrize("form", sorted(set(ExportFormat) - {"numbers"}))
def test_the_later_days_change_no_byte(short_and_long, form):
    short, long = (
        exported(path, form, epoch=EPOCH, to=THIRD_DAY, solutions=True) for path in short_and_long
    )
    assert short == long


def test_the_days_up_to_it_are_all_there(bank):
    data = json.loads(exported(bank(), "json", epoch=EPOCH, to=THIRD_DAY))
    numbers = [deal.number for deal in deals_of(bank())[:3]]
    assert (data["count"], data["last_day"], data["has_later_days"]) == (3, "2026-02-27", True)
    assert [deal["number"] for deal in data["deals"]] == numbers
    assert json.loads(exported(bank(), "numbers", epoch=EPOCH, to=THIRD_DAY)) == numbers


@pytest.mark.parametrize("to", [date(2026, 3, 9), date.max])
def test_past_the_banks_end_it_changes_nothing(bank, to):
    assert exported(bank(), "json", epoch=EPOCH, to=to) == exported(bank(), "json", epoch=EPOCH)


def test_a_day_before_the_epoch_gets_a_notice(bank, caplog):
    exported(bank(), "json", epoch=EPOCH, to=EPOCH)
    assert "no deals" not in caplog.text
    exported(bank(), "json", epoch=THIRD_DAY, to=EPOCH)
    assert "has no deals: `to`, 2026-02-25, is before `epoch`, 2026-02-27." in caplog.text


def test_a_later_days_grader_is_not_named(bank, tmp_path):
    header = read_header(bank(grade=True))
    recipe = replace(header.recipe, grader=7, graders=((5, 0), (6, 2), (7, 3)))
    write_bank(tmp_path / "bank", header.rules, recipe, 12, deal_lines(bank(grade=True)))
    cut = json.loads(exported(tmp_path / "bank", "json", epoch=EPOCH, to=THIRD_DAY))["recipe"]
    assert (cut["grader"], [each["version"] for each in cut["graders"]]) == (6, [5, 6])


def test_the_later_days_are_still_verified(bank, tmp_path):
    broken = shutil.copy(bank(), tmp_path / "broken.jsonl")
    broken.write_bytes(broken.read_bytes()[:-20])
    out = io.BytesIO()
    with pytest.raises(golfsolve.CheckError, match="line 13"):
        golfsolve.export(broken, out=out, epoch=EPOCH, to=THIRD_DAY)
    assert out.getvalue() == b""


@pytest.mark.parametrize("form", sorted(set(ExportFormat) - {"numbers"}))
def test_no_export_holds_the_key(bank, form):
    path = bank(secret=True, count=3)
    key = max(path.with_name("key").read_text().split(), key=len)
    assert len(key) >= 32
    assert key not in exported(path, form, epoch=EPOCH, solutions=True)


def test_the_command_tells_of_the_banks_own_end(cli, bank):
    stderr = cli("export --epoch 2026-02-25 --to 2026-02-26", bank()).stderr
    assert "run out after 2026-03-08.\nThe days after 2026-02-26 are left out." in stderr


@pytest.mark.parametrize(("recipe", "warns"), [({}, True), ({"secret": True, "count": 3}, False)])
def test_a_notice_says_that_deal_numbers_give_later_days_away(bank, caplog, recipe, warns):
    exported(bank(**recipe), "js", epoch=EPOCH, to=EPOCH)
    assert ("A bank made with `secret` hides them" in caplog.text) == warns
