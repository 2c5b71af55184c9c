"""A stand-in for a deal that takes for ever, whatever the search can do."""

import os
from pathlib import Path

import numpy as np

from golfsolve.solver.compiled import interrupt
from golfsolve.solver.compiled.jit import kernel
from golfsolve.solver.compiled.kernel_query import read_afresh
from golfsolve.work import schedule
from golfsolve.work.batches import NumberedBatch

BEGUN, ENDED = Path("slow-deal-begun"), Path("slow-deal-ended")
"""Files in the current folder."""


@kernel("a search without end")
def spin(stop):
    while read_afresh(stop) == 0:
        pass


def slow_down(number, patch=setattr):
    decks = NumberedBatch.decks

    def slow_decks(batch, rules):
        if number in batch.numbers:
            spin(np.ones(1, np.uint8))
            if len(batch) == 1:
                BEGUN.touch()
            spin(np.frombuffer(interrupt.watched_flag(), np.uint8))
            if len(batch) == 1:
                ENDED.touch()
            interrupt.raise_if_stopped()
        return decks(batch, rules)

    patch(NumberedBatch, "decks", slow_decks)
    for limit in ("BATCH_SECONDS", "OVERRUN_SECONDS", "NOTICE_SECONDS"):
        patch(schedule, limit, 0.1)


def at_start(code):
    """An environment in which every Python first runs this code."""
    Path("site").mkdir(exist_ok=True)
    Path("site/sitecustomize.py").write_text(code)
    folders = [Path("site").resolve(), Path(__file__).parent]
    return os.environ | {"PYTHONPATH": os.pathsep.join(map(str, folders))}


def with_slow_deal(number):
    return at_start(f"import slow_deals; slow_deals.slow_down({number})")
