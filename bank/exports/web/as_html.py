"""The `html` format: the files in page/, joined around the engine and the banks' data."""

import re
from collections.abc import Iterator
from dataclasses import replace

from golfsolve.bank.exports.contents import Contents
from golfsolve.bank.exports.web.as_js import as_js
from golfsolve.bank.exports.web.scripts import asset, join_modules

STYLES = ("page/page.css", "page/page-table.css", "page/page-dialogs.css")


def as_html(banks: list[Contents]) -> Iterator[str]:
    (contents,) = banks
    start, middle, end = re.split(r"/\* (?:styles|scripts) go here \*/", asset("page/page.html"))
    yield start
    yield "\n".join(map(asset, STYLES))
    yield middle
    yield from as_js(replace(contents, solutions=True))
    yield join_modules("page/page-main.js")
    yield end
