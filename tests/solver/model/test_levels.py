"""Decks, orders, fixed cards, listed slots and points, from files and from Python."""

import json
from pathlib import Path

import numpy as np
import pytest
from support import DATA, ROOT

import golfsolve
from golfsolve.bank.checker import Referee
from golfsolve.solver.model.cards import DECK
from golfsolve.solver.model.deals.decks import spell
from golfsolve.solver.model.deals.numbering import Shuffle
from golfsolve.solver.model.deals.shuffles import numbered_decks
from golfsolve.solver.model.rules.points import run_points
from golfsolve.solver.model.rules.rule_file import format_rule_file
from golfsolve.solver.model.rules.variants import every_built_in

FOLDERS = [DATA / "levels", DATA / "special", ROOT / "examples"]
FILES = [
    path
    for folder in FOLDERS
    for path in sorted(folder.iterdir())
    if path.suffix in (".json", ".toml")
]
LEVELS = [
    *(golfsolve.rules(file=path) for path in FILES),
    golfsolve.rules("black-hole", decks=2, fixed={3: "AS", 0: "2C"}, order="103-0"),
    golfsolve.rules("pyramid", passes=1, stock_top="down", order="0-27 51-28", fixed={0: "KC"}),
    golfsolve.rules(name="pyramid", deck=["JK"] * 9, waste="JK", columns=[2], points={}),
]


def name_of(rules):
    return rules.variant


def read(folder, text, name="game.toml"):
    (folder / name).write_text(text, encoding="utf-8")
    return golfsolve.rules(file=folder / name)


@pytest.mark.parametrize("rules", [*LEVELS, *every_built_in()[::5]], ids=name_of)
def test_any_output_of_rules_reads_back(folder, rules):
    assert read(folder, json.dumps(rules.to_json(), indent=4), "game.json") == rules
    assert read(folder, format_rule_file(rules)) == rules
    assert golfsolve.rules(**rules.to_json()) == rules


@pytest.mark.parametrize("rules", LEVELS, ids=name_of)
def test_the_solver_and_the_checker_deal_any_level_alike(rules):
    dealt = spell(numbered_decks(rules, Shuffle.MULBERRY32, range(50)))
    assert dealt == [Referee(rules.to_json()).deal(number) for number in range(50)]


def test_order_comes_first_and_then_the_fixed_cards():
    plain = golfsolve.deal(golfsolve.rules(), 1).cards.split()
    turned = plain[:28] + plain[:27:-1]
    assert golfsolve.deal(golfsolve.rules(order="0-27 51-28"), 1).cards.split() == turned
    both = golfsolve.rules(order="0-27 51-28", fixed={51: "QD", 1: "7H"})
    rest = [card for card in turned if card not in ("QD", "7H")]
    assert golfsolve.deal(both, 1).cards.split() == [rest[0], "7H", *rest[1:], "QD"]


def test_decks_lie_one_after_another_and_then_the_jokers():
    rules = golfsolve.rules(decks=2, jokers=3)
    assert (rules.deck, rules.stock) == (DECK + DECK + ("JK",) * 3, 71)
    assert golfsolve.rules(deck=rules.deck).to_json() == rules.to_json()


def test_a_key_at_its_default_is_not_written():
    spelled_out = golfsolve.rules(decks=1, jokers=0, order="0-51", fixed={}, family="golf")
    assert spelled_out == golfsolve.rules()
    assert list(spelled_out.to_json()) == ["variant", "level", "draw", "waste", "stock", "slots"]


def test_a_card_covers_those_of_lower_layers_less_than_2_away():
    places = [(0.3, 0, 0), (2.3, 0, 0), (1, 1.9, 1), (2.3, 2, 2), (4.3, 0, 5)]
    slots = golfsolve.rules(slots=[{"x": x, "y": y, "layer": z} for x, y, z in places]).slots
    assert [slot.covered_by for slot in slots] == [(2,), (2,), (3,), (), ()]


def test_a_layout_that_reaches_below_zero_is_moved_over():
    slots = golfsolve.rules(slots=[{"x": -1.5, "y": 3}, {"x": 0.5, "y": -1}]).slots
    assert [(slot.x, slot.y) for slot in slots] == [(0, 4), (2, 0)]


def test_keys_go_over_a_variant_or_a_file():
    assert golfsolve.rules("tripeaks", stock=np.int64(10)).to_json()["stock"] == 10
    assert golfsolve.rules("black-hole", columns=np.full(3, 2).tolist()).waste == "AS"
    assert golfsolve.rules(file=DATA / "levels" / "jokers.toml", stock=3).deck[-1] == "JK"
    assert golfsolve.rules(columns=[3, 3]).variant == "custom"
    assert golfsolve.rules(family="pyramid") == golfsolve.rules("pyramid")


@pytest.mark.parametrize("name", ["TriPeaks", "tri-peaks", "Tri Peaks", "TRI_PEAKS"])
def test_names_are_taken_in_any_case_and_spelling(cli, name):
    assert golfsolve.rules(name, "Classic") == golfsolve.rules("tripeaks", "classic")
    assert cli("rules --variant", Path(name)).stdout.startswith('name = "tripeaks"')


