"""The `html` format: the files in page/, joined around the engine and the banks' data."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from golfsolve.bank.exports.contents import Contents
from golfsolve.bank.exports.web.as_js import bank_literal, engine_source
from golfsolve.bank.exports.web.scripts import asset, join_modules
from golfsolve.solver.model.rules.rule_set import Rules

STYLES = ("page/styles/page.css", "page/styles/table.css", "page/styles/dialogs.css")
_GAP = re.compile(r"/\* insert (\w+) \*/")


def as_html(banks: list[Contents]) -> Iterator[str]:
    fillings: dict[str, Iterable[str]] = {
        "styles": map(asset, STYLES),
        "engine": [engine_source(contents.header.rules for contents in banks)],
        "worker": [asset("page/state/worker.js")],
        "shelf": _shelf(banks),
        "scripts": [join_modules("page/main.js")],
    }
    start, *rest = _GAP.split(asset("page/page.html"))
    yield start
    for gap, text in zip(rest[::2], rest[1::2], strict=True):
        yield from fillings[gap]
        yield text


def _shelf(banks: list[Contents]) -> Iterator[str]:
    yield "["
    for index, contents in enumerate(banks):
        fingerprint = _fingerprint(contents.header.rules)
        yield f'{"," if index else ""}{{"fingerprint":"{fingerprint}","data":'
        yield from bank_literal(replace(contents, solutions=True))
        yield "}"
    yield "]"


def _fingerprint(rules: Rules) -> str:
    """Players' progress is stored under it, so it must never change for the same rules."""
    unnamed = json.dumps(rules.to_json() | {"variant": ""}, sort_keys=True)
    return hashlib.sha256(unnamed.encode()).hexdigest()[:12]
