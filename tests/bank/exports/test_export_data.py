"""The formats that are plain data: json, numbers, csv and boards."""

import csv
import io
import json
from dataclasses import fields

import jsonschema
import pytest
from front_end_kit import (
    EPOCH,
    HOSTILE_IDS,
    HOSTILE_NAME,
    ROOT,
    SCHEMA,
    VARIANTS,
    VERSION_2_RECIPES,
    deals_of,
    exported,
)
from support import DATA, assert_suits_strict_validators

from golfsolve.bank.bank_file import read_header
from golfsolve.bank.recipe import Recipe
from golfsolve.readers.reader import read_deals
from golfsolve.solver.model.errors import InputError

RECIPES = [
    *({"name": name} for name in [*VARIANTS, "staircase", "diamond"]),
    {"max_left": 9},
    {"grade": True},
    {"shuffle": "pysolfc"},
]


def valid_json(bank, **options):
    data = json.loads(exported(bank, "json", **options))
    jsonschema.validate(data, SCHEMA)
    return data


def csv_rows(bank, **options):
    return list(csv.DictReader(io.StringIO(exported(bank, "csv", **options), newline="")))


@pytest.mark.parametrize("recipe", RECIPES, ids=str)
def test_json_has_the_rules_and_every_record(bank, recipe):
    path = bank(**recipe)
    data = valid_json(path, solutions=True)
    assert data["rules"] == read_header(path).rules.to_json()
    assert data["deals"] == [deal.to_json() for deal in deals_of(path)]
    assert (data["count"], data["epoch"], data["last_day"]) == (12, None, None)


@pytest.mark.parametrize("recipe", VERSION_2_RECIPES, ids=str)
def test_a_version_2_bank_gives_version_2_json_and_a_cell_for_each_field(bank, recipe):
    path = bank(**recipe)
    header, *records = map(json.loads, path.read_text().splitlines())
    data = valid_json(path, solutions=True)
    assert data["version"] == 2
    assert (data["recipe"], data["rules"]) == (header["recipe"], header["rules"])
    assert data["deals"] == records
    for part in ("recipe", "rules"):
        assert data[part].keys() <= SCHEMA["$defs"][part]["properties"].keys()

    for row, record in zip(csv_rows(path, solutions=True), records, strict=True):
        cells = {name: "" if value is None else str(value) for name, value in record.items()}
        assert row.items() >= cells.items()
    assert "solution" not in exported(path, "json") + exported(path, "csv")


@pytest.mark.parametrize("name", ["pyramid", "level"])
def test_the_schema_keeps_version_1_as_narrow_as_it_was(name):
    data = json.loads((DATA / "version-2" / f"export-{name}.json").read_text())
    jsonschema.validate(data, SCHEMA)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(data | {"version": 1}, SCHEMA)


@pytest.mark.parametrize("form", ["json", "csv"])
@pytest.mark.parametrize("name", ["pyramid", "level"])
def test_the_exports_of_version_2_keep_their_bytes(name, form):
    stem = DATA / "version-2" / f"export-{name}"
    made = exported(stem.with_suffix(".jsonl"), form, epoch=EPOCH, solutions=True)
    assert made.encode() == stem.with_suffix(f".{form}").read_bytes()


@pytest.mark.parametrize("form", ["json", "csv"])
@pytest.mark.parametrize("recipe", VERSION_2_RECIPES, ids=str)
def test_an_export_of_version_2_reads_back(bank, tmp_path, recipe, form):
    path = bank(**recipe)
    (tmp_path / "deals").write_text(exported(path, form, solutions=True), newline="")
    read_back = read_deals(tmp_path / "deals", read_header(path).rules)
    assert [deal.cards for deal in read_back] == [deal.cards for deal in deals_of(path)]


def test_a_fair_bank_gives_version_3_and_its_line_only_with_the_solutions(fair_bank):
    [deal] = deals_of(fair_bank)
    data = valid_json(fair_bank, solutions=True)
    assert (data["version"], data["deals"]) == (3, [deal.to_json()])
    assert csv_rows(fair_bank, solutions=True)[0]["fair_solution"] == deal.fair_solution
    assert deal.fair_solution in exported(fair_bank, "boards", solutions=True)
    for form in ("json", "csv", "boards"):
        assert "solution" not in exported(fair_bank, form)


def test_the_schema_names_every_key_of_a_recipe():
    assert SCHEMA["$defs"]["recipe"]["properties"].keys() == {key.name for key in fields(Recipe)}


def test_the_schema_suits_strict_validators():
    assert_suits_strict_validators(SCHEMA)


@pytest.mark.parametrize("text", ["AS ", " AS", "AS  2S", "AS2S"])
@pytest.mark.parametrize("name", ["cards", "moves"])
def test_the_schema_wants_one_space_between_words(name, text):
    validator = jsonschema.Draft202012Validator(SCHEMA["$defs"][name])
    assert validator.is_valid("AS 2S")
    assert not validator.is_valid(text)


def test_json_dates_each_deal(bank):
    data = valid_json(bank(), epoch=EPOCH)
    assert [deal["date"] for deal in data["deals"][3:5]] == ["2026-02-28", "2026-03-01"]
    assert (data["epoch"], data["last_day"]) == ("2026-02-25", data["deals"][-1]["date"])


