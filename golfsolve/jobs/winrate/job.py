"""`winrate` estimates the share of deals that a player wins, with a Wilson interval."""

import logging
import os
import time
from collections import Counter
from collections.abc import Callable, Generator
from contextlib import closing, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Final, Literal

import numpy as np

from golfsolve.bank.files import is_same_path, locked, output_path
from golfsolve.bank.recipe import origin_to_json
from golfsolve.jobs.charts import plots
from golfsolve.jobs.play import Policy
from golfsolve.jobs.winrate.outcomes import CountWins
from golfsolve.readers.fitting.order import Order
from golfsolve.solver.expert.version import EXPERT_VERSION
from golfsolve.solver.families import family_of
from golfsolve.solver.model.errors import InputError, one_of, quoted, whole_number
from golfsolve.solver.model.grading.grades import Player
from golfsolve.solver.model.grading.intervals import deals_for, wilson_interval
from golfsolve.solver.model.progress import Progress, ProgressReport
from golfsolve.solver.model.rules.rule_set import Rules, require_rules, short_name
from golfsolve.solver.model.version import VERSION
from golfsolve.sources.choice import DealsFrom, Source, open_source
from golfsolve.sources.numbered import NumberedSource
from golfsolve.work.batches import Batch, SourceOffset
from golfsolve.work.interface import Pool
from golfsolve.work.pools import pool_opener
from golfsolve.work.saved.checkpoints import Checkpoint, Tally
from golfsolve.work.schedule import run_in_order

DEFAULT_COUNT = 10_000
LARGEST_BATCH, LARGEST_FILE_BATCH = 16_384, 2048
POLICY_BATCH = 16
SAVE_SECONDS = 1.0
POLICY: Final = "policy"

log = logging.getLogger("golfsolve")


@dataclass(frozen=True)
class WinRate:
    """A win rate, with all that is needed to cite and repeat it."""

    deals: int
    wins: int
    losses: int
    unknown: int
    rate: float
    """The wins divided by the deals."""
    interval: tuple[float, float]
    """The 95% Wilson interval, widened to count the unknown deals either way."""
    scores: dict[int, int] | None
    """With `scores`, this counts the deals by their proven best score, or by the player's score."""
    reason: str | None
    """Why no deal can be won, where the rules alone show it."""
    seconds: float
    source: dict[str, Any]
    player: Player | Literal["policy"]
    """It is `policy` where the caller's own function played."""
    max_nodes: int | None
    method: str
    """This is `wilson` for an estimate, and `proof` for an exact 0."""
    version: str
    rules: Rules

    def to_json(self) -> dict[str, Any]:
        """Return the result as plain data."""
        scores = {str(score): deals for score, deals in (self.scores or {}).items()}
        return vars(self) | {
            "interval": list(self.interval),
            "scores": None if self.scores is None else scores,
            "player": str(self.player),
            "rules": self.rules.to_json(),
        }


def winrate(
    rules: Rules,
    count: int | None = None,
    *,
    precision: float | None = None,
    player: str | Policy = "perfect",
    scores: bool = False,
    max_nodes: int | None = None,
    start: int | None = None,
    shuffle: str | None = None,
    deals_from: DealsFrom | None = None,
    order: Order = None,
    checkpoint: str | os.PathLike[str] | None = None,
    plot: str | os.PathLike[str] | None = None,
    force: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: ProgressReport | None = None,
) -> WinRate:
    """Estimate the share of `count` deals that `player` wins. The checker replays every win.

    `precision`, the interval's half-width, chooses the count instead. With neither, it is 10,000
    deals, or all of `deals_from`: a file in `order`, or any iterable. With `checkpoint`, the same
    call goes on where it was. `plot` draws the estimate converging, and `force` lets that
    replace a file.

    `player` may be a function `policy(view, legal_moves)`, as in `play`. It runs in the caller's
    thread, on one deal after another, whatever `jobs` is.
    """
    require_rules(rules)
    count = _sample_size(count, precision, whole_file=deals_from is not None)
    who: Player | Policy = player if callable(player) else one_of(Player, player, "player")
    name = _name_of(who)
    if name == POLICY and scheduler is not None:
        raise InputError("a policy runs in the caller's process, so it cannot go with `scheduler`")
    if name == POLICY and checkpoint is not None:
        raise InputError(
            "a `checkpoint` cannot tell one policy from another: "
            "split the run with `start`, and add up the parts"
        )
    if max_nodes is not None:
        max_nodes = whole_number(max_nodes, "`max_nodes`", 1)
        if who is not Player.PERFECT:
            raise InputError(f"`max_nodes` limits the perfect player's search, not the {name}'s")
    open_pool = pool_opener(jobs, scheduler)
    if plot is not None:
        plots.chart_path(plot, force)
        if checkpoint is not None and is_same_path(plot, checkpoint):
            raise InputError("the chart and the checkpoint need different names")
    saved_at = None if checkpoint is None else output_path(checkpoint)
    source = open_source(rules, start, shuffle, deals_from, progress=progress, order=order)
    run = _Run(CountWins(rules, who, bool(scores), max_nodes), source, count)
    with nullcontext() if saved_at is None else locked(saved_at):
        result = run.finish(open_pool, Checkpoint(saved_at), progress)
    if plot is not None:
        plots.plot_convergence(Path(plot), f"{short_name(rules)}: {name} player", run.estimates())
    return result


def _name_of(player: Player | Policy) -> Player | Literal["policy"]:
    return player if isinstance(player, Player) else POLICY


