"""A file is decoded as a stream and without seeking, so that pipes and huge files both work."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from golfsolve.solver.model.errors import InputError
from golfsolve.solver.model.text import sniff_encoding

CHUNK_SIZE = 16 * 1024
LONGEST_LINE = 64 * 1024

_JSON_ENDS = re.compile(r'\s*(\{.*\}|\[\s*["[{].*\])')  # A program may send it with no line end.


def text_chunks(file: io.BufferedIOBase) -> Iterator[str]:
    """Yield text as it arrives, with LF for every line end.

    A byte that cannot be decoded becomes U+FFFD, which does no harm in a title or a note.
    """
    data = file.read(4)
    decoder = codecs.getincrementaldecoder(sniff_encoding(data))("replace")
    newlines = io.IncrementalNewlineDecoder(decoder, translate=True)
    while data:
        yield newlines.decode(data)
        data = file.read1(CHUNK_SIZE)
    yield newlines.decode(b"", final=True)


def read_start(chunks: Iterator[str]) -> str:
    """Take enough text to tell the format: the first line that is not blank, or a JSON value."""
    text = ""
    for chunk in chunks:
        text += chunk
        if "\n" in text.lstrip() or len(text) > LONGEST_LINE or _JSON_ENDS.fullmatch(text):
            break
    return text


class Lines(Iterator[str]):
    """This iterator counts a text's lines, and lets a reader that looked ahead put them back."""

    def __init__(self, chunks: Iterable[str]) -> None:
        self.number = 0
        self._lines = _checked_lines(chunks)
        self._put_back: list[str] = []

    def __next__(self) -> str:
        line = self._put_back.pop() if self._put_back else next(self._lines)
        self.number += 1
        return line

    @property
    def where(self) -> str:
        """Name the line that was taken last, for a message."""
        return f"line {self.number}"

    def put_back(self, lines: Sequence[str]) -> None:
        """Undo the taking of these lines, which must be the last ones taken, in their order."""
        self._put_back += reversed(lines)
        self.number -= len(lines)


def _checked_lines(chunks: Iterable[str]) -> Iterator[str]:
    number, unfinished = 1, ""
    for chunk in chunks:
        *lines, unfinished = (unfinished + chunk).split("\n")
        for line in lines:
            yield _checked(number, line)
            number += 1
        _checked(number, unfinished)
    yield _checked(number, unfinished)


def _checked(number: int, line: str) -> str:
    if "\0" in line:
        raise InputError(f"line {number}: this is not text: save the deals as CSV or plain text")
    if len(line) > LONGEST_LINE:
        raise InputError(f"line {number}: the line is longer than {LONGEST_LINE} characters")
    return line.removeprefix("\ufeff")  # Joined files have a byte-order mark at each joint.


class Utf8File(io.RawIOBase):
    """This file encodes text again, because the bank's reader takes bytes."""

    def __init__(self, chunks: Iterable[str]) -> None:
        self._chunks = (chunk.encode() for chunk in chunks if chunk)
        self._unread = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._unread or next(self._chunks, b"")
        size = min(len(data), len(buffer))
        buffer[:size], self._unread = data[:size], data[size:]
        return size
