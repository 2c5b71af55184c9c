"""The three blind players under goals, wilds, plus slots and locks."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from player_kit import PLAYERS, SPECIAL_LEVELS, custom, deals, naive_chances, solutions, stacked
from random_games import random_game, randoms, special_games

import golfsolve
from golfsolve import Game, Player, Position
from golfsolve.bank.checker import Referee
from golfsolve.solver.expert.race import shuffles_of
from golfsolve.solver.golf.expert.calculation import BUDGETS, calculate, expectimax
from golfsolve.solver.golf.expert.induction.method import backward_induction
from golfsolve.solver.golf.expert.rollouts import GolfRollouts
from golfsolve.solver.golf.game import legal_moves
from golfsolve.solver.golf.players.games import play_many
from golfsolve.solver.golf.words import spell_lines
from golfsolve.solver.model.cards import UNSEEN
from golfsolve.solver.model.deals.decks import spell, to_decks
from golfsolve.solver.model.deals.positions import cards_in_reach, unseen_cards
from golfsolve.solver.model.grading.chances import Effort
from golfsolve.solver.model.grading.series import Series


def row_of(*keys, **settings):
    """Make a level with a slot for each table of keys."""
    slots = [{"x": 2 * index, "y": 0, "covered_by": [], **each} for index, each in enumerate(keys)]
    return custom(slots=slots, **settings)


def lines_of(rules, player, cards, games=30):
    return Counter(solutions(rules, player, stacked(cards, games), range(games)))


def check_games(rules, decks):
    """The checker agrees with each score, and a lost game has no use for a wild that it holds."""
    referee = Referee(rules.to_json())
    for player in PLAYERS:
        games = play_many(rules, player, decks, np.arange(len(decks)))
        lines = spell_lines(rules, decks, games.lines, games.lengths)
        for cards, line, score in zip(spell(decks), lines, games.score_sums, strict=True):
            assert referee.replay(cards, line) == score
            if score > 0 and line.count("wild") < rules.wilds:
                assert not goal_cards_left(rules, cards, line)


def goal_cards_left(rules, cards, line):
    game = Game(rules, cards)
    for word in line.split():
        game = game.play(word)
    slots = zip(rules.slots, game.position.tableau, strict=True)
    left = [card for slot, card in slots if card and not slot.plus]
    return [
        card for card in left if not rules.goal or (card != "JK" and card[0] == rules.goal.rank)
    ]


@pytest.mark.parametrize("rules", SPECIAL_LEVELS.values(), ids=list(SPECIAL_LEVELS))
def test_games_of_whole_levels_pass_the_checker(rules):
    check_games(rules, deals(rules, 30))


@pytest.mark.bounds_checked
@settings(max_examples=60)
@given(special_games())
def test_games_of_random_levels_pass_the_checker(game):
    check_games(game[0], to_decks(game[1]))


def test_the_planner_is_never_behind_the_casual_player_and_is_ahead_on_average():
    """benchmarks/players/planner_levels.py does this on 200 random levels."""
    levels = [*SPECIAL_LEVELS.values(), replace(golfsolve.rules("tripeaks"), wilds=3)]

    def rate(rules, player):
        return play_many(rules, player, deals(rules, 500), np.arange(500)).wins.mean()

    leads = [rate(rules, Player.PLANNER) - rate(rules, Player.CASUAL) for rules in levels]
    assert min(leads) > -0.01
    assert np.mean(leads) > 0.03


@pytest.mark.parametrize("name", ["wilds", "mixed"])
def test_remembering_positions_changes_no_game(name):
    rules = SPECIAL_LEVELS[name]
    decks = deals(rules, 5)
    series = play_many(rules, Player.PLANNER, decks, np.zeros(5, int), Series(40, 0, 40))
    apart = play_many(rules, Player.PLANNER, np.repeat(decks, 40, axis=0), np.tile(range(40), 5))
    assert series.scores.tolist() == apart.scores.reshape(5, 40).tolist()


def test_the_casual_player_uses_a_wild_only_when_it_can_neither_play_nor_draw():
    rules = row_of({}, {}, stock=1, wilds=1)
    assert lines_of(rules, Player.CASUAL, "2C 9C KD 5D").keys() == {"5D wild 2C", "5D wild 9C"}


def test_the_planner_uses_its_wild_where_that_starts_the_longest_run():
    rules = row_of({}, {}, {}, {}, stock=0, wilds=1)
    assert lines_of(rules, Player.PLANNER, "2C 7C 8C 9C KD").keys() <= {
        "wild 7C 8C 9C",
        "wild 9C 8C 7C",
    }


def test_the_planner_keeps_its_wild_while_the_stock_is_long():
    rules = row_of({}, {}, {}, stock=20, wilds=1)
    assert not any(
        line.startswith("wild") for line in lines_of(rules, Player.PLANNER, "2C 6C TC KD")
    )


def test_the_planner_takes_a_certain_win_with_its_wilds():
    rules = row_of({"goal": True, "covered_by": [1], "face_down": True}, {}, {}, stock=9, wilds=2)
    assert lines_of(rules, Player.PLANNER, "2C 6C TC KD").keys() == {"wild 6C wild 2C"}


@pytest.mark.parametrize(
    ("first", "goal"),
    [
        ({"goal": True, "covered_by": [1]}, None),
        ({"goal": True, "locked_by": [1]}, None),
        ({"covered_by": [1]}, {"rank": "3", "count": 1}),
    ],
    ids=["covered", "locked", "by rank"],
)
def test_the_planner_passes_up_a_longer_run_for_the_goal(first, goal):
    rules = row_of(first, {}, {}, {}, {}, stock=0, goal=goal)
    assert lines_of(rules, Player.PLANNER, "3C 4C 6C 7C 8C 5D").keys() == {"4C 3C"}


def test_the_planner_uncovers_a_plus_slot_rather_than_be_stuck():
    rules = row_of({"plus": 3, "covered_by": [1]}, {}, {}, stock=0)
    assert lines_of(rules, Player.PLANNER, "KC 4C 6C 5D 7D").keys() == {"4C 7D 6C"}


def test_a_locked_card_turns_up_when_it_is_uncovered():
    """The player sees the locked card before it chooses between the last two keys."""
    hidden = {"covered_by": [1], "face_down": True, "locked_by": [2, 3]}
    rules = row_of(hidden, {}, {}, {}, stock=0, deck="2C 4C 4D 5C JK JK")
    view = Position((UNSEEN, "JK", "4C", "5C"), waste="JK", stock=())
    assert exact_chances(rules, view) == pytest.approx(naive_chances(rules, view))
    rules = replace(rules, deck=("3C", "6C", "4C", "5C", "JK", "9C"))
    view = replace(view, waste="9C")
    assert exact_chances(rules, view) == {"JK": 1}
    decks = to_decks(["3C JK 4C 5C 9C 6C", "6C JK 4C 5C 9C 3C"])
    assert solutions(rules, Player.PLANNER, decks, [0, 0]) == ["JK 5C 4C 3C", "JK 4C 5C 6C"]


def exact_chances(rules, view):
    found = expectimax(rules, view, BUDGETS[Effort.ADVICE])
    return found and found.chances


@st.composite
def special_views(draw, **settings):
    """A few moves into a game with few kinds of card, and with a few of the reserve's named."""
    kinds = draw(st.sampled_from(["QC KC AC 2C ", "4C 5C 6C 9C ", "TC JC QC JK "]))
    rules, _ = draw(special_games(**settings))
    random, needed = draw(randoms), len(rules.slots) + 16
    dealt = random.sample(kinds.split() * 7, needed)
    goal = rules.goal and replace(rules.goal, rank=random.choice(kinds.split()[:3])[0])
    waste = "empty" if rules.waste == "empty" else "dealt"
    rules = replace(rules, deck=tuple(dealt), fixed=(), waste=waste, goal=goal)
    game = random_game(rules, " ".join(dealt), random)
    # The naive expectimax is slow, so play on until little is left.
    while not game.is_over and len(cards_in_reach(rules, game.position)) > 11:
        game = game.play(random.choice(game.legal_moves()[:2]))
    reserve = (card if random.random() < 0.3 else UNSEEN for card in game.position.reserve)
    return rules, replace(game.view(), reserve=tuple(reserve))


