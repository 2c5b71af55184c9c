"""Answers that are ready flow, and are saved, whatever their neighbours cost."""

import json
import signal
import subprocess
import sys
from contextlib import closing
from itertools import islice
from pathlib import Path

import pytest
from process_kit import heed_ctrl_c, running, slow_case
from slow_deals import BEGUN, ENDED, slow_down, with_slow_deal
from support import deal_lines, known_scores, wait_until

import golfsolve
from golfsolve.work import schedule

GOLF = golfsolve.rules()
SCORES = known_scores()["golf/classic/any"]
pytestmark = pytest.mark.usefixtures("folder")


@pytest.mark.parametrize("slow", [2, 60])
def test_the_answers_before_a_slow_deal_come(slow, monkeypatch):
    slow_down(slow, monkeypatch.setattr)
    with closing(golfsolve.solve_all(GOLF, range(1, 200), jobs=1)) as results:
        assert [result.best_score for result in islice(results, slow - 1)] == SCORES[: slow - 1]


def test_a_run_that_has_its_deals_does_not_wait_for_the_next(monkeypatch):
    golfsolve.generate(GOLF, 20, out="usual", jobs=1)
    slow_down(json.loads(deal_lines("usual")[-1])["number"] + 1, monkeypatch.setattr)
    golfsolve.generate(GOLF, 20, out="beside-slow", jobs=1)
    assert Path("beside-slow").read_bytes() == Path("usual").read_bytes()


def test_stopping_and_splitting_every_batch_changes_no_byte(monkeypatch):
    golfsolve.generate(GOLF, 60, out="usual", grade=True, jobs=1)
    splits, parts = [], schedule._Entry.parts
    monkeypatch.setattr(schedule._Entry, "parts", lambda turn: splits.append(turn) or parts(turn))
    monkeypatch.setattr("golfsolve.work.attempts.POLL_SECONDS", 0.001)
    monkeypatch.setattr(schedule, "OVERRUN_SECONDS", 0)
    golfsolve.generate(GOLF, 60, out="split", grade=True, jobs=1)
    assert splits
    assert Path("split").read_bytes() == Path("usual").read_bytes()


@pytest.mark.parametrize("jobs", [1, slow_case(2)])
def test_the_command_saves_all_before_a_slow_deal_names_it_and_heeds_ctrl_c(jobs):
    job = f"generate --max-left 52 --count 100 --out bank --jobs {jobs}"
    with running(job, env=with_slow_deal(30), preexec_fn=heed_ctrl_c) as process:
        notice = next(line for line in process.stderr if line.startswith("Deal 30 "))
        journal = Path("bank.partial")
        wait_until(lambda: b'{"number": 29,' in journal.read_bytes(), "deal 29 is saved")
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
        assert process.stderr.read().endswith("\nInterrupted.\n")
    assert (
        notice
        == "Deal 30 is taking long. In a new run, --max-nodes can limit each deal's search.\n"
    )


@pytest.mark.slow
def test_a_checkpoint_has_the_deals_before_a_slow_one():
    def counted():
        saved = Path("saved")
        return saved.exists() and json.loads(saved.read_text())["runs"][0]["tally"]["deals"]

    with running("winrate --jobs 1 --checkpoint saved", env=with_slow_deal(30)):
        wait_until(lambda: counted() == 29, "the checkpoint has 29 deals")


SOLVE_FOR_EVER = """
import golfsolve, slow_deals
from golfsolve.work.batches import ListedBatch, NumberedBatch
decks = ListedBatch.decks
ListedBatch.decks = lambda _, rules: NumberedBatch(0, "mulberry32", range(3, 4)).decks(rules)
try:
    golfsolve.solve(golfsolve.rules(), 3)
except KeyboardInterrupt:
    ListedBatch.decks = decks
    print(golfsolve.solve(golfsolve.rules(), 11).best_score)
"""


@pytest.mark.slow
def test_ctrl_c_ends_a_search_in_the_middle_of_a_deal():
    script = [sys.executable, "-c", SOLVE_FOR_EVER]
    options = {"stdout": subprocess.PIPE, "env": with_slow_deal(3), "preexec_fn": heed_ctrl_c}
    with subprocess.Popen(script, **options) as process:
        try:
            wait_until(BEGUN.exists, "it is searching")
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=300)[0] == b"-4\n"
        finally:
            process.kill()
    assert ENDED.exists()
