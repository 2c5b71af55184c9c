"""The `js` and `html` formats: the files in engine/ and page/, joined around a bank's data."""

import re
from collections.abc import Iterator
from dataclasses import replace
from importlib import resources

from golfsolve.bank.exports.contents import Contents, inert_json, iso_date
from golfsolve.bank.exports.web.packing import BLOCK_SIZE, packed_blocks

# Each script comes after those that it imports.
MODULE_SCRIPTS = ("shuffle.js", "unpack.js", "deals.js", "game.js", "module.js")
PAGE_SCRIPTS = (
    "page-words.js",
    "page-catalog.js",
    "page-progress.js",
    "page-session.js",
    "page-geometry.js",
    "page-dom.js",
    "page-table.js",
    "page-drag.js",
    "page-keys.js",
    "page-panels.js",
    "page-picker.js",
    "page-main.js",
)
PAGE_STYLES = ("page.css", "page-table.css", "page-dialogs.css")

_IMPORT = re.compile(r'^import \{[^}]*\} from "\.[\w./-]+\.js";\n+', re.MULTILINE)
_EXPORT_KEYWORD = re.compile(r"^export (?=const |function |class )", re.MULTILINE)


def as_js(contents: Contents) -> Iterator[str]:
    yield "// Written by `golfsolve export`: a bank of deals, and the rules to play them.\n\n"
    yield from _bank_data(contents)
    yield _join_scripts(MODULE_SCRIPTS)


def as_html(contents: Contents) -> Iterator[str]:
    start, middle, end = re.split(r"/\* (?:styles|scripts) go here \*/", _asset("page.html"))
    yield start
    yield "\n".join(map(_asset, PAGE_STYLES))
    yield middle
    yield from as_js(replace(contents, solutions=True))
    yield _join_scripts(PAGE_SCRIPTS)
    yield end


def declarations() -> str:
    """The TypeScript declarations of every exported module."""
    return _asset("module.d.ts")


def _bank_data(contents: Contents) -> Iterator[str]:
    """The constants that the scripts import from "./bank-data.js"."""
    rules = contents.header.rules
    slots = [
        {"x": slot.x, "y": slot.y, "coveredBy": slot.covered_by, "faceDown": slot.face_down}
        for slot in rules.slots
    ]
    constants = {
        "rules": rules.to_json() | {"slots": slots},
        "source": contents.source,
        "count": contents.header.count,
        "epoch": iso_date(contents.epoch),
        "lastDay": iso_date(contents.last_day),
        "BLOCK_SIZE": BLOCK_SIZE,
    }
    for name, value in constants.items():
        yield f"const {name} = {inert_json(value)};\n"
    yield "const BLOCKS = [\n"
    for block in packed_blocks(contents):
        yield f"{inert_json(block)},\n"
    yield "];\n"


def _join_scripts(names: tuple[str, ...]) -> str:
    """ES modules merged into one scope, in which only an `export { ... }` list stays public."""
    return "".join("\n" + _EXPORT_KEYWORD.sub("", _IMPORT.sub("", _asset(name))) for name in names)


def _asset(name: str) -> str:
    folder = "page" if name.startswith("page") else "engine"
    return (resources.files(__package__) / folder / name).read_text(encoding="utf-8")
