"""The header and the deals that go into an export, whatever its format."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice
from typing import Any

from golfsolve.bank.bank_file import BankDeal, Header
from golfsolve.bank.daily import day_of, last_day

_MARKUP_ESCAPES = {ord(mark): f"\\u{ord(mark):04x}" for mark in "<>&"}


@dataclass(frozen=True)
class Contents:
    header: Header
    deals: Iterable[BankDeal]
    """The deals may be a stream, so a writer reads them only once."""
    epoch: date | None
    solutions: bool
    has_later_days: bool = False
    """Whether more deals are to come after these."""

    @property
    def count(self) -> int:
        return self.header.count

    @property
    def source(self) -> str:
        return str(self.header.recipe.source.kind)

    @property
    def is_limited(self) -> bool:
        """Whether a deal's best score may be unproven."""
        return self.header.recipe.max_nodes is not None

    @property
    def last_day(self) -> date | None:
        return last_day(self.epoch, self.count)

    def up_to(self, day: date | None) -> "Contents":
        """Leave out the deals after `day`, and the count and the digest that would reveal them."""
        if day is None or self.epoch is None:
            return self
        count = max((day - self.epoch).days + 1, 0)
        # A bank that ends on that very day is one that its owner extends day by day.
        if count > self.count:
            return self
        header = replace(self.header, count=count, sha256="")
        return replace(self, header=header, deals=islice(self.deals, count), has_later_days=True)

    def records(self) -> Iterator[dict[str, Any]]:
        """Yield each deal's bank record with its date, and with its solutions only if asked."""
        for index, deal in enumerate(self.deals):
            record = deal.to_json()
            if not self.solutions:
                record = {name: record[name] for name in record if not name.endswith("solution")}
            if self.epoch is not None:
                record = {"date": iso_date(day_of(self.epoch, index)), **record}
            yield record


def iso_date(day: date | None) -> str | None:
    return None if day is None else day.isoformat()


def inert_json(value: object) -> str:
    """Return compact JSON on one line of ASCII, in which no text can act as HTML markup."""
    return json.dumps(value, separators=(",", ":")).translate(_MARKUP_ESCAPES)
