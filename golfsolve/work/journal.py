"""The unfinished work of `generate`, in a file that only grows, beside the bank to be.

Line 1 is JSON and says what the work is for. Each further line is a record of tab-separated fields:

    checksum    deals tried    digest of those deals    the bank line of the last, if it was kept

A checksum covers its record and, through the one before, all earlier ones. So whatever a crash
left at the end, the records up to the first bad one are sound, and the rest is cut off.
"""

import json
import os
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

from golfsolve.bank.bank_file import json_line
from golfsolve.bank.checker import LONGEST_LINE
from golfsolve.bank.files import beside, open_input, replacing, writing
from golfsolve.work.batches import Mark

FORMAT = {"format": "golfsolve-partial", "version": 1}
SYNC_SECONDS = 1.0


class Journal:
    def __init__(self, bank: Path) -> None:
        self.path = beside(bank, ".partial")
        self._file: BinaryIO | None = None
        self._checksum = self._sound_bytes = 0
        self._synced = 0.0
        self.has_grown = False

    def purpose(self) -> dict[str, Any] | None:
        """What `start` was given, or None if the file there is not a journal of this version."""
        with open_input(self.path) as file, suppress(ValueError, RecursionError):
            header = json.loads(file.readline(LONGEST_LINE))
            if isinstance(header, dict) and FORMAT.items() <= header.items():
                return {key: value for key, value in header.items() if key not in FORMAT}
        return None

    def start(self, purpose: dict[str, Any]) -> None:
        header = json_line(FORMAT | purpose)
        with replacing(self.path) as file:
            file.write(header)
        self._checksum, self._sound_bytes = zlib.crc32(header), len(header)

    def records(self) -> Iterator[tuple[Mark, bytes]]:
        """The sound records: each one's place in the source, and its bank line if it has one."""
        with open_input(self.path) as file:
            header = file.readline(LONGEST_LINE)
            self._checksum, self._sound_bytes = zlib.crc32(header), len(header)
            while record := file.readline(LONGEST_LINE):
                claimed, _, body = record.partition(b"\t")
                checksum = zlib.crc32(body, self._checksum)
                if claimed != b"%08x" % checksum or not body.endswith(b"\n"):
                    return
                self._checksum, self._sound_bytes = checksum, self._sound_bytes + len(record)
                deals, digest, line = body.split(b"\t")
                yield Mark(int(deals), digest.decode()), line.lstrip(b"\n")

    def append(self, records: list[tuple[Mark, bytes]]) -> None:
        """Add records after the last one that `records` gave, or after the header."""
        with writing(self.path):
            if self._file is None:
                self._file = self.path.open("r+b")
                self.has_grown = True
                self._file.truncate(self._file.seek(self._sound_bytes))
            for mark, line in records:
                body = b"%d\t%s\t%s" % (mark.deals, mark.sha256.encode(), line or b"\n")
                self._checksum = zlib.crc32(body, self._checksum)
                self._file.write(b"%08x\t%s" % (self._checksum, body))
            self._file.flush()
            if time.monotonic() - self._synced > SYNC_SECONDS:
                os.fsync(self._file.fileno())
                self._synced = time.monotonic()

    def close(self) -> None:
        if self._file is not None:
            with suppress(OSError):  # On a full disk, `append` has raised already.
                self._file.close()
            self._file = None
