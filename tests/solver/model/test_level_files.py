"""Level files as games store them: units, ids, rotation, cards in slots, no places, and meta."""

import json
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from random_games import coverings
from support import DATA, json_lines

import golfsolve
from golfsolve.solver.model.rules.known_keys import unknown_keys
from golfsolve.solver.model.rules.layout import drawing_order
from golfsolve.solver.model.rules.rule_file import format_rule_file
from golfsolve.solver.model.rules.rule_set import rules_of_play
from golfsolve.sources.secret import SecretSource

PUBLIC = DATA / "inputs" / "public"
PLAIN = golfsolve.rules("tripeaks")


def places(rules):
    return [(slot.x, slot.y) for slot in rules.slots]


def covers(slots, **keys):
    return [slot.covered_by for slot in golfsolve.rules(slots=slots, **keys).slots]


def labelled(rules, meta):
    plain = rules.to_json()
    for index, slot in enumerate(plain["slots"]):
        slot |= {"user_id": f"s{index}", "rotation": 7.5, "layer": index, "meta": meta}
    return golfsolve.rules(**plain, meta=meta)


@pytest.mark.parametrize(
    ("name", "score"), [("pixels", -1), ("no-positions", -2), ("layer-and-covers", -1)]
)
def test_the_forms_of_public_games(cli, name, score):
    (result,) = json_lines(
        cli("solve --deal 1 --json --rules", PUBLIC / f"level-{name}.json").stdout
    )
    assert result["best_score"] == score
    assert golfsolve.rules(**result["rules"]) == golfsolve.rules(file=PUBLIC / f"level-{name}.json")


def test_outputs_use_half_cards_and_slot_numbers():
    rules = golfsolve.rules(file=PUBLIC / "level-pixels.json").to_json()
    top = {"x": 2.2, "y": 0, "covered_by": [2, 3], "face_down": False}
    assert rules["slots"][0] == top | {"rotation": -10, "user_id": 10}
    assert (rules["slots"][6]["x"], rules["slots"][6]["y"], rules["fixed"]["0"]) == (0, 2, "JS")
    assert not rules.keys() & {"card_size", "y_up"}


def test_ids_are_not_slot_numbers_but_user_ids_are_only_labels():
    assert covers([{"id": 1, "covered_by": [0]}, {"id": 0}]) == [(1,), ()]
    assert covers([{"user_id": 1, "covered_by": [1]}, {"user_id": 0}]) == [(1,), ()]


def test_cards_that_touch_do_not_cover():
    row = [{"x": 0.1, "y": 0}, {"x": 70.4, "y": 0, "layer": 1}]
    assert covers(row, card_size=[70.3, 100]) == [(), ()]
    assert covers(row, card_size=[70.4, 100]) == [(1,), ()]
    turned = [{"x": 0, "y": 0}, {"x": 120, "y": 0, "layer": 1, "rotation": 90}]
    assert covers(turned, card_size=[100, 140]) == [(), ()]
    assert covers(turned, card_size=[100, 141]) == [(1,), ()]


@pytest.mark.parametrize("y_up", [False, True])
def test_rotation_is_clockwise_on_the_screen(y_up):
    """A long card that leans to the right has its top over a card above and to the right."""
    above = {"x": 40, "y": 130 if y_up else -130}
    for rotation, expected in ((15, (1,)), (-15, ())):
        leaning = {"x": 0, "y": 0, "layer": 1, "rotation": rotation}
        assert covers([above, leaning], card_size=[20, 200], y_up=y_up)[0] == expected


def test_neighbours_in_a_fan_do_not_cover_each_other():
    assert covers([{"x": 0, "y": 0, "rotation": -20}, {"x": 2, "y": 0, "rotation": 20}]) == [(), ()]