def test_the_schema_names_every_field_and_refuses_a_short_deck(bank):
    data = valid_json(bank(grade=True), epoch=EPOCH, solutions=True)
    assert {"has_later_days", "drawing_order", *data} == SCHEMA["properties"].keys()
    others = {"id", "score", "fair_solution", "best_points", "points_solution"}
    others |= {"found_points", "found_points_solution"}
    assert {*others, *data["deals"][0]} == SCHEMA["$defs"]["deal"]["properties"].keys()
    data["deals"][0]["cards"] = data["deals"][0]["cards"][3:]
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(data, SCHEMA)


@pytest.mark.parametrize("form", ["json", "csv", "boards"])
def test_solutions_are_left_out_unless_asked_for(bank, form):
    solution = deals_of(bank())[0].solution
    assert solution not in exported(bank(), form)
    assert solution in exported(bank(), form, solutions=True)


def test_numbers_is_a_bare_array(bank):
    assert json.loads(exported(bank(), "numbers")) == [deal.number for deal in deals_of(bank())]


@pytest.mark.parametrize(
    ("name", "steps"),
    [
        ("golf", "left; 35 to the waste; 36-51 to the stock, the first draw first. If yours"),
        ("black-hole", "put in AS at place 51; 0-50 to the tableau's slots, row by row"),
        ("from-the-end.toml", "put its places in the order 0-27 51-28; 0-27 to the tableau's"),
        ("staircase", "16-35 to the stock, the first draw first; 36-51 out of play."),
    ],
)
def test_numbers_says_how_to_deal_the_shuffled_deck(bank, caplog, name, steps):
    exported(bank(name), "numbers")
    assert steps in caplog.messages[-1]
    assert 'order = "51-0"' in caplog.messages[-1]


def test_numbers_refuses_deals_from_a_file(hostile_bank):
    with pytest.raises(InputError, match="come from a file"):
        exported(hostile_bank, "numbers")


def test_csv_has_a_cell_for_each_field(bank):
    path = bank(grade=True)
    rules = {"variant": "golf", "level": "classic", "draw": "any"}
    records = valid_json(path, epoch=EPOCH, solutions=True)["deals"]
    assert csv_rows(path, epoch=EPOCH, solutions=True) == [
        {name: str(value) for name, value in (record | rules).items()} for record in records
    ]


def test_a_byte_order_mark_is_all_that_bom_adds(hostile_bank, tmp_path):
    marked = exported(hostile_bank, "csv", bom=True)
    assert marked == "\ufeff" + exported(hostile_bank, "csv")
    (tmp_path / "deals.csv").write_bytes(marked.encode())
    read_back = read_deals(tmp_path / "deals.csv", read_header(hostile_bank).rules)
    assert [deal.cards for deal in read_back] == [deal.cards for deal in deals_of(hostile_bank)]


def test_a_board_is_laid_out_as_black_hole_solver_reads_it(bank):
    board = (ROOT / "tests/data/inputs/good/board.txt").read_text()
    assert f'\n\n{board}# {{"number":11,"best_score":-4}}\n\n' in exported(bank(), "boards")


def test_a_board_without_a_stock_starts_with_its_foundation(bank):
    assert exported(bank("all-in-a-row"), "boards").startswith("Foundations: -\n")
    assert exported(bank("black-hole"), "boards").startswith("Foundations: AS\n")


@pytest.mark.parametrize("form", ["json", "csv", "boards"])
@pytest.mark.parametrize("variant", ["golf", "all-in-a-row", "black-hole"])
def test_an_export_reads_back_as_the_same_deals(bank, tmp_path, variant, form):
    path = bank(variant)
    (tmp_path / "deals").write_text(exported(path, form, epoch=EPOCH, solutions=True), newline="")
    read_back = read_deals(tmp_path / "deals", read_header(path).rules)
    assert [deal.cards for deal in read_back] == [deal.cards for deal in deals_of(path)]


def test_an_empty_bank_exports_as_no_deals(empty_bank):
    assert valid_json(empty_bank, epoch=EPOCH)["deals"] == []
    assert exported(empty_bank, "numbers") == "[]\n"
    assert exported(empty_bank, "csv") == "number,cards,best_score,variant,level,draw\r\n"
    assert exported(empty_bank, "boards") == ""


def test_names_stay_text_in_json(hostile_bank):
    data = valid_json(hostile_bank)
    assert data["rules"]["variant"] == HOSTILE_NAME
    assert [deal["id"] for deal in data["deals"]] == HOSTILE_IDS
    assert "<" not in exported(hostile_bank, "json")


def test_names_stay_text_in_csv_while_scores_stay_numbers(hostile_bank):
    rows = csv_rows(hostile_bank)
    marked = [HOSTILE_IDS[0], "'=1+1", "'-2", "'@SUM(A1)", "''quoted", HOSTILE_IDS[5]]
    assert [row["id"] for row in rows] == marked
    assert {row["variant"] for row in rows} == {"'" + HOSTILE_NAME}
    scores = [int(row["best_score"]) for row in rows]
    assert scores == [deal.best_score for deal in deals_of(hostile_bank)]
    assert max(scores) < 0


def test_names_stay_in_the_comments_of_boards(hostile_bank):
    comments = [board.splitlines()[-1] for board in exported(hostile_bank, "boards").split("\n\n")]
    assert [json.loads(comment.removeprefix("# "))["id"] for comment in comments] == HOSTILE_IDS
