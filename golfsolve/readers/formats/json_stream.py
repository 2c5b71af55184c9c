"""This pull parser walks the outer lists and objects of JSON, and lets `json` read the rest."""

import json
import re
from collections.abc import Iterator
from typing import Any

from golfsolve.solver.model.errors import InputError, quoted
from golfsolve.solver.model.text import each_key_once

LARGEST_VALUE = 64 * 1024
DEEPEST_NESTING = 16

_NOT_SPACE = re.compile(r"[^\s\ufeff]")
_CUT_NUMBER = re.compile(r"\d[.eE+-]{0,2}\Z")
_CUT_TOKEN = re.compile(r".{0,12}\Z")  # This fits `-Infinity`, or a pair of \u escapes.
_TOO_DEEP = f"the JSON is nested more than {DEEPEST_NESTING} deep"
TOO_LARGE = f"a JSON value other than the list of deals is longer than {LARGEST_VALUE} characters"


class JsonStream:
    """The stream is a cursor over chunks of JSON text. It holds one value and one chunk at most."""

    def __init__(self, chunks: Iterator[str]) -> None:
        self.line = 1
        self.characters_read = 0
        self._chunks = chunks
        self._text = ""
        self._at = 0

    def peek(self) -> str:
        """Return the next character that is not a space, or "" at the end of the file."""
        while not (found := _NOT_SPACE.search(self._text, self._at)):
            self._advance(len(self._text))
            if not self._read_more():
                return ""
        self._advance(found.start())
        return found[0]

    def items(self) -> Iterator[int]:
        """Walk a list. At each step, counted from 1, the caller reads one item."""
        return self._steps("[", "]")

    def keys(self) -> Iterator[str]:
        """Walk an object. After each key, the caller reads its value."""
        for _ in self._steps("{", "}"):
            if self.peek() != '"':
                raise self._malformed("expecting a key in double quotes")
            key = self.value()
            self._take(":")
            yield key

    def value(self) -> Any:
        """Read the whole of the next value."""
        self.peek()
        value, end = self._decode()
        if end - self._at > LARGEST_VALUE:
            raise self.refusal(TOO_LARGE)
        if _is_too_deep(value):
            raise self.refusal(_TOO_DEEP)
        self._advance(end)
        return value

    def refusal(self, cause: str) -> InputError:
        return InputError(f"line {self.line}: {cause}")

    def _decode(self) -> tuple[Any, int]:
        """Read on until the value is whole, or is wrong in a way that more text cannot mend."""
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                open_string = error.msg.startswith("Unterminated")
                is_cut = open_string or _CUT_TOKEN.match(self._text, error.pos)
                if not (is_cut and self._read_more_of_value()):
                    self._advance(len(self._text) if open_string else error.pos)
                    raise self._malformed(error.msg.removesuffix(" at").lower()) from None
            except RecursionError:
                raise self.refusal(_TOO_DEEP) from None
            except InputError as error:
                raise self.refusal(str(error)) from None
            except ValueError:
                raise self.refusal("a number has too many digits") from None
            else:
                if not (_CUT_NUMBER.match(self._text, end - 1) and self._read_more_of_value()):
                    return value, end

    def _read_more_of_value(self) -> bool:
        if len(self._text) - self._at > LARGEST_VALUE:
            raise self.refusal(TOO_LARGE)
        return self._read_more()

    def _steps(self, opener: str, closer: str) -> Iterator[int]:
        self._take(opener)
        step = 1
        while self.peek() != closer:
            yield step
            step += 1
            if self.peek() != closer:
                self._take(",")
        self._take(closer)

    def _take(self, symbol: str) -> None:
        if self.peek() != symbol:
            raise self._malformed(f"expecting {quoted(symbol)}")
        self._advance(self._at + 1)

    def _malformed(self, fault: str) -> InputError:
        if self._at == len(self._text):
            return self.refusal("the JSON is cut short")
        rest = self._text[self._at : self._at + 12].partition("\n")[0]
        return self.refusal(f"not valid JSON at {quoted(rest)}: {fault}")

    def _advance(self, to: int) -> None:
        self.line += self._text.count("\n", self._at, to)
        self.characters_read += to - self._at
        self._at = to

    def _read_more(self) -> bool:
        chunk = next(self._chunks, None)
        if chunk is not None:
            self._text, self._at = self._text[self._at :] + chunk, 0
        return chunk is not None


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(DEEPEST_NESTING + 1):
        level = [inner for inner in level if isinstance(inner, list | dict)]
        if not level:
            return False
        level = [x for inner in level for x in (inner.values() if type(inner) is dict else inner)]
    return True


# A fraction stays as it was written, since it can only be an id.
_DECODER = json.JSONDecoder(object_pairs_hook=each_key_once, parse_float=str)