@settings(max_examples=25)
@given(st.lists(st.integers(-180, 180), min_size=4, max_size=4))
def test_rotated_cards_cover_exactly_where_they_share_a_point(numbers):
    x, y, *angles = numbers
    points = np.add.outer(np.arange(-90, 90), 1j * np.arange(-90, 90))

    def share_a_point(margin):
        inside = True
        for centre, angle in zip((0, complex(x, y)), angles, strict=True):
            local = (points - centre) * np.exp(-1j * np.radians(angle))
            inside &= (abs(local.real) < 50 + margin) & (abs(local.imag) < 70 + margin)
        return inside.any()

    lower, upper = {"x": 0, "y": 0}, {"x": x, "y": y, "layer": 1}
    slots = [lower | {"rotation": angles[0]}, upper | {"rotation": angles[1]}]
    assert share_a_point(0) <= bool(covers(slots, card_size=[100, 140])[0]) <= share_a_point(2)


def test_beside_lists_the_layers_give_only_the_drawing_order():
    slots = [{"x": 0, "y": 0, "covered_by": [2]}, {"x": 1, "y": 0}, {"x": 0, "y": 1}]
    assert drawing_order(golfsolve.rules(slots=slots).slots) == [0, 1, 2]
    layered = [slot | {"layer": layer} for slot, layer in zip(slots, (3, 9, 5), strict=True)]
    assert covers(layered) == covers(slots)
    assert drawing_order(golfsolve.rules(slots=layered).slots) == [0, 2, 1]


def test_the_automatic_layout_never_changes():
    """Places seed secret deals and the page's storage key."""
    for rules in (PLAIN, golfsolve.rules()):
        unplaced = [{"covered_by": slot.covered_by} for slot in rules.slots]
        assert places(golfsolve.rules(slots=unplaced)) == places(rules)
    uneven = [{"covered_by": over} for over in ([1, 3], [2], [], [], [3], [])]
    assert places(golfsolve.rules(slots=uneven)) == [(1, 0), (0, 1), (0, 2), (2, 2), (2, 1), (4, 2)]


@settings(max_examples=15)
@given(coverings(st.sampled_from([2, 9, 30, 63])))
def test_an_automatic_layout_puts_covers_below_and_keeps_a_row_apart(layout):
    unplaced = [{"covered_by": slot["covered_by"]} for slot in layout["slots"]]
    rules = golfsolve.rules(slots=unplaced, decks=2)
    assert all(rules.slots[c].y > slot.y for slot in rules.slots for c in slot.covered_by)
    assert all(abs(a.x - b.x) > 1.8 for a, b in combinations(rules.slots, 2) if a.y == b.y)
    assert golfsolve.rules(**rules.to_json()) == rules


def test_the_widest_automatic_layout_fits_the_grid():
    assert places(golfsolve.rules(slots=[{"covered_by": []}] * 63, decks=2))[-1] == (119, 0)


@pytest.mark.parametrize(
    "meta",
    [
        {"a b": [1.5, {"é\u202e": True}], "": "\x7f\n😀"},
        {"none": None},
        list(range(300)),
        "\ud800",
        False,
    ],
    ids=lambda meta: ascii(meta)[:20],
)
def test_labels_are_given_back_and_read_back(folder, meta):
    rules = labelled(golfsolve.rules(columns=[8, 8]), meta)
    assert rules.to_json()["meta"] == rules.to_json()["slots"][3]["meta"] == meta
    for text in (format_rule_file(rules), json.dumps(rules.to_json())):
        (folder / "level").write_text(text, encoding="utf-8")
        assert golfsolve.rules(file="level") == rules


def test_labels_change_nothing_in_play(folder):
    rules = labelled(PLAIN, {"author": "A"})
    assert rules_of_play(rules) == PLAIN != rules
    assert not unknown_keys(rules)
    (folder / "key").write_text("0123456789abcdef")
    assert SecretSource(rules, "key").take(2).deals == SecretSource(PLAIN, "key").take(2).deals
    golf = labelled(golfsolve.rules(), 1)
    assert golfsolve.deal(golf, 1, shuffle="pysolfc") == golfsolve.deal(
        golfsolve.rules(), 1, shuffle="pysolfc"
    )


