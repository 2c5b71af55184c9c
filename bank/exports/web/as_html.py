"""The `html` format is one page: the files in page/, the engine and the banks' data."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from golfsolve.bank.exports.contents import Contents
from golfsolve.bank.exports.web.as_js import bank_literal, engine_source
from golfsolve.bank.exports.web.bundler import asset, join_modules
from golfsolve.solver.model.rules.rule_set import Rules

STYLES = ("page/styles/page.css", "page/styles/table.css", "page/styles/dialogs.css")
_PLACEHOLDER = re.compile(r"/\* insert (\w+) \*/")


def as_html(banks: list[Contents]) -> Iterator[str]:
    inserts: dict[str, Iterable[str]] = {
        "styles": map(asset, STYLES),
        "engine": [engine_source(contents.header.rules for contents in banks)],
        "worker": [asset("page/hints/worker.js")],
        "banks": _banks_json(banks),
        "scripts": [join_modules("page/main.js")],
    }
    start, *rest = _PLACEHOLDER.split(asset("page/page.html"))
    yield start
    for name, text in zip(rest[::2], rest[1::2], strict=True):
        yield from inserts[name]
        yield text


def _banks_json(banks: list[Contents]) -> Iterator[str]:
    yield "["
    for index, contents in enumerate(banks):
        rules_hash = _rules_hash(contents.header.rules)
        yield f'{"," if index else ""}{{"rulesHash":"{rules_hash}","data":'
        yield from bank_literal(replace(contents, solutions=True))
        yield "}"
    yield "]"


def _rules_hash(rules: Rules) -> str:
    """Hash all the rules but their name.

    Players' progress is stored under this hash, so it must never change for the same rules.
    """
    unnamed = json.dumps(rules.to_json() | {"variant": ""}, sort_keys=True)
    return hashlib.sha256(unnamed.encode()).hexdigest()[:12]
