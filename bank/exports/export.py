"""Exporting a bank for a front end."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any, BinaryIO

from golfsolve.bank.bank_file import BankStream
from golfsolve.bank.daily import check_date
from golfsolve.bank.exports.as_boards import as_boards
from golfsolve.bank.exports.as_csv import as_csv
from golfsolve.bank.exports.as_json import as_json, as_numbers
from golfsolve.bank.exports.contents import Contents, iso_date
from golfsolve.bank.exports.formats import ExportFormat, format_for
from golfsolve.bank.exports.web.as_html import as_html
from golfsolve.bank.exports.web.as_js import as_js, declarations
from golfsolve.bank.files import new_output_path, open_input, output_path, replacing, writing
from golfsolve.solver.model.errors import InputError, one_of

WRITERS: dict[ExportFormat, Callable[[Contents], Iterator[str]]] = {
    ExportFormat.JSON: as_json,
    ExportFormat.JS: as_js,
    ExportFormat.NUMBERS: as_numbers,
    ExportFormat.CSV: as_csv,
    ExportFormat.BOARDS: as_boards,
    ExportFormat.HTML: lambda contents: as_html([contents]),
}


@dataclass(frozen=True)
class ExportSummary:
    """What `export` wrote."""

    format: ExportFormat
    path: Path | None
    """None where the export went to an open file."""
    count: int
    epoch: date | None
    last_day: date | None
    """The last date that has a deal; None without an epoch, or without deals."""
    declarations: Path | None
    """The TypeScript declarations beside a `js` module that went to a path."""

    def to_json(self) -> dict[str, Any]:
        """The summary as plain data."""
        return {
            "format": self.format.value,
            "path": self.path and str(self.path),
            "count": self.count,
            "epoch": iso_date(self.epoch),
            "last_day": iso_date(self.last_day),
            "declarations": self.declarations and str(self.declarations),
        }


def export(
    bank: str | os.PathLike[str],
    format: str | None = None,  # noqa: A002 - named as the command's option is
    *,
    out: str | os.PathLike[str] | BinaryIO,
    epoch: date | None = None,
    solutions: bool = False,
    force: bool = False,
) -> ExportSummary:
    """Verify a bank, then write it for a front end, to a path or to an open binary file.

    Without `format`, it goes by the path's ending, and otherwise writes `json`.
    `epoch` is the day of the first deal. `solutions` adds them; `html` always has them.
    `force` allows replacing a file. A `js` module at a path gets a `.d.ts` file beside it.
    """
    if epoch is not None:
        check_date(epoch, "the epoch")
    destination = output_path(out) if isinstance(out, str | os.PathLike) else out
    path = destination if isinstance(destination, Path) else None
    chosen = format_for(path) if format is None else one_of(ExportFormat, format, "format")
    declarations_path = None

    with open_input(bank) as file, tempfile.TemporaryFile() as draft:
        if path is not None:
            _check_output(path, Path(bank), force)
            if chosen is ExportFormat.JS:
                declarations_path = _declarations_beside(path)
                _check_output(declarations_path, Path(bank), force)
        deals = BankStream(file, str(bank))
        contents = Contents(deals.header, deals, epoch, solutions)
        # A bank is sound only once read to its end, so until then the text waits in a draft.
        with writing(Path(tempfile.gettempdir())):
            # An id may hold half of a surrogate pair, which UTF-8 cannot.
            pieces = WRITERS[chosen](contents)
            draft.writelines(piece.encode(errors="backslashreplace") for piece in pieces)
            draft.seek(0)
        _deliver(draft, destination)
    if declarations_path is not None:
        with replacing(declarations_path) as file:
            file.write(declarations(contents).encode())
    return ExportSummary(
        chosen, path, deals.header.count, epoch, contents.last_day, declarations_path
    )


def _check_output(path: Path, bank: Path, force: bool) -> None:
    if os.path.exists(path) and path.samefile(bank):  # noqa: PTH110 - Path.exists can raise
        raise InputError(f"{path} is the bank itself: choose another name for the export")
    new_output_path(path, force)


def _declarations_beside(module: Path) -> Path:
    """Where TypeScript looks for a module's declarations."""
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