def test_a_released_file_keeps_its_rules_object():
    slots = [
        {"x": -0.5, "y": 3.0, "layer": 4},
        {"x": 0.7, "y": 3.25, "layer": 5, "face_down": True},
    ]
    assert json.dumps(golfsolve.rules(slots=slots, face_down=True).to_json()) == (
        '{"variant": "custom", "level": "classic", "draw": "any", "waste": "dealt", "stock": 49, '
        '"slots": [{"x": 0, "y": 3, "covered_by": [1], "face_down": true}, '
        '{"x": 1.2, "y": 3.25, "covered_by": [], "face_down": false}]}'
    )


def test_points_none_switches_a_files_points_off(cli):
    file = DATA / "levels" / "streaks.toml"
    assert "points" in json.loads(cli("rules --json --rules", file).stdout)
    assert "points" not in json.loads(cli("rules --json --points none --rules", file).stdout)


AT_0 = "x = 0, y = 0"
SMALL_PIXELS = "slots = [{x = 0, y = 0}, {x = 16, y = 20, layer = 1}]"


def test_layers_that_cover_nothing_load_with_card_size_or_with_the_keys_of_version_1():
    slots = [{"x": 0, "y": 0}, {"x": 16, "y": 20, "layer": 1}]
    for units in ({}, {"card_size": [2, 2], "y_up": True}):
        assert not any(slot.covered_by for slot in golfsolve.rules(slots=slots, **units).slots)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("slots = [{x = 0, y = 0}, {x = 400, y = 90}]", "if x and y are pixels, give card_size"),
        (f"y_up = true\n{SMALL_PIXELS}", "none covers another: if x and y are pixels, give card_"),
        (SMALL_PIXELS.replace("layer", 'card = "AS", layer'), "pixels, give card_size"),
        ("slots = [{x = 0, y = 0}, {x = 1.1, y = 0}]", "not in half cards, give card_size"),
        ("card_size = [1, 1]\nslots = [{x = 0, y = 0}, {x = 400, y = 9}]", "card_size too small"),
        (
            f"card_size = [0, 1]\nslots = [{{{AT_0}}}]",
            "card_size must be a card's width and height",
        ),
        (f"card_size = 100\nslots = [{{{AT_0}}}]", "card_size must be a card's width and height"),
        ("card_size = [1, 1]\ncolumns = [1]", "card_size goes with slots"),
        (f"y_up = 1\nslots = [{{{AT_0}}}]", "y_up must be true or false"),
        ('slots = [{id = "a", covered_by = ["b"]}]', "slot 0 (id 'a') has the unknown id 'b'"),
        ("slots = [{id = 5, covered_by = [], locked_by = [0]}]", "has the unknown id 0"),
        ("slots = [{id = 5, covered_by = [[5]]}]", "must be a number, or text"),
        ("slots = [{id = 5, covered_by = []}, {id = 5}]", "slots 0 and 1 have one id, 5"),
        ("slots = [{id = 5, covered_by = []}, {}]", "slot 1 has no id"),
        ("slots = [{id = 5, user_id = 5}]", "either id or user_id"),
        (f"slots = [{{{AT_0}}}, {{covered_by = [0]}}]", "x of slot 1 is missing"),
        ("slots = [{layer = 1}]", "x of slot 0 is missing"),
        (f"slots = [{{{AT_0}, rotation = inf}}]", "rotation of slot 0 must be a number"),
        (f'slots = [{{{AT_0}, card = "1X"}}]', "card of slot 0 has '1X', which is not a card"),
        (f'fixed = {{0 = "2C"}}\nslots = [{{{AT_0}, card = "AS"}}]', "where fixed puts 2C"),
        (f"slots = [{{{AT_0}, sprite = 1}}]", "Keys of your own go inside meta"),
        ("columns = [1]\nmeta = {made = 2027-01-04}", "JSON cannot hold"),
        ("columns = [1]\nmeta = nan", "JSON cannot hold"),
        ("columns = [1]\nmeta = " + "[" * 40 + "]" * 40, "nested more than 32 deep"),
        (json.dumps({"columns": [1], "meta": "é" * 9000}), "a bank has room for"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_file_is_refused_with_the_cause(folder, text, cause):
    (folder / "level").write_text(text)
    with pytest.raises(golfsolve.InputError) as refusal:
        golfsolve.rules(file="level")
    assert cause in str(refusal.value)