def _sample_size(count: int | None, precision: float | None, whole_file: bool) -> int | None:
    if precision is None:
        if count is None:
            return None if whole_file else DEFAULT_COUNT
        return whole_number(count, "`count`", 1)
    if count is not None:
        raise InputError("give either `count` or `precision`, not both")
    if not isinstance(precision, float | np.floating) or not 1e-9 <= precision < 0.5:
        raise InputError(
            "`precision` is the interval's half-width as a share, such as 0.001 for a tenth of a "
            f"point, not {quoted(precision)}"
        )
    return deals_for(float(precision))


class _Run:
    def __init__(self, task: CountWins, source: Source, count: int | None) -> None:
        self._task, self._source, self._count = task, source, count
        self._is_numbered = isinstance(source, NumberedSource)
        if self._is_numbered and count and source.size and count > source.size:
            raise InputError(
                f"that needs {count:,} deals, and only {source.size:,} numbers are left"
            )
        family = family_of(task.rules)
        self._reason = family.why_never_won(task.rules)
        self._tally, self._player = Tally(), _name_of(task.player)
        has_seeds = self._player in (Player.PLANNER, Player.CASUAL)
        self._job = {
            "rules": task.rules.to_json(),
            "source": origin_to_json(source.origin(SourceOffset()))
            if self._is_numbered
            else {"kind": "file"},
            "player": str(self._player),
            "grader": family.grader_version(task.rules) if has_seeds else None,
            "scores": task.scores,
            "max_nodes": task.max_nodes,
        }
        if self._player is Player.EXPERT:
            self._job["expert"] = EXPERT_VERSION

    def finish(
        self, open_pool: Callable[[], Pool], saved: Checkpoint, progress: ProgressReport | None
    ) -> WinRate:
        if self._reason and self._is_numbered and self._count and not self._task.scores:
            self._tally = Tally(deals=self._count)
        else:
            self._resume(saved)
            if self._tally.deals != self._count:
                self._count_wins(open_pool, saved, progress)
        if self._count is not None and self._tally.deals < self._count:
            log.warning("The file ran out after %s deals.", f"{self._tally.deals:,}")
        return self._result()

    def _resume(self, saved: Checkpoint) -> None:
        # A blind player's run that release 1.1 saved has no "seeds", and goes on as it began.
        if saved.tally_of(self._job).deals:
            self._task = replace(self._task, seeds_by_number=False)
        elif self._job["grader"]:
            self._job["seeds"] = "by number"
        self._tally = tally = saved.tally_of(self._job)
        if self._count is not None and tally.deals > self._count:
            raise InputError(
                f"{saved.path} has counted {tally.deals:,} deals already: "
                "ask for at least as many, or choose another checkpoint"
            )
        if not self._source.skip_to(SourceOffset(tally.deals, tally.sha256)):
            raise InputError(
                f"{saved.path} counted other deals than those now in the file: "
                "choose another checkpoint"
            )
        if tally.deals:
            log.info("Going on from %s deals.", f"{tally.deals:,}")
        elif saved.had_runs:
            log.info("Starting a new run in %s, beside those that it holds.", saved.path)

    def _count_wins(
        self, open_pool: Callable[[], Pool], saved: Checkpoint, progress: ProgressReport | None
    ) -> None:
        tally, source = self._tally, self._source
        total = min(filter(None, [self._count, source.size]), default=None)
        report = progress or (lambda _: None)
        report(Progress(tally.deals, total, tally.deals, total))
        began = time.perf_counter() - tally.seconds
        largest = LARGEST_BATCH if self._is_numbered else LARGEST_FILE_BATCH
        last_save, deals_saved = time.perf_counter(), tally.deals

        def save_when_due() -> None:
            nonlocal last_save, deals_saved
            if tally.deals > deals_saved and time.perf_counter() - last_save > SAVE_SECONDS:
                saved.save(self._job, tally)
                last_save, deals_saved = time.perf_counter(), tally.deals

        if self._player == POLICY:
            work = self._run_here()
        else:
            work = run_in_order(open_pool, self._task, self._take, largest, save_when_due)
        with closing(work):
            for batch, (outcomes, scores) in work:
                tally.add(source.offset_after(batch, len(batch)), outcomes, scores)
                tally.seconds = time.perf_counter() - began
                save_when_due()
                report(Progress(tally.deals, total, tally.deals, total))
        saved.save(self._job, tally)

    def _run_here(self) -> Generator[tuple[Batch, tuple[bytes, Counter[int]]], None, None]:
        """A pool would use another thread, and repeat a slow batch, which a policy could notice."""
        while batch := self._take(POLICY_BATCH):
            yield batch, self._task(batch)

    def _take(self, size: int) -> Batch:
        if self._count is not None:
            size = min(size, self._count - self._source.taken)
        return self._source.take(size)

    def _estimate(self, deals: int, wins: int, unknown: int) -> plots.Estimate:
        low, high = (0.0, 0.0) if self._reason else wilson_interval(deals, wins, unknown)
        return deals, wins / deals, low, high

    def estimates(self) -> list[plots.Estimate]:
        tally = self._tally
        counts = [*tally.history, [tally.deals, tally.wins, tally.unknown]]
        return [self._estimate(*row) for row in counts]

    def _result(self) -> WinRate:
        tally, task = self._tally, self._task
        _, rate, low, high = self.estimates()[-1]
        return WinRate(
            deals=tally.deals,
            wins=tally.wins,
            losses=tally.deals - tally.wins - tally.unknown,
            unknown=tally.unknown,
            rate=rate,
            interval=(low, high),
            scores=dict(sorted(tally.scores.items())) if task.scores else None,
            reason=self._reason,
            seconds=tally.seconds,
            source=origin_to_json(self._source.origin(SourceOffset(tally.deals, tally.sha256))),
            player=self._player,
            max_nodes=task.max_nodes,
            method="proof" if self._reason else "wilson",
            version=VERSION,
            rules=task.rules,
        )
