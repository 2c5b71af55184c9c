"""Outcomes keep their order, one slow batch idles nobody, and no answer waits for a later deal."""

import json
import sqlite3
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest
from support import start

import golfsolve
from golfsolve.solver.compiled import interrupt, loading
from golfsolve.sources import arrivals
from golfsolve.work.attempts import POLL_SECONDS, Attempt
from golfsolve.work.schedule import BATCHES_AHEAD, BATCHES_PER_JOB, run_in_order

WINDOW = 2 * BATCHES_PER_JOB * BATCHES_AHEAD


class TwoThreads(ThreadPoolExecutor):
    def __init__(self):
        super().__init__(2)

    def worker_count(self):
        return 2

    def close(self):
        self.shutdown()


def test_work_goes_on_past_a_slow_batch_but_not_without_bound():
    numbers, far_ahead, started = iter(range(500)), threading.Event(), []

    def task(batch):
        started.append(batch[0])
        if batch == [WINDOW - 1]:
            far_ahead.set()
        if batch == [0]:
            assert far_ahead.wait(60)
            assert max(started) < WINDOW
        return -batch[0]

    outcomes = run_in_order(TwoThreads, task, lambda _: list(islice(numbers, 1)), 1)
    assert list(outcomes) == [([n], -n) for n in range(500)]


def test_a_fault_in_the_source_comes_after_the_deals_before_it():
    rules = golfsolve.rules()
    cards = golfsolve.solve(rules, 11).cards
    results = golfsolve.solve_all(rules, [cards, cards, "AS"], jobs=1)
    assert [result.best_score for result in islice(results, 2)] == [-4, -4]
    with pytest.raises(golfsolve.InputError, match="the deck lacks"):
        next(results)


def keep_busy(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass


def test_what_a_stopped_search_returns_is_never_an_answer():
    def search():
        while not interrupt.watched_flag()[0]:
            pass
        return "unwinnable"

    assert Attempt(search, time_limit=0)() is None


def test_compiling_is_not_taken_for_a_slow_deal(caplog):
    with loading.lock:
        assert Attempt(lambda: keep_busy(10 * POLL_SECONDS), 2 * POLL_SECONDS, "slow")()
    assert not caplog.messages


def test_deals_down_an_open_pipe_are_answered_one_by_one():
    decks = [golfsolve.solve(golfsolve.rules(), number).cards for number in (11, 2, 3)]
    with start("solve - --json --verdict-only --jobs 1", stdin=subprocess.PIPE) as process:
        timer = threading.Timer(250, process.kill)
        timer.start()
        try:
            for cards in decks:
                print(cards, file=process.stdin, flush=True)
                assert json.loads(process.stdout.readline())["cards"] == cards
        finally:
            timer.cancel()
    assert process.returncode == 0


def test_a_deal_that_was_slow_to_come_is_answered_before_the_next_is_asked_for():
    answered = []

    def trickle():
        for count, number in enumerate((11, 2, 3)):
            assert len(answered) == count
            time.sleep(2 * arrivals.PROMPT_SECONDS)
            yield number

    for result in golfsolve.solve_all(golfsolve.rules(), trickle(), jobs=1):
        answered.append(result.best_score)
    assert answered == [-4, 5, 3]


def test_an_iterator_that_is_tied_to_its_thread():
    rows = sqlite3.connect(":memory:").execute("values (11), (2), (3)")
    results = golfsolve.solve_all(golfsolve.rules(), (number for (number,) in rows), jobs=1)
    assert [result.best_score for result in results] == [-4, 5, 3]
