"""The checker takes each field of a bank up to its limit, and refuses the first value past it.

These tests call the checker directly, since `verify` has a second reader that would hide a gap.
"""

from functools import reduce
from io import BytesIO
from operator import getitem

import pytest
from support import DATA, forged

from golfsolve.bank.checker import BankReader, RejectedError

GOLF, EASY, OWN, PYSOL = (
    DATA / "version-1" / f"{name}.jsonl" for name in ("golf", "easy", "own-graded", "pysolfc")
)
LEVEL, PYRAMID, SECRET, GRADERS = (
    DATA / "version-2" / f"{name}.jsonl"
    for name in ("level", "pyramid", "secret-week", "two-graders")
)

# Each row has a bank, the path to a field, values that it takes, values that it refuses, and why.
HEADER_FIELDS = [
    (GOLF, "version", [1, 2], [0, "1", True], "has no version"),
    (GOLF, "count", [0], [-1, 5.0], "has no count"),
    (GOLF, "rules variant", ["x"], [1], "variant is not text"),
    (GOLF, "rules level", ["strict"], ["hard"], "unknown level"),
    (GOLF, "rules draw", ["stuck"], ["never"], "unknown draw rule"),
    (GOLF, "rules waste", ["empty", "KS"], ["1S"], "unknown start of the waste"),
    (GOLF, "rules stock", [0], [-1], "stock is not a count"),
    (GOLF, "rules stock", [16], [17], "need more than 52 cards"),
    (GOLF, "rules family", [], ["pyramid"], "unknown key 'family'"),
    (GOLF, "rules slots", [], [[], {"a": 1}], "not a list of slots"),
    (GOLF, "rules slots 0 x", [0], [-1, 0.5, "0"], "slot 0: bad place"),
    (LEVEL, "rules slots 0 y", [0, 0.5], [-0.5], "slot 0: bad place"),
    (GOLF, "rules slots 0 face_down", [True], [1], "not true or false"),
    (GOLF, "rules slots 1 covered_by", [[2, 34]], [[0], [1], [35], 2], "only by later slots"),
    (PYRAMID, "rules slots 0 covered_by", [[27]], [[-1], [0], [28]], "only by other slots"),
    (PYRAMID, "rules passes", [1, 9], [0, 10], "passes is not from 1 to 9"),
    (PYRAMID, "rules stock_top", ["down"], ["left"], "unknown stock_top"),
    (PYRAMID, "rules draw", [], ["stuck"], "they are not Pyramid's"),
    (LEVEL, "rules decks", [1, 4], [0, 5], "decks is not from 1 to 4"),
    (LEVEL, "rules jokers", [0, 8], [-1, 9], "jokers is not from 0 to 8"),
    (LEVEL, "rules deck", [], ["AS"], "two decks"),
    (SECRET, "rules deck", [" ".join(["AS"] * 52)], ["AS 1S"], "not a row of cards"),
    (SECRET, "rules order", [list(range(52))], [[-1], 5], "not a list of places"),
    (SECRET, "rules fixed", [{}], [[]], "fixed is not an object"),
    (SECRET, "rules fixed", [{"0": "AS"}], [{"01": "AS"}, {"1": 1}], "not cards by their places"),
    (SECRET, "rules fixed", [{"51": "AS"}], [{"52": "AS"}], "past the deck"),
    (SECRET, "rules fixed", [], [{"0": "JK"}, {"0": "AS", "1": "AS"}], "lacks a fixed card"),
    (LEVEL, "rules points draw", [-5], [0.5], "bad points"),
    (LEVEL, "rules points run", [[]], [1, ["1"]], "bad points"),
    (GOLF, "recipe max_left", [-255], [-256, None], "max_left is not a score"),
    (GOLF, "recipe grader", [1], [0], "bad grader"),
    (GOLF, "recipe max_nodes", [], [1], "unknown key 'max_nodes'"),
    (LEVEL, "recipe max_nodes", [1], [0], "max_nodes is not a count"),
    (SECRET, "recipe aim", ["best"], ["win"], "unknown aim"),
    (GRADERS, "recipe graders", [[]], [{}], "graders is not a list"),
    (GRADERS, "recipe graders 0 from", [0], [-1], "bad graders"),
    (EASY, "recipe difficulty", ["hard"], ["easy,hard", "any"], "unknown difficulty"),
    (SECRET, "recipe difficulty", ["0-1,hard"], ["easy,", "2-3", 1], "unknown difficulty"),
    (GOLF, "recipe difficulty", [], ["easy"], "needs a grader"),
    (GOLF, "recipe source kind", ["pysolfc"], ["dice"], "unknown source"),
    (GOLF, "recipe source start", [0, 2**32 - 1], [-1, 2**32], "start is no deal number"),
    (LEVEL, "recipe source start", [2**32 - 1], [2**32], "start is no deal number"),
    (PYSOL, "recipe source start", [1, 2**32 - 1], [0, 2**32], "start is no deal number"),
    (OWN, "recipe source deals", [0], [-1], "deals is not a count"),
    (OWN, "recipe source sha256", [""], [1], "sha256 is not text"),
]
DEAL_FIELDS = [
    (GOLF, "cards", [], [None], "cards is missing"),
    (GOLF, "solution", [], [None], "solution is missing"),
    (GOLF, "id", ["x"], [1], "id is not text"),
    (GOLF, "best_score", [0], [-256, 256, 0.0, None], "best_score is missing"),
    (GOLF, "number", [1], [None, -1, 2**32], "it has no deal number"),
    (OWN, "number", [11], [12], "that number deals other cards"),
    (LEVEL, "best_score", [-1, None], [-2, 0], "best_score is not its score"),
    (LEVEL, "best_points", [40500], [-1, None], "best_points is missing"),
    (LEVEL, "points_solution", [], [None], "points_solution is not text"),
    (EASY, "win_chance", [0, 1], [-0.01, 1.01, "1", True], "win_chance is missing"),
    (EASY, "mean_score", [-52, 52], [-53, 53], "mean_score is missing"),
    (SECRET, "mean_score", [-255, 255], [-256, 256], "mean_score is missing"),
    (OWN, "difficulty", ["hard"], ["evil"], "difficulty is missing"),
]


