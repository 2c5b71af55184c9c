"""The write-ahead journal of `generate`: an append-only file from which the bank is written.

Line 1 is JSON and says what the work is for. Each further line is a record of tab-separated fields:

    checksum    deals tried    digest of those deals    the bank line of the last, if it was kept

A checksum covers its record and, through the one before, all earlier ones. So whatever a crash
left at the end, the records up to the first bad one are valid, and the rest is cut off.
"""

import json
import os
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from golfsolve.bank.bank_file import json_line
from golfsolve.bank.checker import LONGEST_LINE
from golfsolve.bank.files import beside, open_input, replacing, writing
from golfsolve.work.batches import SourceOffset

FORMAT, VERSIONS = "golfsolve-partial", (1, 2, 3)
SYNC_SECONDS = 1.0


class Record(NamedTuple):
    """Says that the run reached `offset`. If it kept the last deal, `line` is its bank line."""

    offset: SourceOffset
    line: bytes = b""


def journal_of(bank: Path) -> Path:
    return beside(bank, ".partial")


def start_journal(path: Path, header: dict[str, Any], records: Iterable[Record] = ()) -> None:
    """Create or replace a journal atomically. `header` must hold the future bank's `version`."""
    first_line = json_line({"format": FORMAT} | header)
    with replacing(path) as file:
        file.write(first_line)
        _write_records(file, records, zlib.crc32(first_line))


def read_journal_header(path: Path) -> dict[str, Any] | None:
    """Return the first line, or None if the file is no journal of a known version."""
    with open_input(path) as file, suppress(ValueError, RecursionError):
        header = json.loads(file.readline(LONGEST_LINE))
        if isinstance(header, dict) and header.get("format") == FORMAT:
            return header if header.get("version") in VERSIONS else None
    return None


def read_records(path: Path) -> Iterator[Record]:
    with open_input(path) as file:
        checksum = zlib.crc32(file.readline(LONGEST_LINE))
        for body, _ in _valid_records(file, checksum):
            deals, digest, line = body.split(b"\t")
            yield Record(SourceOffset(int(deals), digest.decode()), line.lstrip(b"\n"))


class JournalWriter:
    """Cuts a journal off after its last valid record, and appends to it."""

    def __init__(self, path: Path) -> None:
        self._path, self._synced = path, 0.0
        with writing(path):
            self._file = path.open("r+b")
            self._checksum = zlib.crc32(self._file.readline(LONGEST_LINE))
            valid_end = self._file.tell()
            for _, checksum in _valid_records(self._file, self._checksum):
                self._checksum, valid_end = checksum, self._file.tell()
            self._file.truncate(self._file.seek(valid_end))

    def append(self, records: Iterable[Record]) -> None:
        with writing(self._path):
            self._checksum = _write_records(self._file, records, self._checksum)
            self._file.flush()
            if time.monotonic() - self._synced > SYNC_SECONDS:
                os.fsync(self._file.fileno())
                self._synced = time.monotonic()

    def close(self) -> None:
        with suppress(OSError):  # On a full disk, `append` has raised already.
            self._file.close()


def _valid_records(file: BinaryIO, checksum: int) -> Iterator[tuple[bytes, int]]:
    """Yield each record's body and checksum, up to the first that does not match."""
    while record := file.readline(LONGEST_LINE):
        claimed, _, body = record.partition(b"\t")
        checksum = zlib.crc32(body, checksum)
        if claimed != b"%08x" % checksum or not body.endswith(b"\n"):
            return
        yield body, checksum


def _write_records(file: BinaryIO, records: Iterable[Record], checksum: int) -> int:
    """Write the records, and return the last one's checksum."""
    for offset, line in records:
        body = b"%d\t%s\t%s" % (offset.deals, offset.sha256.encode(), line or b"\n")
        checksum = zlib.crc32(body, checksum)
        file.write(b"%08x\t%s" % (checksum, body))
    return checksum
