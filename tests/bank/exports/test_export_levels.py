"""Exports of levels with special cards, and with a game's own ids, rotations and `meta`."""

import csv
import io
import json
import re

import jsonschema
import pytest
from front_end_kit import EPOCH, HOSTILE_NAME, SCHEMA, deals_of, exported, in_node
from support import DATA

import golfsolve
from golfsolve.bank.bank_file import BankDeal, json_line, read_header, write_bank
from golfsolve.bank.checker import Referee
from golfsolve.bank.recipe import FromNumbers, Recipe

STORED = DATA / "version-3"
META = {"__proto__": {"is_set": 1}, "snake_case": [{"a_b": HOSTILE_NAME}], 'x,"__proto__': "\u2028"}
LABELS = [
    {"id": "__proto__", "layer": 7, "rotation": -12.5, "meta": META},
    {"id": HOSTILE_NAME, "layer": 2, "meta": False},
]


def unplayed_bank(path, rules, **fields):
    """Write a bank of deal 1 with an empty line, which needs no search."""
    deal = BankDeal(1, Referee(rules.to_json()).deal(1), None, "", score=2, **fields)
    recipe = Recipe(FromNumbers("mulberry32", 1), max_left=2, max_nodes=1)
    write_bank(path, rules, recipe, 1, [json_line(deal.to_json())])
    return path


def two_cards(labels=({}, {}), **keys):
    slots = [{"x": 2 * x, "y": 0, "covered_by": [], **own} for x, own in enumerate(labels)]
    return golfsolve.rules(slots=slots, **keys)


@pytest.fixture
def labelled(tmp_path):
    return unplayed_bank(tmp_path / "labelled.jsonl", two_cards(LABELS, meta=META))


@pytest.mark.parametrize("name", ["special", "rank-goal"])
def test_json_and_csv_hold_a_level_and_keep_their_bytes(name):
    bank = STORED / f"{name}.jsonl"
    made = {form: exported(bank, form, epoch=EPOCH, solutions=True) for form in ("json", "csv")}
    for form, text in made.items():
        sample = STORED / f"export-{name}.{form}"
        assert text.encode() == sample.read_bytes()
        read_back = golfsolve.read_deals(sample, read_header(bank).rules)
        assert [deal.cards for deal in read_back] == [deal.cards for deal in deals_of(bank)]
    data = json.loads(made["json"])
    jsonschema.validate(data, SCHEMA)
    assert (data["version"], data["rules"]) == (3, read_header(bank).rules.to_json())
    assert data["rules"].keys() <= SCHEMA["$defs"]["rules"]["properties"].keys()
    for slot in data["rules"]["slots"]:
        assert slot.keys() <= SCHEMA["$defs"]["slot"]["properties"].keys()


def test_the_modules_lines_unpack_and_replay_with_their_wilds():
    lines = []
    for bank in (STORED / "special.jsonl", STORED / "rank-goal.jsonl"):
        replayed = in_node(
            exported(bank, "js", solutions=True),
            """[...Array(bank.count).keys()].map(bank.dealAt).map(({ solution, cards }) => [
                solution.join(" "),
                bank.score(solution.reduce(bank.play, bank.newGame(cards))),
            ])""",
        )
        assert replayed == [[deal.solution, deal.best_score] for deal in deals_of(bank)]
        lines += [line for line, _ in replayed]
    assert "wild" in " ".join(lines)


def test_a_plus_slots_card_is_never_face_up_and_a_locked_card_is(tmp_path):
    slots = [{"covered_by": [1], "plus": 1}, {"covered_by": []}, {"locked_by": [1]}]
    bank = unplayed_bank(tmp_path / "bank.jsonl", golfsolve.rules(slots=slots, stock=3))
    seen = "[0, 1, 2].map(slot => bank.isFaceUp(bank.newGame(bank.shuffle(1)), slot))"
    assert in_node(exported(bank, "js"), seen) == [False, True, True]


def test_numbers_places_the_reserve_and_boards_names_what_it_cannot_hold(tmp_path, caplog):
    slots = [{"covered_by": [1], "plus": 2}, {"covered_by": []}, {"covered_by": []}]
    bank = unplayed_bank(tmp_path / "bank.jsonl", golfsolve.rules(slots=slots, stock=3, wilds=1))
    assert exported(bank, "numbers") == "[1]\n"
    assert re.search("4-6 to the stock.*; 7-8 to the reserve.*; 9-51 out of play", caplog.text)
    with pytest.raises(golfsolve.InputError, match=r"the rule plus, wilds, .*: use json or csv"):
        exported(bank, "boards")


def test_json_gives_labels_back_and_a_drawing_order_outside_the_rules(labelled):
    text = exported(labelled, "json")
    data = json.loads(text)
    jsonschema.validate(data, SCHEMA)
    assert "<" not in text
    assert (data["drawing_order"], data["rules"]["meta"]) == ([1, 0], META)
    for slot, labels in zip(data["rules"]["slots"], LABELS, strict=True):
        assert (slot | {"id": slot["user_id"]}).items() >= labels.items()


def test_the_module_gives_labels_back_as_they_were(labelled):
    module = exported(labelled, "js")
    rules, order, is_inherited = in_node(
        module, '[bank.rules, bank.drawingOrder, "is_set" in bank.rules.meta]'
    )
    assert "</script" not in module
    assert (rules["meta"], order, is_inherited) == (META, [1, 0], False)
    for slot, labels in zip(rules["slots"], LABELS, strict=True):
        assert (slot | {"id": slot["userId"]}).items() >= labels.items()


def test_only_what_affects_play_changes_the_pages_storage_key(labelled, tmp_path):
    bare = unplayed_bank(tmp_path / "bare.jsonl", two_cards())
    wild = unplayed_bank(tmp_path / "wild.jsonl", two_cards(wilds=1))
    page = exported([labelled, bare, wild], "html")
    of_labelled, of_bare, of_wild = re.findall(r'"rulesHash":"(\w+)"', page)
    assert of_labelled == of_bare != of_wild
    assert "<img" not in page


def test_points_that_were_found_but_not_proven_are_in_every_format(tmp_path):
    rules = two_cards(points={"run": [5]}, waste="7S", fixed={0: "6C"})
    found = {"found_points": 5, "found_points_solution": "6C"}
    bank = unplayed_bank(tmp_path / "bank.jsonl", rules, has_points=True, **found)
    data = json.loads(exported(bank, "json", solutions=True))
    jsonschema.validate(data, SCHEMA)
    assert data["deals"][0].items() >= found.items()
    [row] = csv.DictReader(io.StringIO(exported(bank, "csv", solutions=True)))
    assert [row[name] for name in ("best_points", *found)] == ["", "5", "6C"]
    deal = in_node(exported(bank, "js", solutions=True), "bank.dealAt(0)")
    assert (deal["bestPoints"], deal["foundPoints"], deal["foundPointsSolution"]) == (
        None,
        5,
        ["6C"],
    )
    assert "solution" not in exported(bank, "json") + exported(bank, "csv")


@pytest.mark.parametrize("form", ["json", "csv", "js", "html", "numbers"])
def test_a_bank_with_min_left_and_the_casual_players_grades_exports(form):
    text = exported(STORED / "casual.jsonl", form)
    assert str(deals_of(STORED / "casual.jsonl")[0].number) in text
    if form == "json":
        jsonschema.validate(json.loads(text), SCHEMA)
        assert {"player", "min_left"} <= json.loads(text)["recipe"].keys()
