"""These tests run `bench` against stand-ins for the peer. None asserts a time."""

import json
import sys

import pytest

import golfsolve
from golfsolve.jobs.bench import job as bench

HONEST_PEER = """
import sys, golfsolve
from golfsolve.bank.checker import Referee
from golfsolve.bank.prover import Prover
flags, boards = " ".join(sys.argv), sys.argv[sys.argv.index("--quiet") + 1 :]
assert "--game golf --wrap-ranks" in flags
rules = golfsolve.rules("golf", "relaxed")
referee, prover = Referee(rules.to_json()), Prover(rules.to_json())
for board in boards:
    (deal,) = golfsolve.read_deals(board, rules)
    print("Solved!" if prover.best_score(referee.opening(deal.cards)) <= 0 else "Unsolved!")
"""


@pytest.fixture
def peer(folder, monkeypatch):
    monkeypatch.setattr(bench, "GAMES", ["golf relaxed", "tripeaks relaxed"])
    monkeypatch.setattr(bench, "OTHER_FAMILIES", [])

    def write(code):
        (folder / "peer").write_text(f"#!{sys.executable}\n{code}")
        (folder / "peer").chmod(0o755)
        return folder / "peer"

    return write


@pytest.fixture
def one_process(monkeypatch):
    """Measure in this process, since each fresh one would load the kernels again."""
    monkeypatch.setattr(bench, "_in_fresh_process", lambda task: task())


@pytest.mark.slow
def test_each_game_is_timed_in_a_fresh_process(peer):
    games = golfsolve.bench(2).games
    assert [(game.game, game.verdicts.deals) for game in games] == [
        ("golf relaxed", 2),
        ("tripeaks relaxed", 2),
    ]


def test_the_peer_gets_the_same_deals_and_a_ratio(cli, peer, one_process):
    golf, tripeaks = json.loads(cli("bench --count 6 --json --peer", peer(HONEST_PEER)).stdout)[
        "games"
    ]
    assert golf["ratio"] == golf["peer_seconds"] / golf["verdicts"]["seconds"]
    assert golf["best_scores"]["nodes"] > 0
    assert golf["verdicts"]["slowest_deal"] in range(1, 7)
    assert tripeaks["ratio"] is golf["best_points"] is None
    assert tripeaks["best_points"]["deals"] == 6
    assert "All verdicts agree" in cli("bench --count 2 --peer", peer(HONEST_PEER)).stdout


def test_a_verdict_that_differs_fails(peer, one_process):
    with pytest.raises(golfsolve.CheckError, match="golf relaxed deal 2: only the peer wins"):
        golfsolve.bench(3, peer=peer("print('Solved!\\n' * 3)"))


def test_a_program_that_is_not_the_peer_fails(peer, one_process):
    with pytest.raises(golfsolve.GolfsolveError, match="1 verdicts for 3 boards"):
        golfsolve.bench(3, peer=peer("print('Solved!')"))
