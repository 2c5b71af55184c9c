"""This module has several jobs check a large bank, each a part of its lines at a time.

A job sees only its own part. So this process tests that the part fits after the earlier ones: that
it repeats none of their deals, and that its numbers go on from theirs. If it may not, or if the job
found a fault, this process checks the part again itself. The first fault is therefore the one that
a single job would report, in the same words.
"""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import islice
from typing import NamedTuple

from golfsolve.bank.bank_file import BankStream, Header, LineChecker, NumberedLine
from golfsolve.bank.summary import BankStats
from golfsolve.solver.model.errors import CheckError
from golfsolve.work.interface import Pool

LARGEST_PART, SMALLEST_PART = 8192, 512
PARTS_LEFT = 8
"""A part takes at most one in this many of the lines left, so that the jobs end together."""

Part = list[NumberedLine]


class Checked(NamedTuple):
    """A part that is sound by itself leaves these."""

    stats: BankStats
    first_seen: dict[bytes, int]
    first_number: int
    """As in the checker, this and `last_number` are -1 unless the source's numbers must rise."""
    last_number: int


def stats_in_parts(stream: BankStream, open_pool: Callable[[], Pool]) -> BankStats:
    """Do as `stream.stats` does, on a pool of workers."""
    from golfsolve.work.schedule import run_in_order  # This loads NumPy, which no worker needs.

    header = stream.header
    checker, stats = LineChecker(header, stream.name), BankStats(header.rules, header.recipe)
    task, parts = partial(_check_apart, header), _Parts(stream)
    with closing(run_in_order(open_pool, task, parts.take, LARGEST_PART)) as outcomes:
        for part, checked in outcomes:
            if checked is None or not _fits_after(checker, checked):
                checked = _check(header, checker, part)
            checker.first_seen |= checked.first_seen
            checker.last_number = checked.last_number
            stats.extend(checked.stats)
    return stats


def _fits_after(checker: LineChecker, checked: Checked) -> bool:
    is_in_order = checked.first_number < 0 or checked.first_number > checker.last_number
    return is_in_order and checker.first_seen.keys().isdisjoint(checked.first_seen.keys())


def _check_apart(header: Header, part: Part) -> Checked | None:
    try:
        return _check(header, LineChecker(header, "the part"), part)
    except CheckError:
        return None


def _check(header: Header, checker: LineChecker, part: Part) -> Checked:
    stats = BankStats(header.rules, header.recipe)
    stats.add(checker.check(*part[0]))
    first_number = checker.last_number
    for line_number, line in part[1:]:
        stats.add(checker.check(line_number, line))
    return Checked(stats, checker.first_seen, first_number, checker.last_number)


class _Parts:
    """This cuts a bank into parts. A fault in reading waits for the lines before it to be taken."""

    def __init__(self, stream: BankStream) -> None:
        self._lines, self._left = stream.lines(), stream.header.count
        self._fault: CheckError | None = None

    def take(self, size: int) -> Part:
        part: Part = []
        size = min(size, max(self._left // PARTS_LEFT, SMALLEST_PART))
        try:
            for line in islice(self._lines, size):
                part.append(line)
        except CheckError as fault:
            self._fault = fault
        if self._fault and not part:
            raise self._fault
        self._left -= len(part)
        return part
