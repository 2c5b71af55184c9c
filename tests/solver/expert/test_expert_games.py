"""The expert's whole games: it never peeks, and it plays alike on every machine."""

import hashlib
import os
import subprocess
import sys
from dataclasses import replace
from itertools import accumulate, islice
from random import Random

import pytest
from support import ROOT

import golfsolve
from golfsolve.solver.expert import player
from golfsolve.solver.expert.player import play_deal
from golfsolve.solver.expert.version import EXPERT_VERSION
from golfsolve.solver.model.deals.positions import cards_of, next_draw_place
from golfsolve.solver.model.rules.rule_set import cards_in_play, short_name
from golfsolve.solver.model.rules.variants import every_built_in
from golfsolve.solver.pyramid.expert import rollouts

TRIPEAKS, PYRAMID = golfsolve.rules("tripeaks"), golfsolve.rules("pyramid")
SMALL_GOLF = golfsolve.rules(columns=[3] * 4, deck=" ".join(PYRAMID.deck[:26]), stock=13)
slow = pytest.mark.slow


def twin_of(game, cards, random):
    """The deal, with every card that the player has not yet seen shuffled."""
    rules, view, deck = game.rules, game.view(), cards.split()
    places = [slot for slot, card in enumerate(view.tableau) if card == "??"]
    stock = enumerate(view.stock, next_draw_place(rules, view))
    places += [place for place, card in stock if card == "??"]
    places += range(cards_in_play(rules), len(deck))
    for place, card in zip(
        places, random.sample([deck[p] for p in places], len(places)), strict=True
    ):
        deck[place] = card
    return " ".join(deck)


def peeks(rules, number, cuts):
    """Count the twins that go another way before, or just as, their cards could be told apart."""
    random, cards = Random(number), golfsolve.deal(rules, number).cards
    moves, changed = golfsolve.play(rules, cards, "expert").moves, 0
    games = accumulate(moves, golfsolve.Game.play, initial=golfsolve.Game(rules, cards))
    games = [game for game in games if cards_of(game.view()).count("??") >= 5]
    for game in games[:: -(len(games) // cuts + 1)]:
        same = len(game.moves) + 1
        twin = golfsolve.play(rules, twin_of(game, cards, random), "expert")
        changed += twin.moves[:same] != moves[:same]
    return changed


@pytest.mark.parametrize("rules", [SMALL_GOLF, TRIPEAKS, PYRAMID], ids=short_name)
def test_a_hidden_card_changes_no_move_before_it_is_seen(rules):
    assert peeks(rules, 3, cuts=1) == 0


@slow
@pytest.mark.parametrize("rules", [each for each in every_built_in() if each.stock], ids=short_name)
def test_no_peeking_in_any_built_in_game(rules):
    assert peeks(rules, 1, cuts=2) == 0


@slow
@pytest.mark.parametrize("family", ["golf", "pyramid"])
def test_no_peeking_on_random_levels(family, monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    from benchmarks.players.random_levels import RANDOM_LEVELS

    levels = (each for each in RANDOM_LEVELS[family](0) if len(each.slots) <= 24)
    assert [peeks(rules, 1, cuts=2) for rules in islice(levels, 8)] == [0] * 8


def test_an_expert_who_peeks_is_caught(monkeypatch):
    monkeypatch.setattr(player, "view_of", lambda _, position: position)
    assert any(peeks(PYRAMID, number, cuts=2) for number in range(1, 9))


@pytest.mark.parametrize("rules", [pytest.param(TRIPEAKS, marks=slow), PYRAMID], ids=short_name)
def test_suits_change_no_move(rules):
    cards, other_suits = golfsolve.deal(rules, 3).cards, str.maketrans("CDHS", "HCSD")
    line = play_deal(rules, cards).solution
    assert play_deal(rules, cards.translate(other_suits)).solution == line.translate(other_suits)


@pytest.mark.parametrize("rules", [SMALL_GOLF, PYRAMID], ids=short_name)
def test_giving_up_only_cuts_lost_games_short(rules):
    outcomes = set()
    for number in range(1, 7):
        cards = golfsolve.deal(rules, number).cards
        whole, short = play_deal(rules, cards), play_deal(rules, cards, gives_up=True)
        assert short == whole or (whole.score > 0 and whole.solution.startswith(short.solution))
        outcomes.add((whole.score <= 0, short == whole))
    assert (True, True) in outcomes
    assert (False, False) in outcomes or rules is SMALL_GOLF


def test_a_slower_or_faster_solver_changes_no_move(monkeypatch):
    """Otherwise a change to Pyramid's search would refute the fair banks that users hold."""

    def lines(max_nodes):
        monkeypatch.setattr(rollouts, "WIN", replace(rollouts.WIN, max_nodes=max_nodes))
        return [play_deal(PYRAMID, golfsolve.deal(PYRAMID, n).cards) for n in range(175, 181)]

    assert lines(rollouts.WIN.max_nodes // 20) == lines(None)


def test_with_nothing_hidden_it_is_the_solver():
    rules = golfsolve.rules("black-hole")
    expert, perfect = (
        golfsolve.winrate(rules, 12, player=who, jobs=1) for who in ("expert", "perfect")
    )
    assert 0 < expert.wins == perfect.wins < 12


def test_a_game_that_cannot_be_won_is_still_played_out():
    rules = golfsolve.rules(columns=[1, 1, 1], deck="5C 6C KC 4C 9C 9D 2D", stock=2)
    game = golfsolve.play(rules, "5C 6C KC 4C 9C 9D 2D", "expert")
    assert (game.moves, game.score) == (("5C", "6C", "draw", "draw"), 1)


def test_a_checkpoint_keeps_each_versions_counts_apart(tmp_path, monkeypatch, caplog):
    def count(deals):
        caplog.clear()
        with caplog.at_level("INFO", "golfsolve"):
            return golfsolve.winrate(PYRAMID, deals, player="expert", checkpoint=saved, jobs=1)

    saved = tmp_path / "counts.json"
    count(2)
    assert count(3).wins == sum(golfsolve.play(PYRAMID, n, "expert").is_won for n in (1, 2, 3))
    assert "Going on from 2 deals" in caplog.text
    monkeypatch.setattr("golfsolve.jobs.winrate.job.EXPERT_VERSION", EXPERT_VERSION + 1)
    count(1)
    assert "Starting a new run" in caplog.text


def choices_digest():
    """The solver's lines may change with its speed, so a game counts up to its last unseen card."""
    digest = hashlib.sha256()
    for rules in (golfsolve.rules("golf"), TRIPEAKS, PYRAMID):
        for number in (1, 2, 3):
            game = golfsolve.Game(rules, number)
            for move in golfsolve.play(rules, number, "expert").moves:
                if "??" in game.view().stock:
                    game = game.play(move)
            digest.update(repr(game.moves).encode())
    return digest.hexdigest()[:16]


DIGESTS = {1: "ba25530f7cdb4b21"}


@slow
def test_the_games_change_only_with_the_version():
    assert choices_digest() == DIGESTS[EXPERT_VERSION]


@slow
def test_the_games_are_the_same_without_avx2():
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", __file__, "-k", "only_with_the_version"],
        env=os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout
