import time
from datetime import UTC, date, datetime, timedelta

import pytest
from front_end_kit import EPOCH, deals_of

from golfsolve.bank.daily import daily
from golfsolve.solver.model.errors import CheckError, InputError

LAST_DAY = date(2026, 3, 8)


def test_each_day_from_the_epoch_gets_the_next_deal(bank):
    days = daily(bank(), EPOCH, EPOCH, LAST_DAY)
    assert [day.deal for day in days] == deals_of(bank())
    assert [day.date for day in days] == [EPOCH + timedelta(n) for n in range(12)]


def test_a_leap_day_has_its_own_deal(bank):
    [day] = daily(bank(), date(2028, 2, 28), date(2028, 3, 1))
    assert day.to_json() == {"date": "2028-03-01", **deals_of(bank())[2].to_json()}


@pytest.fixture(params=["EAST-14", "WEST+12"])
def far_time_zone(request):
    """At any hour, the date in at least one of these zones is not the date in UTC."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", request.param)
        time.tzset()
        yield
    time.tzset()


def test_the_default_day_is_today_in_utc(bank, far_time_zone):
    before = datetime.now(UTC).date()
    [day] = daily(bank(), before - timedelta(3))
    assert before <= day.date <= datetime.now(UTC).date()


def test_a_longer_bank_keeps_every_past_day(bank):
    assert daily(bank(count=40), EPOCH, EPOCH, LAST_DAY) == daily(bank(), EPOCH, EPOCH, LAST_DAY)


@pytest.mark.parametrize(
    ("day", "to", "cause"),
    [
        (date(2026, 2, 24), None, "2026-02-24 has no deal: it is before the epoch, 2026-02-25"),
        (date(2026, 3, 9), None, "falls on 2026-03-08; extend the bank to at least 13 deals"),
        (EPOCH, date.max, "9999-12-31 has no deal"),
        (LAST_DAY, EPOCH, "the last day, 2026-02-25, is before the first, 2026-03-08"),
        (datetime(2026, 3, 1, 12), None, "the day must be a datetime.date"),
        (EPOCH, "2026-03-01", "the last day must be a datetime.date"),
    ],
)
def test_a_day_without_a_deal_is_refused(bank, day, to, cause):
    with pytest.raises(InputError, match=cause):
        daily(bank(), EPOCH, day, to)


def test_an_empty_bank_has_no_days(empty_bank):
    with pytest.raises(InputError, match="is empty"):
        daily(empty_bank, EPOCH, EPOCH)


def test_a_fault_after_the_wanted_day_is_still_found(bank, tmp_path):
    cut = tmp_path / "cut.jsonl"
    cut.write_bytes(bank().read_bytes()[:-5])
    with pytest.raises(CheckError, match="line 13"):
        daily(cut, EPOCH, EPOCH)