@pytest.mark.parametrize(
    ("run", "expected"),
    [([1, 2], [1, 2, 3, 4]), ([1, 2, 2], [1, 2, 2, 2]), ([5], [5] * 4), ([], [0] * 4)],
)
def test_a_run_goes_on_by_its_last_difference(run, expected):
    points = golfsolve.rules(points={"run": run}).points
    assert [run_points(points, streak) for streak in range(4)] == expected


def test_no_break_spaces_are_spaces_except_in_text(folder):
    rules = read(folder, 'name\xa0=\xa0"a\xa0b" # it\'s\ngrid =\xa0"#\xa0#"\n\xa0stock = 3')
    assert (rules.variant, len(rules.slots), rules.stock) == ("a\xa0b", 2, 3)


SLOT = "{x = 0, y = 0, covered_by = [%d]}"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"slots = [{SLOT % 1}, {SLOT % 2}, {SLOT % 1}]", "in a circle, through slots"),
        (f"slots = [{SLOT % 0}]", "in a circle, through slots 0"),
        (f"slots = [{SLOT % 7}]", "covered_by of slot 0 must be a whole number from 0 to 0"),
        ("slots = [{x = 0, y = 0, layer = 1}, {x = 1.5, y = 1, layer = 1}]", "0 and 1 overlap"),
        ("slots = [{x = nan, y = 0}]", "x of slot 0 must be a number"),
        ("slots = [{x = 0}]", "y of slot 0 is missing"),
        ("slots = [{x = 0, y = 0, z = 1}]", "unknown key 'z' in slot 0"),
        ("slots = [{x = 1e300, y = 0}]", "must fit a grid"),
        ("slots = [{x = 0, y = 0, layer = 2.0}]", "must be a whole number, not 2.0"),
        ('variant = "pyramid"\ncolumns = [3]', 'write family = "pyramid"'),
        ("slots = []", "the layout has 0 cards"),
        ('columns = [2]\nfixed = {0 = "JK"}', "JK is fixed, but the deck has no such card"),
        ('columns = [2]\nfixed = {0 = "KC", 1 = "KC"}', "only 1 of it for 2 places"),
        ('columns = [2]\nfixed = {52 = "KC"}', "a place in fixed must be"),
        ('columns = [2]\nwaste = "AS"\nfixed = {2 = "KC"}', "where waste puts AS"),
        ('columns = [2]\norder = "0-50"', "51 is missing"),
        ('columns = [2]\norder = "0-27 51-27"', "27 comes more than once"),
        ('columns = [2]\norder = "0-52"', "from 0 to 51"),
        ('columns = [2]\norder = "first"', "no place"),
        ('columns = [3]\ndeck = "AS 2S 3S"', "too many cards"),
        ('columns = [1]\ndeck = "AS 1X"', "'1X', which is not a card"),
        ('columns = [1]\ndeck = "AS 2S"\njokers = 1', "either deck"),
        ("columns = [1]\ndecks = 5", "decks must be a whole number from 1 to 4"),
        ("columns = [1]\njokers = 9", "from 0 to 8"),
        ("columns = [1]\npasses = 2", "passes is not an option of the golf family"),
        ('columns = [1]\nfamily = "pyramid"\njokers = 1', "jokers is not an option of the pyramid"),
        ('columns = [1]\nfamily = "pyramid"\ndraw = "stuck"', "draw is not an option"),
        ('columns = [1]\nfamily = "pyramid"\npasses = 10', "from 1 to 9"),
        ("columns = [1]\n[points]\nstreak = 1", "unknown key 'streak' in points"),
        ("columns = [1]\n[points]\nrun = 5", "points.run must be a list"),
        ("columns = [1]\n[points]\ndraw = 0.5", "points.draw must be a whole number"),
        ("columns = [1]\nname" + ".a" * 1000 + " = 1", "name must be text"),
        ('{"columns": [1], "stock": 1, "stock": 2}', "the key 'stock' appears twice"),
        ('{"columns": [1],}', "not valid JSON"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_level_is_refused_with_the_cause(folder, text, cause):
    with pytest.raises(golfsolve.InputError, match=r"game\.toml: ") as refusal:
        read(folder, text)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    "options",
    [
        "--variant pyramid --draw any",
        "--variant pyramid --points microsoft",
        "--passes 1",
        "--stock-top up",
    ],
)
def test_an_option_of_the_other_family_is_refused_by_name(cli, options):
    refusal = cli("solve --deal 1", options, status=2).stderr
    assert f"{options.split()[-2]} is not an option of the" in refusal


def test_a_level_is_drawn_with_every_slots_number(cli, folder, monkeypatch):
    import matplotlib

    monkeypatch.setitem(matplotlib.rcParams, "svg.fonttype", "none")
    cli("rules --plot level.svg --rules", DATA / "levels" / "mounds.json")
    drawing = (folder / "level.svg").read_text()
    assert all(f">{slot}</text>" in drawing for slot in range(28))
    assert "exists" in cli("rules --plot level.svg", status=2).stderr


def test_arrays_and_ranges_serve_as_lists():
    plain = {"columns": [1, 2], "deck": ["AS", "2S", "3S", "4S"], "order": [3, 2, 1, 0]}
    arrays = {key: np.array(value) for key, value in plain.items()}
    listed = golfsolve.rules(**plain, points={"run": [1, 2]})
    assert golfsolve.rules(**arrays, points={"run": range(1, 3)}).to_json() == listed.to_json()
    assert golfsolve.rules(columns=range(1, 3), face_down=np.True_).slots[1].face_down
