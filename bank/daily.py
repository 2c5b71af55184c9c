"""This module maps days to deals: the epoch gets a bank's first, and each later day the next."""

import os
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Any

from golfsolve.bank.bank_file import BankDeal, skimming
from golfsolve.solver.model.errors import InputError, quoted
from golfsolve.solver.model.progress import ProgressReport
from golfsolve.solver.model.rules.rule_set import Rules


@dataclass(frozen=True)
class DailyDeal:
    """This is the deal of one day."""

    date: date
    deal: BankDeal

    def to_json(self) -> dict[str, Any]:
        """Return the date and the fields of the deal's line."""
        return {"date": self.date.isoformat(), **self.deal.to_json()}


def daily(
    bank: str | os.PathLike[str],
    epoch: date,
    day: date | None = None,
    to: date | None = None,
    *,
    progress: ProgressReport | None = None,
) -> list[DailyDeal]:
    """Return the deal of `day` (by default today in UTC), or of each day from `day` through `to`.

    Those deals are replayed, and the bank's digest vouches for the others. A day before `epoch` or
    past the bank's end raises InputError.
    """
    return rules_and_days(bank, epoch, day, to, progress)[1]


def rules_and_days(
    bank: str | os.PathLike[str],
    epoch: date,
    day: date | None,
    to: date | None,
    progress: ProgressReport | None,
) -> tuple[Rules, list[DailyDeal]]:
    """Return the bank's rules with `daily`'s deals, because a pipe cannot be read again."""
    check_date(epoch, "the epoch")
    first = datetime.now(UTC).date() if day is None else check_date(day, "the day")
    last = first if to is None else check_date(to, "the last day")
    if last < first:
        raise InputError(f"the last day, {last}, is before the first, {first}")
    if first < epoch:
        raise InputError(f"{first} has no deal: it is before the epoch, {epoch}")

    wanted = range((first - epoch).days, (last - epoch).days + 1)
    with skimming(bank, progress) as stream:
        lines = (line for index, line in enumerate(stream.lines()) if index in wanted)
        deals = enumerate(stream.replayed(lines), wanted.start)
        days = [DailyDeal(epoch + timedelta(index), deal) for index, deal in deals]
    count = stream.header.count
    if not count:
        raise InputError(f"{first} has no deal: {bank} is empty")
    if count < wanted.stop:
        raise InputError(
            f"{last} has no deal: the last deal of {bank} falls on {last_day(epoch, count)}; "
            f"extend the bank to at least {wanted.stop} deals"
        )
    return stream.header.rules, days


def check_date(value: object, what: str) -> date:
    # A datetime is a date to Python, but which day it means depends on a time zone.
    if not isinstance(value, date) or isinstance(value, datetime):
        raise InputError(f"{what} must be a datetime.date, with no time, not {quoted(value)}")
    return value


def day_of(epoch: date, index: int) -> date | None:
    """Return the day of the deal at `index`, or None past the year 9999, where dates end."""
    return epoch + timedelta(index) if index <= (date.max - epoch).days else None


def last_day(epoch: date | None, count: int) -> date | None:
    """Return the last date that has a deal, if any has."""
    if epoch is None or not count:
        return None
    return day_of(epoch, count - 1) or date.max
