"""Whole games by the built-in players and by policies, alone and in `winrate`."""

import json
import shutil
import threading
from collections import Counter
from dataclasses import dataclass, replace

import pytest
from support import DATA, known_scores

import golfsolve
from golfsolve import CheckError, Game, InputError, Rules, Slot, play, winrate
from golfsolve.solver.model.rules import known_keys

GOLF, RELAXED = golfsolve.rules(), golfsolve.rules("golf", "relaxed")
BOTH_FAMILIES = pytest.mark.parametrize(
    "rules", [RELAXED, golfsolve.rules("pyramid")], ids=["golf", "pyramid"]
)


def greedy(view, legal_moves):
    """Remove a card from the highest row that has one to remove, and draw only when stuck."""
    for card in view.tableau:
        for move in legal_moves:
            if card and card in move:
                return move
    return legal_moves[0]


@BOTH_FAMILIES
def test_a_short_policy_gets_a_win_rate(rules):
    result = winrate(rules, 40, player=greedy, scores=True)
    played = [play(rules, number, greedy) for number in range(1, 41)]
    assert all(game.is_over for game in played)
    assert result.scores == Counter(game.score for game in played)
    assert 0 < result.wins == sum(game.is_won for game in played) < 40
    assert json.loads(json.dumps(result.to_json()))["player"] == result.player == "policy"


def test_a_policy_plays_each_deal_once_in_the_callers_thread_and_sees_only_the_view():
    calls = []

    def always_draw(view, legal_moves):
        calls.append((threading.current_thread(), view))
        return legal_moves[-1]

    assert winrate(GOLF, deals_from=range(5, 25), player=always_draw, jobs=2).deals == 20
    assert {thread for thread, _ in calls} == {threading.current_thread()}
    openings = [view for _, view in calls if len(view.stock) == 16]
    assert openings == [Game(GOLF, number).view() for number in range(5, 25)]


def test_a_policy_is_not_offered_a_move_that_names_a_face_down_card():
    rules = golfsolve.rules("pyramid", "relaxed", columns=[2], face_down=True, stock=0)
    cards = " ".join(sorted(rules.deck, key=lambda card: card not in ("5C", "8C")))
    assert Game(rules, cards).legal_moves() == ("5C+8C",)
    assert play(rules, cards, greedy).moves == ()


@pytest.mark.parametrize(
    ("policy", "error", "words"),
    [
        (lambda view, moves: view.tableau[0], CheckError, r"move 1 \(..\): it is covered by"),
        (lambda view, moves: None, InputError, "a move must be a word"),
        (lambda view, moves: moves[99], IndexError, "out of range"),
    ],
)
def test_a_policys_fault_ends_the_run_and_names_the_deal(policy, error, words):
    with pytest.raises(error, match=words) as caught:
        winrate(GOLF, 5, start=7, player=policy)
    assert "deal 7," in caught.value.__notes__[0]


@pytest.mark.parametrize(
    "option", [{"checkpoint": "saved"}, {"scheduler": "unused"}, {"max_nodes": 5}], ids=str
)
def test_options_that_a_policy_cannot_take(option, folder):
    with pytest.raises(InputError, match=f"`{next(iter(option))}`"):
        winrate(GOLF, 5, player=greedy, **option)


def test_the_checker_replays_a_policys_game(monkeypatch):
    monkeypatch.setattr(Game, "score", 0)
    with pytest.raises(CheckError, match="the checker rejected"):
        winrate(GOLF, 1, player=greedy)


def test_the_perfect_player_reaches_the_best_score():
    played = [play(GOLF, number, "perfect") for number in range(1, 13)]
    assert [game.score for game in played] == known_scores()["golf/classic/any"][:12]
    assert all(game.is_over for game in played)


@BOTH_FAMILIES
@pytest.mark.parametrize("player", ["planner", "casual"])
def test_a_numbered_deals_seed_depends_on_its_number_alone(rules, player):
    def scores(*count, **deals):
        return Counter(winrate(rules, *count, player=player, scores=True, jobs=1, **deals).scores)

    played = [play(rules, number, player, seed=number - 1) for number in range(1, 41)]
    assert all(game.is_over for game in played)
    whole = Counter(game.score for game in played)
    assert whole == scores(40) == scores(15) + scores(25, start=16)
    assert whole == scores(deals_from=range(40, 0, -1))
    assert scores(1, start=0).total() == scores(1, start=10**20, shuffle="pysolfc").total() == 1


def test_a_released_checkpoint_goes_on_with_its_own_seeds(folder):
    """Release 1.1.0 saved 100 deals of each run, and gives the expected counts for 400."""
    shutil.copy(DATA / "version-2" / "winrate.checkpoint", "saved")

    def wins(start, count=400, **options):
        return winrate(RELAXED, count, start=start, player="planner", jobs=1, **options).wins

    seen = []
    wins(501, 200, checkpoint="saved", progress=seen.append)
    assert (seen[0].done, wins(501, checkpoint="saved")) == (100, 190)
    assert wins(1, checkpoint="saved") == wins(1) == 201
    assert wins(501) != 190
    wins(901, 100, checkpoint="saved")
    assert wins(901, checkpoint="saved") == wins(901)


@dataclass(frozen=True, repr=False)
class LaterRules(Rules):
    bombs: int = 0


@dataclass(frozen=True)
class LaterSlot(Slot):
    frozen_by: tuple = ()


@BOTH_FAMILIES
@pytest.mark.parametrize("key", ["bombs", "frozen_by"])
@pytest.mark.parametrize(
    "use",
    [
        lambda rules, view: Game(rules, 1),
        lambda rules, view: golfsolve.advise(rules, view),
        lambda rules, view: winrate(rules, 1, player="planner", jobs=1),
        lambda rules, view: winrate(rules, 1, player="casual", jobs=1),
    ],
    ids=["Game", "advise", "planner", "casual"],
)
def test_an_unknown_rule_key_is_refused(rules, key, use, monkeypatch):
    view = Game(rules, 1).view()
    if key == "bombs":
        later = LaterRules(**vars(rules), bombs=1)
        monkeypatch.setattr(known_keys, "Rules", LaterRules)
    else:
        slots = tuple(LaterSlot(**vars(slot), frozen_by=(1,)) for slot in rules.slots)
        later = replace(rules, slots=slots)
        monkeypatch.setattr(known_keys, "Slot", LaterSlot)
    with pytest.raises(InputError, match=f"cannot follow the rule {key}"):
        use(later, view)
