"""The blind players: legal, repeatable, blind, and the planner the better."""

import hashlib
from functools import partial
from random import Random

import naive_pyramid as naive
import numpy as np
import pytest
from pyramid_kit import FAMILY, OPTIONS, opening, pyramid, random_deal, random_rules
from support import first_decks

import golfsolve
from golfsolve.bank.checker import Referee
from golfsolve.solver.compiled import interrupt
from golfsolve.solver.grader import grade
from golfsolve.solver.model.deals.decks import spell, to_decks
from golfsolve.solver.model.findings import Query
from golfsolve.solver.model.grading.chances import Effort
from golfsolve.solver.model.grading.grades import GAMES, Difficulty, Player
from golfsolve.solver.model.grading.series import ONE_GAME, Series

PLAYERS = [Player.PLANNER, Player.CASUAL]
CLASSIC = pyramid("classic/3/up")
SEED = 7


def play(rules, player, decks, series=ONE_GAME, seed=SEED, aims=None):
    return FAMILY.play(rules, player, decks, np.full(len(decks), seed), series, aims)


def solutions_of(rules, player, decks):
    games = play(rules, player, decks)
    return FAMILY.spell_lines(rules, decks, games.lines, games.lengths)


def cards_on_show(rules, game):
    tableau = [
        card
        for slot, card in enumerate(game.tableau)
        if not (rules.slots[slot].face_down and naive.covers_of(rules, game, slot))
    ]
    return {*tableau, *game.waste, *(game.stock[:1] if rules.stock_top == "up" else ())}


def peeks(rules, solutions_in, decks):
    """Counts the games that change by the next move when the cards not yet seen are shuffled."""
    random, changed = Random(0), 0
    for cards, solution in zip(spell(decks), solutions_in(decks), strict=True):
        game, seen, twins, words = opening(rules, cards), set(), [], solution.split()
        for word in words:
            seen |= cards_on_show(rules, game)
            hidden = [card for card in cards.split() if card not in seen]
            random.shuffle(hidden)
            twins.append(" ".join(card if card in seen else hidden.pop() for card in cards.split()))
            game = naive.moves(rules, game)[word]
        for made, other in enumerate(solutions_in(to_decks(twins)) if twins else []):
            # A line omits the draws at its end.
            rest = words[len(other.split()) : made + 1]
            agreed = other.split()[: made + 1] + [word for word in rest if word.islower()]
            changed += agreed != words[: made + 1]
    return changed


@pytest.mark.parametrize("player", PLAYERS)
@pytest.mark.parametrize(("level", "stock_top"), OPTIONS)
@pytest.mark.parametrize("keys", [{}, {"face_down": True, "stock": 20}], ids=["usual", "hidden"])
def test_no_hidden_card_changes_a_move(player, level, stock_top, keys):
    rules = golfsolve.rules("pyramid", level, stock_top=stock_top, **keys)
    assert peeks(rules, partial(solutions_of, rules, player), first_decks(rules, 6)) == 0


def test_a_player_who_sees_face_down_cards_is_caught():
    hidden = golfsolve.rules("pyramid", face_down=True)
    assert peeks(hidden, partial(solutions_of, CLASSIC, Player.PLANNER), first_decks(hidden, 3))


def test_a_player_swayed_by_the_last_stock_card_is_caught():
    def cheat(decks):
        careful, careless = (solutions_of(CLASSIC, player, decks) for player in PLAYERS)
        return np.where(decks[:, -1] < 26, careful, careless).tolist()

    assert peeks(CLASSIC, cheat, first_decks(CLASSIC, 3))


@pytest.mark.bounds_checked
@pytest.mark.parametrize("player", PLAYERS)
@pytest.mark.parametrize(("level", "stock_top"), OPTIONS)
def test_games_on_any_layout_are_legal_and_blind(player, level, stock_top):
    random = Random(f"{level} {stock_top}")
    for _ in range(10):
        rules = random_rules(random, level, stock_top, most_slots=26, most_stock=26)
        deals = [random_deal(random, rules) for _ in range(5)]
        decks, referee = to_decks(deals), Referee(rules.to_json())
        scores = play(rules, player, decks).score_sums.tolist()
        for game in zip(deals, solutions_of(rules, player, decks), scores, strict=True):
            referee.check(*game)
        assert peeks(rules, partial(solutions_of, rules, player), decks[:1]) == 0


