"""The commands read files in the forms that public games use, and refuse others with the cause."""

import json
import sys
from pathlib import Path

import pytest
from support import DATA, deal_lines, json_lines, run

import golfsolve

PUBLIC = DATA / "inputs" / "public"
GOLF = golfsolve.rules()
BEST_SCORES = {
    "column-array.txt": ("--order columns,stock-last", 0),
    "base-first-line.txt": ("--variant tripeaks --order base-first", -6),
    "stock-last.json": ("--variant tripeaks --position --order stock-last", -7),
    "card-objects.json": ("", -4),
    "packed-ranks.txt": ("", -4),
    "seeds-object.json": ("", -4),
    "suit-typo.txt": ("", -4),
    "count-line.txt": ("", -4),
}


@pytest.mark.parametrize("name", BEST_SCORES)
def test_each_form_gives_its_best_score(cli, caplog, name):
    flags, score = BEST_SCORES[name]
    done = cli("solve --json --jobs 1", flags, PUBLIC / name)
    assert json.loads(done.stdout)["best_score"] == score
    assert ("`order`" in caplog.text) == ("--order" not in flags)
    assert ("3C appears twice" in caplog.text) == (name == "suit-typo.txt")


def test_the_seed_of_another_shuffle_gets_a_notice():
    done = run("solve --json --jobs 1 --verdict-only", PUBLIC / "other-shuffle.json")
    cards = golfsolve.deal(GOLF, 1004).cards
    assert json.loads(done.stdout)["cards"] == cards
    assert " ".join(cards.split()[28:35]) in done.stderr
    assert "If your game deals others, give its cards, and their --order" in done.stderr


def test_a_zero_for_an_unseen_card_is_refused(cli):
    done = cli("advise --variant tripeaks", PUBLIC / "zero-unseen.txt", status=2)
    assert "0 is also a ten: write 10, or write ?? for a card that cannot be seen" in done.stderr


def test_a_bank_from_a_file_extends_only_in_the_same_order(cli):
    decks = [golfsolve.deal(GOLF, number).cards.split() for number in (1, 10, 11)]
    Path("mine").write_text("".join(" ".join(deck[::-1]) + "\n" for deck in decks))
    generate = "generate --from mine --out bank --jobs 1"
    cli(generate, "--order 51-0 --count 2")
    before = deal_lines("bank")
    cli(generate, "--count 3", status=2)
    assert deal_lines("bank") == before
    cli(generate, "--order 51-0 --count 3")
    assert [deal.cards.split() for deal in golfsolve.read_bank("bank")] == decks
    winrate = "winrate --from mine --checkpoint saved --jobs 1 --json"
    assert json.loads(cli(winrate, "--order 51-0").stdout)["wins"] == 3
    cli(winrate, status=2)


@pytest.mark.parametrize("command", ["solve --deal 1", "generate --secret key", "winrate"])
def test_an_order_needs_a_file(cli, folder, command):
    assert "--order" in cli(command, "--order columns", status=2).stderr
    assert list(folder.iterdir()) == []


def test_played_games_bring_their_rules_and_advise_sees_no_hidden_card(cli):
    games = [golfsolve.Game(golfsolve.rules(name), 11) for name in ("golf", "tripeaks")]
    for index, game in enumerate(games):
        while len(game.position.stock) > 2:
            game = games[index] = game.play(game.legal_moves()[0])
    records = [{"number": 11, "moves": each.moves, "rules": each.rules.to_json()} for each in games]
    Path("played").write_text(json.dumps(records))
    assert json_lines(cli("solve --position --json --jobs 1 played").stdout) == [
        golfsolve.solve(each.rules, each.position).to_json() for each in games
    ]
    assert json_lines(cli("advise --json played").stdout) == [
        golfsolve.advise(each.rules, each.view()).to_json() for each in games
    ]
    assert "contradict --variant" in cli("solve --position --variant golf played", status=2).stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no /dev/stdin")
def test_a_bank_on_a_pipe():
    bank = (DATA / "version-1" / "golf.jsonl").read_text()
    done = run("daily /dev/stdin --epoch 2027-01-01 --date 2027-01-03", input=bank)
    assert done.stdout.startswith("Rules: golf, classic")
    assert "deal 11, best score -4" in done.stdout


def test_a_huge_layout_is_refused_before_it_is_laid_out(cli, monkeypatch):
    monkeypatch.delattr("golfsolve.solver.model.rules.settings.column_places")
    Path("huge.json").write_text(json.dumps({"columns": [63] * 80_000}, separators=",:"))
    assert "the layout has 5040000 cards" in cli("rules --rules huge.json", status=2).stderr


@pytest.mark.parametrize(
    "start",
    ["solve --deal", "generate --count", "winrate --stock", "daily x --epoch", "solve", "info"],
)
def test_a_huge_value_is_not_echoed_in_full(cli, start):
    assert len(cli(start, "9" * 5000, status=2).stderr) < 200


def test_a_dash_names_no_key_file(cli, folder):
    assert "must be the name of a file" in cli("generate --secret -", status=2).stderr
    assert list(folder.iterdir()) == []


def test_a_right_to_left_override_is_escaped_where_shown_and_kept_where_stored(cli):
    text = "a\N{RIGHT-TO-LEFT OVERRIDE}b"
    rules = golfsolve.rules(name=text, columns=[2, 2], stock=3)
    Path("rules").write_text(json.dumps(rules.to_json()))
    Path("deal").write_text(json.dumps({"id": text, "cards": golfsolve.deal(rules, 1).cards}))
    for command in (
        "generate --rules rules --from deal --max-left 4 --out bank --jobs 1",
        "daily bank --epoch 2027-01-01 --date 2027-01-01",
        "solve --rules rules deal --jobs 1 --verdict-only",
        "winrate --rules rules --stock 2-3 --count 2 --jobs 1",
        "advise --rules rules deal",
        "rules --rules rules",
        "verify bank",
        "info bank",
    ):
        printed = cli(command).stdout
        assert "a\\u202eb" in printed, command
        assert text not in printed, command
    assert "a\\u202eb has 2 columns" in cli("solve bank", status=2).stderr
    assert [deal.id for deal in golfsolve.read_bank("bank")] == [text]