def reader_with(bank, path, value):
    """Read the bank with one field changed. The path starts at `header` or at a deal's index."""
    *parents, key = (int(part) if part.isdigit() else part for part in path.split())

    def change(header, deals):
        reduce(getitem, parents, {"header": header, **dict(enumerate(deals))})[key] = value

    return BankReader(BytesIO(forged(change, bank.read_bytes())))


def each_of(rows):
    names = [f"{bank.stem} {path}" for bank, path, *_ in rows]
    return pytest.mark.parametrize(("bank", "path", "taken", "refused", "fault"), rows, ids=names)


@each_of(HEADER_FIELDS)
def test_a_field_of_the_header(bank, path, taken, refused, fault):
    for value in taken:
        reader_with(bank, f"header {path}", value)
    for value in refused:
        with pytest.raises(RejectedError, match=f"^line 1: .*{fault}"):
            reader_with(bank, f"header {path}", value)


@each_of(DEAL_FIELDS)
def test_a_field_of_a_deal(bank, path, taken, refused, fault):
    for value in taken:
        assert list(reader_with(bank, f"0 {path}", value).deals())
    for value in refused:
        with pytest.raises(RejectedError, match=f"^line 2.*{fault}"):
            list(reader_with(bank, f"0 {path}", value).deals())


def test_each_deal_must_fit_its_own_entry_of_the_difficulty():
    for chance in (0.1, 0.6):
        assert list(reader_with(SECRET, "1 win_chance", chance).deals())
    for chance in (0.09, 0.61):
        with pytest.raises(RejectedError, match=r"^line 3: its win_chance is not within 0\.1-0\.6"):
            list(reader_with(SECRET, "1 win_chance", chance).deals())


@pytest.mark.parametrize("key", ["decks", "jokers"])
def test_a_listed_deck_goes_with_no_other_way_to_make_one(key):
    bank = forged(
        lambda header, deals: header["rules"].update({key: 1, "deck": "AS"}), SECRET.read_bytes()
    )
    with pytest.raises(RejectedError, match="two decks"):
        BankReader(BytesIO(bank))


def test_only_version_2_has_pysol_numbers_beyond_32_bits():
    def starting_at(start):
        def change(header, deals):
            header["version"], header["recipe"]["source"]["start"] = 2, start

        return BytesIO(forged(change, PYSOL.read_bytes()))

    BankReader(starting_at(10**20))
    with pytest.raises(RejectedError, match="start is no deal number"):
        BankReader(starting_at(10**20 + 1))


def test_points_may_be_null_only_under_a_limit():
    def without_points(header, deals):
        deals[0].update(best_points=None, points_solution=None)

    bank = forged(without_points, LEVEL.read_bytes())
    assert len(list(BankReader(BytesIO(bank)).deals())) == 3
    unlimited = forged(lambda header, deals: header["recipe"].pop("max_nodes"), bank)
    with pytest.raises(RejectedError, match="best_points is missing"):
        list(BankReader(BytesIO(unlimited)).deals())
