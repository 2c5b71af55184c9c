"""Lists of deal numbers, and cards that are written as numbers."""

import json
import random

import pytest
from deal_files import (
    GOLF,
    SAMPLES,
    deals_in,
    dealt,
    lines,
    notices,
    ranks_of,
    refusal_of,
    saved,
)

from golfsolve.readers.reader import read_deals
from golfsolve.solver.model.cards import RANKS
from golfsolve.solver.model.deals.pysol import pysol_deal
from golfsolve.solver.model.deals.values import Deal
from golfsolve.solver.model.errors import InputError

FORMS = {
    "json": json.dumps,
    "indented json": lambda numbers: json.dumps(numbers, indent=1),
    "json strings": lambda numbers: json.dumps(list(map(str, numbers))),
    "wrapped json": lambda numbers: json.dumps({"deals": numbers}),
    "a line": lambda numbers: ", ".join(map(str, numbers)),
    "a line each": lambda numbers: lines("# chosen", "Deal", *numbers, "", "# the end"),
}


def shuffled(numbers):
    return random.Random(1).sample(list(numbers), len(numbers))


def numbered(numbers):
    return [Deal(dealt(number), number) for number in numbers]


def test_our_own_numbers_export():
    assert list(read_deals(SAMPLES / "reported" / "numbers.json", GOLF)) == numbered([10, 11, 13])


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "numbers",
    [[11], [7, 2, 4, 4], [*range(52)], [*range(1, 53)], shuffled(range(2, 120)), [2**32 - 1, 0]],
    ids=lambda numbers: f"{len(numbers)} from {numbers[0]}",
)
def test_deal_numbers(tmp_path, caplog, form, numbers):
    assert deals_in(tmp_path, FORMS[form](numbers)) == numbered(numbers)
    assert sum("is read as a deal number" in notice for notice in notices(caplog)) == 1


@pytest.mark.parametrize(
    "text",
    [
        lines("number,best_score,solution", f"11,-4,{dealt(11)[:140]}", "", "12,3,AS"),
        lines("Week 1", "date;Deal Number", "2025-01-01;11", "date;Deal Number", "2025-01-02;12"),
        lines("| seed | note |", "|---|---|", "| 11 | easy |", "| 12 | |"),
        lines("deal,number", "1,11.0", "2,12.0"),
        lines('{"number": 11}', '{"seed": "12"}'),
    ],
)
def test_a_column_or_a_key_of_numbers(tmp_path, text):
    assert deals_in(tmp_path, text) == numbered([11, 12])


def test_a_number_keeps_its_id_and_a_seed_gets_a_notice(tmp_path, caplog):
    assert deals_in(tmp_path, lines("id,seed", "monday,11")) == [Deal(dealt(11), 11, "monday")]
    assert notices(caplog)[0].startswith("line 2: 11 is read as a deal number of mulberry32")


def test_a_rising_list_may_be_wrapped(tmp_path):
    assert deals_in(tmp_path, lines("1, 2, 3,", "5, 8")) == numbered([1, 2, 3, 5, 8])


def test_a_json_list_may_be_longer_than_any_line(tmp_path):
    deals = read_deals(saved(tmp_path, json.dumps([*range(20_000)])), GOLF)
    assert next(deals) == Deal(dealt(0), 0)


def test_pysolfc_numbers_become_ids(tmp_path):
    path = saved(tmp_path, lines(24, 10**20))
    assert list(read_deals(path, GOLF, shuffle="pysolfc")) == [
        Deal(pysol_deal("golf", number), id=f"pysolfc-{number}") for number in (24, 10**20)
    ]
    with pytest.raises(InputError, match=r"line 2: .* PySolFC's need `shuffle` pysolfc"):
        list(read_deals(path, GOLF))
    with pytest.raises(InputError, match="line 1: a deal number must be a whole number from 1"):
        list(read_deals(saved(tmp_path, "0"), GOLF, shuffle="pysolfc"))


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "numbers", [range(52), range(1, 53), [*range(13)] * 4, [*range(2, 15)] * 4]
)
def test_cards_as_numbers_are_refused(tmp_path, form, numbers):
    message = refusal_of(tmp_path, FORMS[form](shuffled(numbers)))
    assert "these seem to be cards as numbers, whose order differs from game to game" in message


def test_the_reported_cards_as_numbers(tmp_path):
    text = (SAMPLES / "reported" / "numbered-cards.txt").read_text()
    for each in (text, text * 5, f"77 {text}", json.dumps([text.split()])):
        assert "these seem to be cards as numbers" in refusal_of(tmp_path, each)


@pytest.mark.parametrize("form", FORMS)
def test_1_to_13_four_times_are_ranks(tmp_path, form):
    numbers = shuffled([*range(1, 14)] * 4)
    (deal,) = deals_in(tmp_path, FORMS[form](numbers))
    assert ranks_of(deal.cards).split() == [RANKS[number - 1] for number in numbers]


WRONG_LISTS = {
    "line 2: '1O' is not a deal number": lines(10, "1O", 13),
    "line 2: 'l1' is not a deal number": lines(10, "l1", 13),
    "line 1: '-5' is not a deal number": lines(-5, 7),
    "line 2: '4-5' is not a deal number": lines(2, "4-5"),
    "line 1, item 3: '1.5' is not a deal number": '{"deals": [1, 2, 1.5]}',
    "line 5: 'TS' is not a deal number": lines(100, 200, 300, 400, dealt(11)),
    "line 2: the lines may be one list of deal numbers, or a table": lines("1,11", "2,12"),
    "line 1: either deal or seed could be the deal number": lines("deal,seed", "1,11"),
    "line 3: this row seems to be a total": lines("id,number", "a,11", "Total,11"),
    "line 2: 'NaN' is not a deal number": lines("number", "NaN", 13),
    "line 2: '#N/A' is not a deal number": lines(10, "#N/A", 13),
    "line 2: the cards are for the layout of 'tripeaks'": lines("number,variant", "1,tripeaks"),
    'line 1: the object has no "cards"': json.dumps({"seed": 1, "layout": dealt(11)}),
}


@pytest.mark.parametrize("message", WRONG_LISTS)
def test_wrong_lists(tmp_path, message):
    assert refusal_of(tmp_path, WRONG_LISTS[message]).startswith(message)
