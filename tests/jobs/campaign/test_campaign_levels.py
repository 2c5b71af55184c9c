"""A level has the win rate that it reports, and says so when that is not its target."""

import json
from importlib.resources import files
from itertools import product

import jsonschema
import numpy as np
import pytest
from campaign_kit import (
    EXAMPLE,
    SAMPLE,
    SMALL,
    fresh_scores,
    games_along,
    read_pack,
    write_campaign,
)
from support import assert_suits_strict_validators, json_lines

import golfsolve
from golfsolve.bank.checker import Referee, RejectedError
from golfsolve.jobs.campaign import saved_levels
from golfsolve.jobs.campaign.campaign_file import read_campaign_file
from golfsolve.jobs.campaign.levels import Fit, FittedDeal, Request
from golfsolve.jobs.campaign.lines import Line, star_scores
from golfsolve.jobs.campaign.pack import shortfall_in_words
from golfsolve.jobs.campaign.picking import Picker
from golfsolve.jobs.campaign.trials import Trials

SCHEMA = json.loads((files("golfsolve.jobs.campaign") / "pack.schema.json").read_text())
LARGER = SMALL | {"columns": [3, 3, 3, 3], "stock": 12}


def assert_sound(pack):
    jsonschema.validate(pack, SCHEMA)
    cards = [deal["cards"] for level in pack["levels"] for deal in level["deals"]]
    assert len(set(cards)) == len(cards)
    for level in pack["levels"]:
        rules = golfsolve.rules(**level["rules"])
        assert sorted(level["drawing_order"]) == list(range(len(rules.slots)))
        for deal in level["deals"]:
            moves = games_along(rules, deal)[-1].moves
            assert golfsolve.replay(rules, deal["cards"], moves) == deal["score"]
            one, two, three = deal["stars"]
            assert 0 == one >= two >= three >= deal["score"]


def test_the_stored_pack_is_sound_and_the_schema_names_its_fields():
    pack = read_pack(SAMPLE / "pack.json")
    assert_sound(pack)
    assert_suits_strict_validators(SCHEMA)
    level = pack["levels"][0]
    assert pack.keys() == SCHEMA["properties"].keys()
    assert level.keys() == SCHEMA["$defs"]["level"]["properties"].keys()
    assert level["deals"][0].keys() == SCHEMA["$defs"]["deal"]["properties"].keys()


@pytest.mark.parametrize("player", ["planner", pytest.param("casual", marks=pytest.mark.slow)])
def test_levels_meet_their_targets_in_fresh_games(cli, folder, player):
    levels = [f'win_rate = {rate}\nstock = "4-24"' for rate in (0.8, 0.3)]
    write_campaign(folder, *levels, top=f'player = "{player}"\ndeals = 10')
    lines = json_lines(cli("campaign campaign.toml --json --jobs 1").stdout)
    pack = read_pack(folder / "pack.json")
    assert_sound(pack)
    assert lines[0]["stock"] > lines[1]["stock"]
    for line, level in zip(lines, pack["levels"], strict=True):
        assert (line["count"], line["win_rate"]) == (10, level["win_rate"])
        chances = np.array([deal["win_chance"] for deal in level["deals"]])
        assert level["win_rate"] == pytest.approx(chances.mean(), abs=1e-4)
        assert chances == pytest.approx(level["target"], abs=0.25)
        assert (fresh_scores(level, player) <= 0).mean() == pytest.approx(level["target"], abs=0.03)


def test_no_reported_game_had_a_part_in_the_choice(folder, monkeypatch):
    """Every game that is played before a deal is kept is made to look won, and none shows."""
    play, keep, is_kept = Trials.play, Picker._keep, set()

    def flattering_play(trials, candidates, games):
        play(trials, candidates, games)
        for each in candidates:
            if each.cards not in is_kept and each.wins:
                each.scores[:] = [min(score, 0) for score in each.scores]

    def noting_keep(picker, candidate, line):
        is_kept.add(candidate.cards)
        keep(picker, candidate, line)

    monkeypatch.setattr(Trials, "play", flattering_play)
    monkeypatch.setattr(Picker, "_keep", noting_keep)
    monkeypatch.setattr("golfsolve.jobs.campaign.picking.player_line", lambda *_: Line(0, []))
    (level,) = golfsolve.campaign(
        write_campaign(folder, "win_rate = 1\nstock = 5", top="deals = 20"), jobs=1
    )
    assert level.win_rate < 0.9
    assert (fresh_scores(level.to_json()) <= 0).mean() == pytest.approx(level.win_rate, abs=0.03)


@pytest.mark.slow
def test_near_miss_raises_the_share_of_near_misses(folder):
    file = write_campaign(
        folder, 0.4, "win_rate = 0.4\nnear_miss = 0.93", top="deals = 12", rules=LARGER
    )
    usual, close = golfsolve.campaign(file, jobs=1)
    assert usual.near_miss < 0.93 <= close.near_miss
    scores = fresh_scores(close.to_json())
    assert (scores[scores > 0] <= 2).mean() == pytest.approx(close.near_miss, abs=0.03)


