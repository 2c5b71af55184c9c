"""What goes into an export, whatever its format."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any

from golfsolve.bank.bank_file import BankDeal, Header
from golfsolve.bank.daily import day_of, last_day

_MARKUP_ESCAPES = {ord(mark): f"\\u{ord(mark):04x}" for mark in "<>&"}


@dataclass(frozen=True)
class Contents:
    header: Header
    deals: Iterable[BankDeal]
    """Can be read once, and must be read to its end: that is what verifies the bank."""
    epoch: date | None
    solutions: bool

    @property
    def source(self) -> str:
        return str(self.header.recipe.source["kind"])

    @property
    def numbers_deal_the_cards(self) -> bool:
        """Whether a front end that has our shuffle can do without the cards."""
        return self.source == "mulberry32"

    @property
    def is_limited(self) -> bool:
        return False

    @property
    def count(self) -> int:
        return self.header.count

    @property
    def has_later_days(self) -> bool:
        return False

    @property
    def last_day(self) -> date | None:
        return last_day(self.epoch, self.header.count)

    def records(self) -> Iterator[dict[str, Any]]:
        """Each deal's fields as in the bank, with its date and less its solution if so asked."""
        for index, deal in enumerate(self.deals):
            record = deal.to_json()
            if not self.solutions:
                del record["solution"]
            if self.epoch is not None:
                record = {"date": iso_date(day_of(self.epoch, index)), **record}
            yield record


def iso_date(day: date | None) -> str | None:
    return None if day is None else day.isoformat()


def inert_json(value: object) -> str:
    """Compact JSON on one line of ASCII, which no user's text can turn into markup."""
    return json.dumps(value, separators=(",", ":")).translate(_MARKUP_ESCAPES)
