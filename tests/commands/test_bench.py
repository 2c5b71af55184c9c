"""`bench`, against stand-ins for the peer. No time is asserted."""

import json
import sys

import pytest

import golfsolve
from golfsolve.jobs.bench import job as bench

HONEST_PEER = """
import sys, golfsolve
flags, boards = " ".join(sys.argv), sys.argv[sys.argv.index("--quiet") + 1 :]
assert "--game golf --wrap-ranks" in flags
rules = golfsolve.rules("golf", "relaxed")
for board in boards:
    (deal,) = golfsolve.read_deals(board, rules)
    print("Solved!" if golfsolve.solve(rules, deal).best_score <= 0 else "Unsolved!")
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


def test_the_peer_gets_the_same_deals_and_a_ratio(cli, peer):
    golf, tripeaks = json.loads(cli("bench --count 6 --json --peer", peer(HONEST_PEER)).stdout)[
        "games"
    ]
    assert golf["ratio"] == golf["peer_seconds"] / golf["verdicts"]["seconds"]
    assert golf["best_scores"]["nodes"] > 0
    assert golf["verdicts"]["slowest_deal"] in range(1, 7)
    assert tripeaks["ratio"] is golf["best_points"] is None
    assert tripeaks["best_points"]["deals"] == 6
    assert "All verdicts agree" in cli("bench --count 2 --peer", peer(HONEST_PEER)).stdout


def test_a_verdict_that_differs_fails(peer):
    with pytest.raises(golfsolve.CheckError, match="golf relaxed deal 2: only the peer wins"):
        golfsolve.bench(3, peer=peer("print('Solved!\\n' * 3)"))


def test_a_program_that_is_not_the_peer_fails(peer):
    with pytest.raises(golfsolve.GolfsolveError, match="1 verdicts for 3 boards"):
        golfsolve.bench(3, peer=peer("print('Solved!')"))