def test_a_level_that_misses_says_by_how_much_and_is_still_written(cli, folder):
    file = write_campaign(folder, 0.5, "win_rate = 0.95\nstock = 0", top="deals = 16")
    done = cli("campaign", file, "--jobs 1 --plot curve.svg", status=1)
    reached, missed = read_pack(folder / "pack.json")["levels"]
    assert (reached["shortfall"], len(reached["deals"])) == (None, 16)
    assert f"only {len(missed['deals'])} of 16 winnable deals were found" in missed["shortfall"]
    assert done.stderr == f"Level 2 cannot reach its target: {missed['shortfall']}.\n"
    assert [line.endswith("missed") for line in done.stdout.splitlines()[1:3]] == [False, True]
    assert "falls short" in (folder / "curve.svg").read_text()


def test_a_level_that_is_too_easy(folder):
    easy = {"deck": "AC 2C AD 2D AH 2H AS 2S", "columns": [1], "stock": 6}
    (level,) = golfsolve.campaign(write_campaign(folder, 0.5, rules=easy), jobs=1)
    assert level.shortfall == (
        "its win rate of 100.0% is 50.0 points above the target of 50.0% "
        "(try a stock smaller than 6)"
    )


@pytest.mark.parametrize(("stock", "is_advised"), [(0, True), (15, True), (16, False)])
def test_a_larger_stock_is_advised_only_if_the_deck_has_the_cards(stock, is_advised):
    rules = golfsolve.rules("golf", stock=stock)
    request = Request(rules, (stock,), 0.9, None, golfsolve.Player.PLANNER, 1, 100)
    fit = Fit(stock, [FittedDeal("", 100, 10, 0, [], 0, [])])
    assert ("try a stock larger" in shortfall_in_words(rules, request, fit)) == is_advised


def test_a_saved_level_depends_on_the_player_of_each_of_its_stocks():
    request = Request(golfsolve.rules("tripeaks"), (12, 23), 0.5, None, "planner", 1, 100)
    assert saved_levels._key(request) == f"{request.digest()}-1-2"


def test_a_shortfall_of_near_misses_and_of_wins(folder):
    (level,) = read_campaign_file(write_campaign(folder, "win_rate = 0.5\nnear_miss = 0.3"))

    def shortfall(wins, near_misses):
        fit = Fit(10, [FittedDeal("", 100, wins, near_misses, [], 0, [])] * 6)
        return shortfall_in_words(level.rules, level.request, fit)

    assert shortfall(47, 16) is shortfall(53, 15) is shortfall(50, 15) is None
    assert shortfall(46, 17).startswith("its win rate of 46.0% is 4.0 points below the target")
    assert shortfall(50, 14) == (
        "28.0% of its losses are near misses, which is 2.0 points below the 30.0% "
        "that near_miss asks for"
    )


@pytest.mark.slow
def test_a_level_that_is_never_won(folder):
    hopeless = SMALL | {"goal": {"rank": "A", "count": 5}}
    (level,) = golfsolve.campaign(write_campaign(folder, 0.5, rules=hopeless), plot="a.png", jobs=1)
    assert level.shortfall.startswith("only 0 of 6 winnable deals were found: the goal is 5 cards")
    assert_sound(read_pack(folder / "pack.json"))


@pytest.mark.slow
def test_deals_that_the_player_never_wins_get_their_line_from_the_search(folder):
    file = write_campaign(folder, 0, top='player = "casual"\ndeals = 6')
    (level,) = golfsolve.campaign(file, jobs=1)
    assert level.shortfall is None
    assert_sound(read_pack(folder / "pack.json"))


def test_a_line_that_the_checker_rejects_stops_the_run(folder, monkeypatch):
    def reject(*_):
        raise RejectedError("no")

    monkeypatch.setattr(Referee, "check", reject)
    with pytest.raises(golfsolve.CheckError, match="the checker rejected"):
        golfsolve.campaign(write_campaign(folder, 0.5), jobs=1)
    assert not (folder / "pack.json").exists()


def test_levels_of_a_tiny_deck_share_no_deal(folder):
    """This deck has only 24 deals."""
    tiny = {"deck": "AC 2C AD 2D", "columns": [1], "stock": 2}
    file = write_campaign(folder, 1, 1, 1, top="deals = 10", rules=tiny)
    assert [len(level.deals) for level in golfsolve.campaign(file, jobs=1)] == [10, 10, 4]
    assert_sound(read_pack(folder / "pack.json"))
    assert not any(level.is_new for level in golfsolve.campaign(file, jobs=1))


def test_stars_follow_the_players_wins_and_differ_where_they_can():
    assert star_scores(-12, [3] * 50 + [-9] * 2 + [-7] * 4 + [-4] * 10 + [0] * 4) == [0, -4, -7]
    assert star_scores(-8, [1]) == [0, -4, -8]
    for line, usual in product(range(-6, 1), repeat=2):
        stars = star_scores(line, [max(usual, line)] * 10)
        assert 0 == stars[0] >= stars[1] >= stars[2] >= line
        assert len(set(stars)) == min(3, 1 - line)


@pytest.mark.slow
def test_the_example_holds_its_curve_in_5000_fresh_games_a_level(cli, folder):
    cli("campaign", EXAMPLE / "campaign.toml", "--out pack.json --plot curve.png")
    pack = read_pack(folder / "pack.json")
    assert_sound(pack)
    for level in pack["levels"]:
        assert len(level["deals"]) == 50
        assert (fresh_scores(level) <= 0).mean() == pytest.approx(level["target"], abs=0.03)
