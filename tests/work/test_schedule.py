"""Outcomes keep their order, and one slow batch idles nobody."""

import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

import golfsolve
from golfsolve.work.schedule import BATCHES_AHEAD, BATCHES_PER_JOB, run_in_order

WINDOW = 2 * BATCHES_PER_JOB * BATCHES_AHEAD


class TwoThreads(ThreadPoolExecutor):
    def __init__(self):
        super().__init__(2)

    def width(self):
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
