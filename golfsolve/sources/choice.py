"""This module opens the source that a job's arguments name."""

import os
from collections.abc import Iterable

from golfsolve.readers.fitting.order import Order
from golfsolve.solver.model.deals.numbering import Shuffle
from golfsolve.solver.model.errors import InputError, is_listing, one_of, quoted
from golfsolve.solver.model.progress import ProgressReport
from golfsolve.solver.model.rules.rule_set import Rules
from golfsolve.sources.given import GivenDeal, bankable_deals
from golfsolve.sources.listed import FileSource
from golfsolve.sources.numbered import NumberedSource
from golfsolve.sources.secret import SecretSource

Source = NumberedSource | SecretSource | FileSource
DealsFrom = str | os.PathLike[str] | Iterable[GivenDeal]


def open_source(
    rules: Rules,
    start: int | None,
    shuffle: str | None,
    deals_from: DealsFrom | None,
    secret: str | os.PathLike[str] | None = None,
    progress: ProgressReport | None = None,
    order: Order = None,
) -> Source:
    if order is not None and not isinstance(deals_from, str | os.PathLike):
        raise InputError("`order` says how a file is arranged, so it needs one as `deals_from`")
    if secret is not None:
        if any(each is not None for each in (start, shuffle, deals_from)):
            raise InputError("`secret` cannot go with `start`, `shuffle` or `deals_from`")
        return SecretSource(rules, secret)
    chosen = Shuffle.MULBERRY32 if shuffle is None else one_of(Shuffle, shuffle, "shuffle")
    if deals_from is None:
        return NumberedSource(rules, chosen, 1 if start is None else start)
    if start is not None:
        raise InputError("`start` is for consecutive numbers, and cannot go with `deals_from`")
    if isinstance(deals_from, str | os.PathLike):
        return FileSource(rules, deals_from, chosen, progress, order)
    if not is_listing(deals_from):
        raise InputError(f"`deals_from` must be a file or an iterable, not {quoted(deals_from)}")
    return FileSource(rules, bankable_deals(rules, chosen, deals_from), chosen, progress)
