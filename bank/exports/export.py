"""Verify banks, and write them in one of the export formats."""

import codecs
import logging
import os
import shutil
import tempfile
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import date
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import Any, BinaryIO

from golfsolve.bank.bank_file import BankStream
from golfsolve.bank.daily import check_date
from golfsolve.bank.exports.as_boards import as_boards
from golfsolve.bank.exports.as_csv import as_csv
from golfsolve.bank.exports.as_json import as_json
from golfsolve.bank.exports.as_numbers import as_numbers, how_to_deal
from golfsolve.bank.exports.contents import Contents, iso_date
from golfsolve.bank.exports.formats import ExportFormat, format_for, has_known_ending
from golfsolve.bank.exports.web.as_html import as_html
from golfsolve.bank.exports.web.as_js import as_js, declarations
from golfsolve.bank.files import (
    is_same_path,
    new_output_path,
    open_input,
    output_path,
    replacing,
    writing,
)
from golfsolve.solver.model.deals.numbering import Shuffle
from golfsolve.solver.model.errors import InputError, one_of, quoted
from golfsolve.solver.model.progress import Progress, ProgressReport

WRITERS: dict[ExportFormat, Callable[[Contents], Iterator[str]]] = {
    ExportFormat.JSON: as_json,
    ExportFormat.JS: as_js,
    ExportFormat.NUMBERS: as_numbers,
    ExportFormat.CSV: as_csv,
    ExportFormat.BOARDS: as_boards,
}
"""The writer of each format that holds a single bank."""

FileName = str | os.PathLike[str]

log = logging.getLogger("golfsolve")


@dataclass(frozen=True)
class ExportSummary:
    """What `export` wrote."""

    format: ExportFormat
    path: Path | None
    """The file that was written, or None if the export went to an open file."""
    count: int
    """How many deals were written, from all the banks together."""
    epoch: date | None
    last_day: date | None
    """The last date that has a deal, or None without an epoch or without deals.

    With several banks, it is the last date of the bank that ends first.
    """
    declarations: Path | None
    """The TypeScript declarations beside a `js` module that went to a path."""
    bank_last_day: date | None = None
    """What `last_day` would be without `to`."""

    def to_json(self) -> dict[str, Any]:
        """Return the summary as plain data."""
        return {
            "format": self.format.value,
            "path": self.path and str(self.path),
            "count": self.count,
            "epoch": iso_date(self.epoch),
            "last_day": iso_date(self.last_day),
            "declarations": self.declarations and str(self.declarations),
            "bank_last_day": iso_date(self.bank_last_day),
        }


def export(
    bank: FileName | Sequence[FileName],
    format: str | None = None,  # noqa: A002 - named as the command's option is
    *,
    out: FileName | BinaryIO,
    epoch: date | None = None,
    to: date | None = None,
    solutions: bool = False,
    bom: bool = False,
    force: bool = False,
    progress: ProgressReport | None = None,
) -> ExportSummary:
    """Verify a bank, then write it for a front end, to a path or to an open binary file.

    Without `format`, it goes by the path's ending, and otherwise writes `json`. Only `html` takes
    a list of several banks. `epoch` is the day of the first deal, and `to` the last day to include.
    `solutions` adds them; `html` always has them. `bom` marks a `csv` as UTF-8, for Excel.
    `force` allows replacing a file. A `js` module at a path gets a `.d.ts` file beside it.
    """
    destination = output_path(out) if isinstance(out, str | os.PathLike) else out
    path = destination if isinstance(destination, Path) else None
    chosen = format_for(path) if format is None else one_of(ExportFormat, format, "format")
    declarations_path = _declarations_beside(path) if path and chosen is ExportFormat.JS else None
    names = _bank_names(bank, chosen)
    _check_options(chosen, epoch, to, bom)

    with ExitStack() as stack:
        files = [stack.enter_context(open_input(name)) for name in names]
        for output in filter(None, (path, declarations_path)):
            _check_output(output, names, force)
        streams = _open_banks(files, names, progress)
        whole = [Contents(stream.header, iter(stream), epoch, solutions) for stream in streams]
        banks = [contents.up_to(to) for contents in whole]
        # A bank is verified only once it is read to its end, so the text waits in a draft.
        with writing(Path(tempfile.gettempdir())):
            draft = stack.enter_context(tempfile.TemporaryFile())
            draft.write(codecs.BOM_UTF8 if bom else b"")
            pieces = as_html(banks) if chosen is ExportFormat.HTML else WRITERS[chosen](*banks)
            # An id may hold half of a surrogate pair, which UTF-8 cannot.
            draft.writelines(piece.encode(errors="backslashreplace") for piece in pieces)
            draft.seek(0)
        for contents in whole:
            deque(contents.deals, maxlen=0)  # The days that are left out are checked too.
        _deliver(draft, destination)
    if declarations_path is not None:
        with replacing(declarations_path) as file:
            file.write(declarations(banks[0]).encode())

    if format is None and path and not has_known_ending(path):
        log.warning("%s is JSON, as its ending names no format: choose one with `format`.", path)
    if epoch and to and to < epoch:
        log.warning("The export has no deals: `to`, %s, is before `epoch`, %s.", to, epoch)
    _log_notices(chosen, banks)
    count = sum(contents.count for contents in banks)
    return ExportSummary(
        chosen, path, count, epoch, _first_end(banks), declarations_path, _first_end(whole)
    )


