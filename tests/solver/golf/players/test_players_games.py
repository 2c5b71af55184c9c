from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from player_kit import PLAYERS, any_rules, custom, deals, name_of, solutions, stacked

from golfsolve import GolfsolveError
from golfsolve.bank.checker import Referee, RejectedError
from golfsolve.solver.compiled import interrupt
from golfsolve.solver.golf.players import games as games_module
from golfsolve.solver.golf.players.games import play_many
from golfsolve.solver.golf.players.series import play_series
from golfsolve.solver.golf.words import spell_lines
from golfsolve.solver.model.cards import DECK
from golfsolve.solver.model.deals.decks import spell, to_decks
from golfsolve.solver.model.grading.grades import Player
from golfsolve.solver.model.grading.series import Series
from golfsolve.solver.model.rules import variants
from golfsolve.solver.model.rules.options import FamilyName

GOLF = variants.rules("golf")
EXTREMES = {
    "one card": custom(columns=[1]),
    "one tall column": custom(columns=[52], waste="empty", level="relaxed"),
    "all uncovered": custom(columns=[1] * 52, waste="empty", level="relaxed"),
    "wide, with a stock": custom(columns=[1] * 45, level="relaxed", draw="stuck"),
    "wide and face down": custom(columns=[2] * 25, face_down=True, level="relaxed"),
    "63 uncovered": custom(
        grid=("#." * 21 + "\n.\n") * 3, waste="empty", level="relaxed", decks=4, jokers=8
    ),
    "63 in a column": custom(columns=[63], level="relaxed", decks=4, jokers=8),
    "63 of three ranks": custom(columns=[3] * 21, deck="AC 2C 3C " * 30, stock=0),
}


def check_games(rules, player, count, judged_by=None):
    decks = deals(rules, count)
    games = play_many(rules, player, decks, np.arange(count))
    referee = Referee((judged_by or rules).to_json())
    lines = spell_lines(rules, decks, games.lines, games.lengths)
    assert list(map(referee.replay, spell(decks), lines)) == games.score_sums.tolist()


@pytest.mark.parametrize("player", PLAYERS)
@pytest.mark.parametrize("rules", variants.every_built_in(FamilyName.GOLF), ids=name_of)
def test_built_in_games_pass_the_checker(rules, player):
    check_games(rules, player, 200)


@pytest.mark.bounds_checked
@pytest.mark.parametrize("player", PLAYERS)
@pytest.mark.parametrize("name", EXTREMES)
def test_extreme_layouts_pass_the_checker(name, player):
    check_games(EXTREMES[name], player, 30)


@pytest.mark.slow
@pytest.mark.bounds_checked
@pytest.mark.parametrize("player", PLAYERS)
@settings(max_examples=150, deadline=None)
@given(rules=any_rules)
def test_any_layout_passes_the_checker(player, rules):
    check_games(rules, player, 10)


def test_casual_draws_only_when_stuck():
    check_games(GOLF, Player.CASUAL, 200, judged_by=variants.rules("golf", draw="stuck"))


def test_casual_picks_evenly_among_the_plays():
    rules = custom(columns=[1] * 4, stock=0)
    lines = solutions(rules, Player.CASUAL, stacked("4C 4D 6C KC 5C", 3000), range(3000))
    assert Counter(lines) == pytest.approx({"4C": 1000, "4D": 1000, "6C": 1000}, rel=0.1)


def test_planner_finds_the_order_that_clears_the_tableau():
    rules = custom(columns=[1] * 4, stock=3)
    lines = solutions(rules, Player.PLANNER, stacked("4C 5D 6C 7C 5C", 20), range(20))
    assert set(lines) == {"4C 5D 6C 7C"}


@pytest.mark.parametrize("player", PLAYERS)
def test_a_joker_goes_on_any_card_and_any_card_on_it(player):
    rules = custom(columns=[3], level="strict", deck="8H JK 2D KC", stock=0)
    decks = to_decks(["8H JK 2D KC", "8H 2D JK KC"])
    assert solutions(rules, player, decks, [0, 0]) == ["", "JK 2D"]


def test_a_fixed_card_is_as_good_as_face_up():
    fixed = {slot: DECK[slot] for slot in range(12)}
    down, up = (custom(columns=[3] * 6, face_down=down, fixed=fixed) for down in (True, False))
    games = [solutions(rules, Player.PLANNER, deals(up, 50), range(50)) for rules in (down, up)]
    assert games[0] == games[1]


def test_planner_holds_cards_back_where_the_rules_allow_it():
    decks, stuck_referee = deals(GOLF, 20), Referee(variants.rules(draw="stuck").to_json())
    lines = solutions(GOLF, Player.PLANNER, decks, range(20))
    with pytest.raises(RejectedError, match="a draw is allowed only when stuck"):
        list(map(stuck_referee.replay, spell(decks), lines))


@pytest.mark.parametrize("player", PLAYERS)
def test_games_of_one_deal_vary_with_the_seed(player):
    decks = np.repeat(deals(GOLF, 1), 50, axis=0)
    assert len(set(solutions(GOLF, player, decks, range(50)))) > 1


