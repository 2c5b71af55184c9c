import json
import re

import pytest
from support import DATA, ROOT, json_lines, run

import golfsolve

GOLF_ENDGAME = "Waste: 8\nStock: 1\n5\n9\n-\n-\n-\n-\n-\n"


def test_the_known_endgames_from_their_file(cli, folder):
    for row in json_lines((DATA / "advice.jsonl").read_text()):
        (folder / "game.json").write_text(json.dumps(row["position"]))
        flags = "--variant {} --level {} --draw {}".format(*row["rules"].split("/"))
        moves = json.loads(cli("advise game.json --json", flags).stdout)["moves"]
        assert all(each["exact"] for each in moves)
        chances = {each["move"]: each["win_chance"] for each in moves}
        assert chances == pytest.approx(row["chances"], abs=1e-8)
        assert list(chances.values()) == sorted(chances.values(), reverse=True)


def test_the_manuals_example_prints_what_it_shows(cli, folder):
    manual = (ROOT / "docs" / "advice.md").read_text()
    game, shown, *_ = re.findall(r"^```text\n(.*?)^```", manual, re.MULTILINE | re.DOTALL)
    (folder / "game.txt").write_text(game)
    assert cli("advise --variant tripeaks game.txt").stdout.endswith(shown)


def test_ranks_alone_on_standard_input():
    printed = run("advise -", input=GOLF_ENDGAME).stdout
    assert re.search(r"^9 +column 2 +16\.3%$", printed, re.MULTILINE)
    assert "interval" not in printed
    assert "sharper" in printed


@pytest.mark.parametrize(
    ("flags", "position", "row"),
    [
        (
            "--variant pyramid",
            {"tableau": ["5C"] + [None] * 27, "waste": ["8C"], "stock": ["8D"]},
            r"5C\+8C +row 1, place 1 and the waste +100\.0%\n5C\+8D +row 1, place 1 and the stock",
        ),
        (
            "--rules layers.json",
            {"tableau": ["5C", "5C"], "waste": "4C", "stock": 0},
            r"5C@0 +slot 0 +0\.0%\n",
        ),
    ],
)
def test_a_move_says_where_its_cards_lie(cli, folder, flags, position, row):
    slots = [{"x": 0, "y": 0, "layer": 1}, {"x": 0.5, "y": 0, "layer": 0}]
    (folder / "layers.json").write_text(json.dumps({"decks": 2, "slots": slots, "stock": 0}))
    (folder / "game.json").write_text(json.dumps(position))
    assert re.search(row, cli("advise game.json", flags).stdout)


def test_a_slim_chance_is_not_shown_as_none(cli, folder):
    (folder / "game.txt").write_text("Waste: 5\nStock: 3\nKC\nKD\nKH\n-\n-\n-\n-\n")
    assert re.search(r"draw +<0\.1%", cli("advise game.txt").stdout)


def test_an_error_names_its_position(cli, folder):
    (folder / "game.txt").write_text(GOLF_ENDGAME.replace("9", "??"))
    assert "position 1 of the file: the uncovered" in cli("advise game.txt", status=2).stderr


def test_no_suit_is_shown_that_was_not_typed(cli, folder):
    (folder / "game.txt").write_text("Waste: 8\nStock: 1\n5\nTD 9\n-\n-\n-\n-\n-\n")
    printed = cli("advise game.txt").stdout
    assert "The best move is 9 (column 2)." in printed
    assert "The whole run is 9 (column 2), TD, draw." in printed
    assert not re.search("9[CDHS]", printed)


def test_a_fixed_card_typed_as_unseen_still_says_where_it_lies(cli, folder):
    (folder / "level.toml").write_text('columns = [1, 1]\nstock = 1\nfixed = { 1 = "9C" }\n')
    position = {"tableau": ["5C", "??"], "waste": "8H", "stock": 1}
    (folder / "game.json").write_text(json.dumps(position))
    assert re.search(r"^9C +column 2 ", cli("advise game.json --rules level.toml").stdout, re.M)


def test_a_waste_whose_cards_are_missing_is_queried_with_what_to_type(cli, folder):
    def advice_for(waste):
        position = {"tableau": ["5C"] + [None] * 27, "waste": waste, "stock": ["2C"], "redeals": 1}
        (folder / "game.json").write_text(json.dumps(position))
        return json.loads(cli("advise game.json --variant pyramid --stock 7 --json").stdout)

    first = advice_for("J")
    (note,) = (note for note in first["notes"] if "lack 5 cards" in note)
    assert note.endswith("Waste: J +5")
    second = advice_for("J +5")
    assert first["moves"][0]["win_chance"] == 0 < second["moves"][0]["win_chance"]
    assert not any("lack" in note for note in second["notes"])


def test_a_played_game_is_advised_on_from_its_view_alone(cli, folder):
    rules = golfsolve.rules(columns=[2, 2], face_down=True, stock=4)
    game = golfsolve.Game(rules, 1).play("draw")
    played = {"rules": rules.to_json(), "number": 1, "moves": game.moves}
    (folder / "game.json").write_text(json.dumps(played))
    advice = json.loads(cli("advise game.json --json").stdout)
    assert advice == golfsolve.advise(rules, game.view()).to_json()
    assert advice["moves"] != golfsolve.advise(rules, game.position).to_json()["moves"]


def test_the_helps_example_is_a_position(cli, folder):
    example = re.search(r"TriPeaks:\n\n(.*?)\n\n", cli("advise --help").stdout, re.DOTALL)[1]
    (folder / "game.txt").write_text(example)
    refusal = cli("advise --variant tripeaks --exact game.txt", status=2).stderr
    assert "18 cards face down: ask without --exact" in refusal