def _bank_names(bank: Any, chosen: ExportFormat) -> list[FileName]:
    names = list(bank) if isinstance(bank, list | tuple) else [bank]
    if not names or not all(isinstance(name, str | os.PathLike) for name in names):
        raise InputError(f"the bank must be a file's name, or a list of them, not {quoted(bank)}")
    if len(names) > 1 and chosen is not ExportFormat.HTML:
        raise InputError(
            f"the {chosen} format holds one bank, not {len(names)}: "
            "export each by itself, or all as one page with `format` html"
        )
    for one, other in combinations(names, 2):
        if is_same_path(one, other):
            raise InputError(f"{other} is given twice")
    return names


def _check_options(chosen: ExportFormat, epoch: date | None, to: date | None, bom: bool) -> None:
    if epoch is not None:
        check_date(epoch, "the epoch")
    if to is not None:
        check_date(to, "the last day")
        if epoch is None:
            raise InputError("`to` needs `epoch`, the day of the first deal")
    if bom and chosen is not ExportFormat.CSV:
        raise InputError(f"`bom` is for the csv format, not {chosen}")


def _check_output(path: Path, banks: list[FileName], force: bool) -> None:
    if os.path.exists(path) and any(map(path.samefile, banks)):  # noqa: PTH110 - Path's can raise
        raise InputError(f"{path} is the bank itself: choose another name for the export")
    new_output_path(path, force)


def _open_banks(
    files: list[BinaryIO], names: list[FileName], progress: ProgressReport | None
) -> list[BankStream]:
    """Open a stream on each file, and report their progress as one total."""
    done = [0] * len(files)

    def report(index: int, own: Progress) -> None:
        done[index], total = own.done, sum(stream.header.count for stream in streams)
        if progress:
            progress(Progress(sum(done), total, sum(done), total))

    streams = [
        BankStream(file, str(names[index]), partial(report, index))
        for index, file in enumerate(files)
    ]
    return streams


def _log_notices(chosen: ExportFormat, banks: list[Contents]) -> None:
    if chosen is ExportFormat.NUMBERS:
        log.warning(how_to_deal(banks[0].header.rules))
    if any(contents.has_later_days and contents.source in list(Shuffle) for contents in banks):
        log.warning(
            "Later days are left out, but anyone can work them out from the deal numbers. "
            "A bank made with `secret` hides them."
        )


def _first_end(banks: list[Contents]) -> date | None:
    """Return the last day of the bank that ends first."""
    return min(filter(None, (contents.last_day for contents in banks)), default=None)


def _declarations_beside(module: Path) -> Path:
    """Return the path at which TypeScript looks for a module's declarations."""
    if module.suffix == ".mjs":
        return module.with_suffix(".d.mts")
    return module.with_name(module.name.removesuffix(".js") + ".d.ts")


def _deliver(draft: BinaryIO, destination: Path | BinaryIO) -> None:
    if isinstance(destination, Path):
        with replacing(destination) as file:
            shutil.copyfileobj(draft, file)
    else:
        shutil.copyfileobj(draft, destination)
        destination.flush()