def test_the_casual_player_turns_a_card_only_when_stuck():
    decks = first_decks(CLASSIC, 20)
    for cards, line in zip(spell(decks), solutions_of(CLASSIC, Player.CASUAL, decks), strict=True):
        game = opening(CLASSIC, cards)
        for word in line.split():
            moves = naive.moves(CLASSIC, game)
            assert len(moves) == 1 or not word.islower()
            game = moves[word]


@pytest.mark.parametrize(("level", "stock_top"), OPTIONS)
def test_the_planner_clearly_beats_the_casual_player(level, stock_top):
    rules = golfsolve.rules("pyramid", level, stock_top=stock_top)
    planner, casual = (play(rules, player, first_decks(rules, 4000)) for player in PLAYERS)
    assert planner.wins.mean() > casual.wins.mean() + (0.1 if casual.wins.mean() > 0.01 else 0)
    assert planner.score_sums.sum() < casual.score_sums.sum()


@pytest.mark.slow
def test_the_tiers_hold_on_fresh_seeds():
    decks = first_decks(CLASSIC, 1500)
    decks = decks[FAMILY.search(CLASSIC, decks, Query(0, verdict_only=True)).upper_bound <= 0]
    tiers = np.array([found.difficulty for found in grade(CLASSIC, decks)])
    for player in PLAYERS:
        wins = play(CLASSIC, player, decks, Series(20, 0, 20), seed=GAMES).wins
        easy, medium, hard = (wins[tiers == tier].mean() for tier in Difficulty)
        assert easy > medium > hard


def test_a_series_is_its_games_and_counts_wins_by_the_aim():
    decks, aims = first_decks(CLASSIC, 40), np.arange(40) % 8 - 1
    scores = np.array([play(CLASSIC, Player.PLANNER, decks, seed=s).score_sums for s in range(5)])
    series = play(CLASSIC, Player.PLANNER, decks, Series(5, 0, 5), seed=0, aims=aims)
    assert (series.score_sums == scores.sum(axis=0)).all()
    assert (series.wins == (scores <= aims).sum(axis=0)).all()
    cut_short = play(CLASSIC, Player.PLANNER, decks, Series(5, 0, 0), seed=0, aims=aims)
    assert ((cut_short.wins > 0) == (series.wins > 0)).all()
    assert cut_short.games.min() == 1


@pytest.mark.parametrize("player", PLAYERS)
def test_games_end_when_they_are_told_to_stop(player):
    with interrupt.watching(bytearray([1])), pytest.raises(golfsolve.GolfsolveError, match="stop"):
        play(CLASSIC, player, first_decks(CLASSIC, 1))


def test_exact_chances_end_when_they_are_told_to_stop():
    """The hidden waste card never turns up, so the solver, which has its own check, is not run."""
    position = golfsolve.Position(("5C",) + (None,) * 27, ["??", "2C"], ("3C",), redeals=0)
    assert FAMILY.calculate(CLASSIC, position, Effort.ADVICE).chances == {"draw": 0}
    with interrupt.watching(bytearray([1])), pytest.raises(golfsolve.GolfsolveError, match="stop"):
        FAMILY.calculate(CLASSIC, position, Effort.ADVICE)


def test_the_planner_plays_as_its_version_did():
    digest = hashlib.sha256()
    for level, stock_top in OPTIONS:
        rules = golfsolve.rules("pyramid", level, stock_top=stock_top, face_down=2)
        digest.update(repr(solutions_of(rules, Player.PLANNER, first_decks(rules, 100))).encode())
    assert (FAMILY.grader_version(CLASSIC), digest.hexdigest()[:16]) == (1, "a0ce6f3bb0738add")
