"""Large files are read in a fixed amount of memory, and absurd ones refused in as little."""

import json
import subprocess
import sys
import tracemalloc
from functools import partial

import pytest
from deal_files import BOARD, CARDS, DECK, GOLF, SAMPLES, deals_in, lines, row, saved

from golfsolve.readers.formats.json_stream import DEEPEST_NESTING
from golfsolve.readers.reader import read_deals
from golfsolve.readers.words.streams import LONGEST_LINE
from golfsolve.solver.model.deals.values import Deal
from golfsolve.solver.model.errors import GolfsolveError, InputError

MEGABYTE = 2**20
slow = partial(pytest.param, marks=pytest.mark.slow)
RECORD = json.dumps({"id": 1, "cards": DECK})


def read_with_peak_memory(path):
    """The count of deals or the refusal, and the most bytes in use on the way."""
    tracemalloc.start()
    try:
        try:
            outcome = sum(1 for _ in read_deals(path, GOLF))
        except GolfsolveError as error:
            outcome = str(error)
        return outcome, tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("start", "deal", "end"),
    [
        ("", lines(DECK), ""),
        slow("id,cards\n", lines(row("a", DECK)), ""),
        slow("", BOARD, ""),
        slow("", lines(RECORD), ""),
        slow("[", json.dumps(CARDS) + ",", "]"),
        ('{"deals": [', RECORD + ",", "]}"),
    ],
    ids=["text", "csv", "boards", "json lines", "json on one line", "wrapped json on one line"],
)
def test_ten_times_the_deals_need_no_more_memory(tmp_path, start, deal, end):
    padded = deal.replace(" ", " " * 20)  # So that few deals fill many reads.
    peaks = []
    for count in (100, 1000):
        path = saved(tmp_path, start + (padded * count).removesuffix(",") + end)
        outcome, peak = read_with_peak_memory(path)
        assert outcome == count
        peaks.append(peak)
    assert peaks[1] < peaks[0] + 20_000  # Keeping the cards alone would take 180,000 more.


@pytest.mark.parametrize(
    ("start", "filler", "message"),
    [
        (lines(DECK), "TS ", "line 2: the line is longer than 65536 characters"),
        ("", " ", "line 1: the line is longer than 65536 characters"),
        ("", "\0", "line 1: this is not text"),
        ("", "TS\n", "line 1: the rank T appears 52 times, not 4"),
        slow(f'id,cards\n"a,{DECK}', "more\n", "line 2: a quoted cell is still open"),
        ("", "[", "line 1: the JSON is nested more than 16 deep"),
        ("", '{"a":', "line 1: the JSON is nested more than 16 deep"),
        ('["', "TS ", "line 1: a JSON value other than the list of deals is longer than 65536"),
        ("[[", '"TS",\n', "line 1: a JSON value other than the list of deals is longer than 65536"),
        ("[", '"TS",', "line 1: the deck has far more than 52 cards"),
        ("[[1 2", " ", "line 1: not valid JSON at '2"),
        ('{"format": "golfsolve-bank"', " ", "line 1: the line is longer than 65536 bytes"),
    ],
)
def test_input_past_the_limits_is_refused_in_little_memory(tmp_path, start, filler, message):
    path = saved(tmp_path, start + filler * (8 * MEGABYTE // len(filler)))
    outcome, peak = read_with_peak_memory(path)
    assert outcome.startswith(f"{path}: {message}")
    assert peak < 2 * MEGABYTE


@pytest.mark.slow
def test_an_object_cannot_have_endless_keys(tmp_path):
    path = saved(tmp_path, json.dumps(dict.fromkeys(range(200_000))))
    outcome, peak = read_with_peak_memory(path)
    assert "line 1: a JSON value other than the list of deals is longer" in outcome
    assert peak < MEGABYTE


def test_the_longest_line(tmp_path):
    assert deals_in(tmp_path, lines(DECK.ljust(LONGEST_LINE))) == [Deal(DECK)]
    with pytest.raises(InputError, match="line 1: the line is longer"):
        deals_in(tmp_path, lines(DECK.ljust(LONGEST_LINE + 1)))


def test_the_deepest_nesting(tmp_path):
    def nested(depth):
        return f'{{"cards": "{DECK}", "notes": {"[" * depth}{"]" * depth}}}'

    assert deals_in(tmp_path, nested(DEEPEST_NESTING)) == [Deal(DECK)]
    with pytest.raises(InputError, match="line 1: the JSON is nested more than"):
        deals_in(tmp_path, nested(DEEPEST_NESTING + 1))


def test_reading_standard_input_does_not_load_numba():
    script = (
        "import sys\n"
        "from golfsolve.readers.reader import read_deals\n"
        "from golfsolve.solver.model.rules.variants import rules\n"
        "print(next(read_deals('-', rules())).cards, {'numba'} & set(sys.modules))"
    )
    board = (SAMPLES / "good" / "board.txt").read_text()
    output = subprocess.check_output([sys.executable, "-P", "-c", script], input=board, text=True)
    assert output == f"{DECK} set()\n"
