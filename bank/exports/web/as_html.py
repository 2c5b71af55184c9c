"""The `html` format is one page: the files in page/, the engine and the banks' data."""

import hashlib
import html
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from golfsolve.bank.exports.contents import Contents, inert_json
from golfsolve.bank.exports.web.as_js import BankData, engine_source
from golfsolve.bank.exports.web.bundler import asset, join_modules
from golfsolve.solver.model.rules.rule_set import Rules, rules_of_play

STYLES = [f"page/styles/{name}.css" for name in ("page", "table", "special-cards", "dialogs")]
FELT_EDGE = "#0b3b2c"
"""A browser's own toolbar takes this colour, which page.css also has."""
POLICY = {
    "default-src": "'none'",
    "script-src": "'unsafe-inline'",
    "style-src": "'unsafe-inline'",
    "img-src": "data:",
    "worker-src": "blob:",
}
"""Under this Content-Security-Policy the page can make no request."""

_PLACEHOLDER = re.compile(r"(?:/\*|<!--) insert (\w+) (?:\*/|-->)")


@dataclass(frozen=True)
class PageBank:
    """The page has a tab for each of these."""

    data: BankData
    practice: BankData | None = None
    """These deals are offered before the first day."""
    site_fields: Mapping[str, Any] = field(default_factory=dict)
    """A site adds these to the bank's `EmbeddedBank`, which page/types.d.ts describes."""


def as_html(banks: list[Contents]) -> Iterator[str]:
    head = head_markup("Solitaire", FELT_EDGE, POLICY)
    return page_html([PageBank(BankData.of(contents)) for contents in banks], head)


def head_markup(title: str, toolbar_colour: str, policy: Mapping[str, str]) -> str:
    directives = "; ".join(f"{name} {sources}" for name, sources in policy.items())
    return (
        f'<meta http-equiv="Content-Security-Policy" content="{directives}">\n'
        f'<meta name="theme-color" content="{toolbar_colour}">\n'
        f"<title>{html.escape(title)}</title>"
    )


def page_html(
    banks: Sequence[PageBank], head: str, css: str = "", site: Mapping[str, Any] | None = None
) -> Iterator[str]:
    """Fill in page.html. `head` is markup, and `site` is the `Site` of page/types.d.ts."""
    inserts: dict[str, Iterable[str]] = {
        "head": [head],
        # To CSS, `<\/` is the same text as `</`, but it cannot close the style element.
        "styles": [*map(asset, STYLES), css.replace("</", r"<\/")],
        "site": [inert_json(site)],
        "banks": _banks_json(banks),
        "engine": [engine_source(bank.data.rules for bank in banks)],
        "worker": [asset("page/hints/worker.js")],
        "scripts": [join_modules("page/main.js")],
    }
    start, *rest = _PLACEHOLDER.split(asset("page/page.html"))
    yield start
    for name, text in zip(rest[::2], rest[1::2], strict=True):
        yield from inserts[name]
        yield text


def _banks_json(banks: Sequence[PageBank]) -> Iterator[str]:
    yield "["
    for index, bank in enumerate(banks):
        rules = bank.data.rules
        fields = {"rulesHash": _rules_hash(rules), "ruleFile": rules.to_json(), **bank.site_fields}
        yield f'{"," if index else ""}{inert_json(fields).removesuffix("}")},"data":'
        yield from bank.data.as_json(solutions=True)
        if bank.practice:
            yield ',"practice":'
            yield from bank.practice.as_json(solutions=True)
        yield "}"
    yield "]"


def _rules_hash(rules: Rules) -> str:
    """Hash all that the rules say about play, without their name.

    Players' progress is stored under this hash, so it must never change for the same rules.
    """
    unnamed = json.dumps(rules_of_play(rules).to_json() | {"variant": ""}, sort_keys=True)
    return hashlib.sha256(unnamed.encode()).hexdigest()[:12]