@pytest.mark.slow
@pytest.mark.parametrize(("level", "lower_bound"), [("classic", 0.125), ("relaxed", 0.47)])
def test_planner_is_as_strong_as_documented(level, lower_bound):
    rules = variants.rules("golf", level)
    games = play_many(rules, Player.PLANNER, deals(rules, 10_000), np.arange(10_000))
    assert np.mean(games.score_sums <= 0) > lower_bound


@pytest.mark.parametrize(
    "settings",
    [
        {"columns": [2] * 9, "stock": 14, "level": "strict"},
        {"columns": [1, 2, 3, 4, 5, 6, 7]},
        {"columns": [5] * 7, "face_down": True},
        {"columns": [4] * 12 + [3], "level": "relaxed"},
    ],
    ids=["cards out of play", "steps", "face down", "no stock"],
)
def test_planner_beats_casual_on_layouts_that_it_was_not_tuned_on(settings):
    rules = custom(**settings)
    planner, casual = (
        np.sum(play_many(rules, player, deals(rules, 1000), np.arange(1000)).score_sums <= 0)
        for player in PLAYERS
    )
    assert planner > casual


@pytest.mark.parametrize(
    "settings",
    [
        {"columns": [2] * 5, "face_down": True, "level": "relaxed", "stock": 26},
        {"columns": [1] * 3, "stock": 25},
        {"columns": [2, 1, 3, 1], "level": "relaxed", "decks": 2, "jokers": 2, "stock": 24},
        {"columns": [2] * 10, "face_down": True, "level": "relaxed", "decks": 4, "stock": 30},
    ],
    ids=["small", "tiny", "jokers", "four decks"],
)
def test_planner_does_not_waste_a_generous_stock(settings):
    rules = custom(**settings)
    planner, casual = (
        play_many(rules, player, deals(rules, 4000), np.arange(4000)).wins.mean()
        for player in PLAYERS
    )
    assert planner > casual - 0.01


@pytest.mark.parametrize("player", PLAYERS)
def test_a_game_depends_on_no_other_game_or_thread(player):
    decks = deals(GOLF, 400)
    with ThreadPoolExecutor(4) as pool:
        alone = pool.map(lambda row: solutions(GOLF, player, decks[[row]], [row])[0], range(400))
    assert list(alone) == solutions(GOLF, player, decks, range(400))


@pytest.mark.bounds_checked
@pytest.mark.parametrize(
    "rules",
    [
        GOLF,
        variants.rules("tripeaks"),
        EXTREMES["all uncovered"],
        custom(columns=[7] * 9, decks=4, jokers=8),
    ],
    ids=name_of,
)
def test_remembering_positions_changes_no_game(rules):
    decks = deals(rules, 3)
    series = play_many(rules, Player.PLANNER, decks, np.zeros(3, int), Series(100, 0, 100))
    apart = play_many(rules, Player.PLANNER, np.repeat(decks, 100, axis=0), np.tile(range(100), 3))
    assert series.scores.tolist() == apart.scores.reshape(3, 100).tolist()
    last_games = spell_lines(rules, decks, apart.lines[99::100], apart.lengths[99::100])
    assert spell_lines(rules, decks, series.lines, series.lengths) == last_games


def test_a_costly_deal_comes_back_to_python_before_its_series_ends(monkeypatch):
    rows = []

    def spy(*arguments):
        rows.append(play_series(*arguments))
        return rows[-1]

    monkeypatch.setattr(games_module, "play_series", spy)
    rules = EXTREMES["all uncovered"]
    play_many(rules, Player.PLANNER, deals(rules, 1), np.zeros(1, int), Series(100, 0, 100))
    assert (rows[0], rows[-1]) == (0, 1)


def test_games_end_when_they_are_told_to_stop(monkeypatch):
    monkeypatch.setattr(interrupt, "watched_flag", lambda: bytearray([1]))
    with pytest.raises(GolfsolveError, match="stopped"):
        play_many(GOLF, Player.PLANNER, deals(GOLF, 1), np.arange(1))


def test_a_game_is_won_at_its_aim():
    decks, seeds = deals(GOLF, 50), np.arange(50)
    scores = play_many(GOLF, Player.PLANNER, decks, seeds).score_sums
    misses = seeds % 2
    games = play_many(GOLF, Player.PLANNER, decks, seeds, aims=scores - misses)
    assert games.wins.tolist() == (1 - misses).tolist()


def test_arrays_may_be_strided_or_read_only():
    decks = deals(GOLF, 10)[::2]
    expected = solutions(GOLF, Player.PLANNER, decks.copy(), range(5))
    decks.flags.writeable = False
    assert solutions(GOLF, Player.PLANNER, decks, np.arange(5, dtype=np.int32)) == expected


def test_bad_arguments_are_refused():
    with pytest.raises(ValueError, match="perfect is not a reference player"):
        play_many(GOLF, Player.PERFECT, deals(GOLF, 1), np.arange(1))
    with pytest.raises(ValueError, match="2 decks need as many seeds, not 1"):
        play_many(GOLF, Player.CASUAL, deals(GOLF, 2), np.arange(1))
