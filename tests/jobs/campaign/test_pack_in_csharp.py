"""The C# example plays a pack exactly as `Game` does."""

import random
import subprocess
from pathlib import Path

import pytest
from campaign_kit import EXAMPLE, SAMPLE, games_along, read_pack
from support import program

import golfsolve

CODES = {"draw": -1, "wild": -2}


@pytest.fixture(scope="module")
def in_mono(tmp_path_factory):
    mono, built = program("mono"), tmp_path_factory.mktemp("mono") / "replay.exe"
    sources = [EXAMPLE / "GolfPack.cs", Path(__file__).with_name("ReplayPack.cs")]
    flags = ["-langversion:4", "-warnaserror", f"-out:{built}"]
    subprocess.run([program("mcs"), *flags, *sources], check=True)

    def call(pack, requests):
        lines = "".join(" ".join(map(str, request)) + "\n" for request in requests)
        return subprocess.run(
            [mono, built, pack], input=lines, capture_output=True, encoding="utf-8", timeout=300
        )

    return call


def code_of(game, word):
    card, _, slot = word.partition("@")
    return CODES[word] if word in CODES else int(slot or game.position.tableau.index(card))


def as_printed(game, deal):
    moves = " ".join(str(code_of(game, word)) for word in game.legal_moves())
    cards = " ".join(card or "--" for card in game.view().tableau)
    stars, position = sum(game.score <= score for score in deal["stars"]), game.position
    return f"{moves};{cards};{position.waste or '--'};{len(position.stock)};{game.score};{stars}"


def random_game(rules, deal, chooser):
    games, codes = [golfsolve.Game(rules, deal["cards"])], []
    while moves := games[-1].legal_moves():
        word = chooser.choices(moves, [1 if move in CODES else 6 for move in moves])[0]
        codes.append(code_of(games[-1], word))
        games.append(games[-1].play(word))
    return games, codes


def assert_plays_alike(in_mono, path, random_games):
    requests, expected, chooser = [], [], random.Random(1)
    for at, level in enumerate(read_pack(path)["levels"]):
        rules = golfsolve.rules(**level["rules"])
        for index, deal in enumerate(level["deals"]):
            line = games_along(rules, deal), []
            assert as_printed(line[0][-1], deal).endswith(f";{deal['score']};3")
            others = [random_game(rules, deal, chooser) for _ in range(random_games)]
            for games, codes in [line, *others]:
                requests.append([at, index, *codes])
                expected += [as_printed(game, deal) for game in games]
    done = in_mono(path, requests)
    assert done.stdout.splitlines()[1:] == expected, done.stderr


def test_every_line_and_some_random_games(in_mono):
    assert_plays_alike(in_mono, SAMPLE / "pack.json", random_games=2)


def test_the_sample_has_every_rule():
    levels = read_pack(SAMPLE / "pack.json")["levels"]
    rules = [level["rules"] for level in levels]
    assert {key for each in rules for key in each} >= {"wilds", "goal", "jokers", "decks"}
    slot_keys = {key for each in rules for slot in each["slots"] for key in slot}
    assert slot_keys >= {"goal", "plus", "locked_by"}
    choices = {each[key] for each in rules for key in ("level", "draw", "waste")}
    assert choices >= {"classic", "relaxed", "strict", "any", "stuck", "dealt", "empty"}
    assert any("wild" in deal["moves"] for level in levels for deal in level["deals"])


def test_text_and_fractions_are_read_whole(in_mono):
    labels = [
        f"{level['rules']['variant']};{level['rules'].get('meta', {}).get('note', '')};"
        f"{' '.join(map(str, level['drawing_order']))};{level['deals'][0]['win_chance'] * 1e4:.0f}"
        for level in read_pack(SAMPLE / "pack.json")["levels"]
    ]
    assert in_mono(SAMPLE / "pack.json", []).stdout == "|".join(labels) + "\n"


def test_an_illegal_move_and_a_bad_pack_are_refused(in_mono, tmp_path):
    assert "Move 62 is not legal" in in_mono(SAMPLE / "pack.json", [[0, 0, 62]]).stderr
    text, bad = (SAMPLE / "pack.json").read_text(), tmp_path / "pack.json"
    bad.write_text(text[:-9])
    assert "The pack is cut short" in in_mono(bad, []).stderr
    bad.write_text(text.replace('"version":1', '"version":2'))
    assert "not a golfsolve pack of version 1" in in_mono(bad, []).stderr


@pytest.mark.slow
def test_every_line_of_a_new_pack_of_the_example(in_mono, folder):
    golfsolve.campaign(EXAMPLE / "campaign.toml")
    assert_plays_alike(in_mono, folder / "pack.json", random_games=0)