def check_chances(rules, view):
    """The calculation is exact, and the planner, who would need to peek, does no better."""
    if not (moves := legal_moves(rules, view)):
        return
    best = naive_chances(rules, view)
    assert calculate(rules, view, Effort.ADVICE).chances == pytest.approx(best, abs=5e-4)
    if any(view.tableau):
        assert exact_chances(rules, view) == pytest.approx(best)
        rollouts, shuffles = GolfRollouts(rules, view), shuffles_of(unseen_cards(rules, view), 300)
        assert rollouts.first_move(shuffles[:1]) in moves
        for move in moves:
            chance, found = best[move.word], (rollouts.scores_after(move, shuffles) <= 0).mean()
            assert found <= chance + 4.5 * np.sqrt(chance * (1 - chance) / 300) + 0.01


@settings(max_examples=20)
@given(special_views())
def test_a_few_positions_match_a_naive_expectimax(game):
    check_chances(*game)


@pytest.mark.slow
@pytest.mark.bounds_checked
@settings(max_examples=100)
@given(special_views())
def test_positions_match_a_naive_expectimax(game):
    check_chances(*game)


@pytest.mark.slow
@settings(max_examples=30)
@given(special_views(mechanics=("locked_by",)))
def test_backward_induction_takes_a_lock_for_a_cover(game):
    rules, view = game
    spare = iter(unseen_cards(rules, view))
    view = replace(view, tableau=[next(spare) if card == UNSEEN else card for card in view.tableau])
    if legal_moves(rules, view):
        found = backward_induction(rules, view)
        assert found.chances == pytest.approx(naive_chances(rules, view), abs=5e-4)


@pytest.mark.slow
@settings(max_examples=12)
@given(special_games())
def test_the_experts_games_can_be_advised_on_and_reviewed(game):
    """`play` has the checker replay the game."""
    rules, (cards, *_) = game
    played = golfsolve.play(rules, cards, "expert")
    found = golfsolve.review(played)
    assert found.start_chance - found.mistakes + found.luck == pytest.approx(found.end_chance)
    assert (found.end_chance == 1) == played.is_won
    game = Game(rules, cards)
    for word in played.moves:
        advice = golfsolve.advise(rules, game.view())
        assert {each.move for each in advice.moves} == set(game.legal_moves())
        assert not any("not listed" in note for note in advice.notes)
        game = game.play(word)
