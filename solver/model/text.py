"""Every reader of users' text shares these encodings, and this check on JSON keys."""

import codecs
from typing import Any

from golfsolve.solver.model.errors import InputError, quoted


def sniff_encoding(start: bytes) -> str:
    """Choose the codec for a file that begins with these bytes. Four are enough."""
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Without a mark, UTF-16 shows itself by the zero half of its first character.
    if start[:2].count(0) == 1 < len(start):
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return "utf-8-sig"


def decode(content: bytes) -> str:
    try:
        return content.decode(sniff_encoding(content[:4]))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line} is not UTF-8 or UTF-16 text: save it as UTF-8") from None


def each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Without this `object_pairs_hook`, `json` silently keeps the last of a repeated key."""
    members = {}
    for key, value in pairs:
        if key in members:
            raise InputError(f"the key {quoted(key)} appears twice")
        members[key] = value
    return members
