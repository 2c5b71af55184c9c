"""What several test files share."""

import csv
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import time
from functools import cache
from pathlib import Path

import pytest

import golfsolve
from golfsolve.bank.checker import recipe_digest
from golfsolve.solver.model.deals.numbering import Shuffle
from golfsolve.solver.model.deals.shuffles import numbered_decks

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
COMMAND = [sys.executable, "-P", "-m", "golfsolve"]


@cache
def known_scores():
    """By `variant/level/draw`, the best scores of deals 1 to 1,000."""
    with (DATA / "best-scores.csv").open() as file:
        rows = list(csv.DictReader(file))
    return {name: [int(row[name]) for row in rows] for name in rows[0] if name != "number"}


def rules_named(name):
    return golfsolve.rules(*name.split("/"))


def first_decks(rules, count):
    return numbered_decks(rules, Shuffle.MULBERRY32, range(1, count + 1))


def command(*arguments):
    """The real command line. Strings are split into words; paths stay whole."""
    words = [part.split() if isinstance(part, str) else [str(part)] for part in arguments]
    return COMMAND + [word for part in words for word in part]


def run(*arguments, status=0, **options):
    done = subprocess.run(
        command(*arguments), capture_output=True, text=True, timeout=300, **options
    )
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done


def start(*arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command(*arguments), text=True, **pipes | options)


def program(*names):
    """The first of these on PATH. Without one the test is skipped, or in CI fails."""
    for name in names:
        if path := shutil.which(name):
            return path
    reason = f"{names[0]} is not installed; .ci/install-test-tools installs it on Debian"
    return pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)


def wait_until(condition, what):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.01)


def wait_for_records(journal, count):
    wait_until(
        lambda: journal.exists() and journal.read_bytes().count(b"\n") > count,
        f"{journal} has {count} records",
    )


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def subschemas(schema):
    yield schema
    for keyword, value in schema.items():
        if keyword in ("properties", "$defs"):
            value = list(value.values())
        for part in value if isinstance(value, list) else [value]:
            if isinstance(part, dict):
                yield from subschemas(part)


def assert_suits_strict_validators(root):
    """Go's regular expressions cannot look ahead, and Ajv's strict mode wants the rest."""
    typed_keywords = {"properties", "required", "items", "pattern", "minimum", "maximum"}
    for schema in subschemas(root):
        assert not re.search(r"\(\?[=!<]|\\[1-9]", schema.get("pattern", ""))
        assert "type" in schema or schema is root.get("if") or not typed_keywords & schema.keys()
        assert {*schema.get("required", [])} <= schema.get("properties", {}).keys()
        assert isinstance(schema.get("type", ""), str) or schema["type"][1:] == ["null"]


def deal_lines(bank):
    return Path(bank).read_bytes().splitlines(keepends=True)[1:]


def forged(change, bank):
    """The bank after `change(header, deals)`, with digests that match it again."""
    header, *deals = json_lines(bank.decode())
    change(header, deals)
    lines = "".join(json.dumps(deal) + "\n" for deal in deals).encode()
    header["sha256"] = hashlib.sha256(lines).hexdigest()
    header["recipe_sha256"] = recipe_digest(header["rules"], header["recipe"])
    return json.dumps(header).encode() + b"\n" + lines
