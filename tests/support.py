"""What several test files share."""

import csv
import hashlib
import json
import subprocess
import sys
import time
from functools import cache
from pathlib import Path

import golfsolve
from golfsolve.bank.checker import recipe_digest
from golfsolve.solver.model.deals.shuffles import Shuffle, numbered_decks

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
