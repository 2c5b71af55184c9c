"""`campaign` works out the levels that are not saved yet, and then writes the pack."""

import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, wait
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from golfsolve.bank.files import beside, is_same_path, locked, output_path
from golfsolve.jobs.campaign.campaign_file import LevelSettings, read_campaign_file
from golfsolve.jobs.campaign.chart import plot_campaign
from golfsolve.jobs.campaign.fitting import fit_level
from golfsolve.jobs.campaign.levels import Fit, Request, identities
from golfsolve.jobs.campaign.pack import CampaignLevel, is_pack, shortfall_in_words, write_pack
from golfsolve.jobs.campaign.saved_levels import SavedLevels
from golfsolve.jobs.charts.plots import chart_path
from golfsolve.solver.model.errors import InputError
from golfsolve.solver.model.progress import Progress, ProgressReport
from golfsolve.work.interface import MAX_WAIT_SECONDS, Pool
from golfsolve.work.pools import pool_opener


def campaign(
    file: str | os.PathLike[str],
    out: str | os.PathLike[str] = "pack.json",
    *,
    plot: str | os.PathLike[str] | None = None,
    force: bool = False,
    jobs: int | None = None,
    progress: ProgressReport | None = None,
) -> list[CampaignLevel]:
    """Choose a stock and deals for each level that `file` lists, and write the pack `out`.

    A level that misses its target is written too, and has a `shortfall`. The levels are saved
    beside the pack, so that a later call works out only those that are missing or have changed.
    """
    source, open_pool = Path(file), pool_opener(jobs)
    settings, pack = read_campaign_file(source), output_path(out)
    saved_path = output_path(beside(pack, ".levels"))
    chart = None if plot is None else chart_path(plot, force)
    inputs = [source, *(level.rule_file for level in settings if level.rule_file)]
    _check_outputs([pack, saved_path, *([chart] if chart else [])], inputs)
    with locked(pack), locked(saved_path):
        if pack.exists() and not force and not is_pack(pack):
            raise InputError(
                f"{pack} exists, and is not a pack that this golfsolve writes: "
                "choose another name, or replace it with `force`"
            )
        saved = SavedLevels(saved_path, source, force)
        levels = _Run(saved, open_pool, progress).levels(settings)
        player = settings[0].request.player
        write_pack(pack, player, levels)
    if chart:
        plot_campaign(chart, f"{source.stem}: {player} player", levels)
    return levels


def _check_outputs(outputs: Sequence[Path], inputs: Sequence[Path]) -> None:
    for index, path in enumerate(outputs):
        if any(is_same_path(path, other) for other in inputs):
            raise InputError(f"cannot write {path}: the campaign is read from it")
        if any(is_same_path(path, other) for other in outputs[:index]):
            raise InputError("the pack and the chart need different names")


class _Run:
    def __init__(
        self, saved: SavedLevels, open_pool: Callable[[], Pool], progress: ProgressReport | None
    ) -> None:
        self._saved, self._open_pool = saved, open_pool
        self._report = progress or (lambda _: None)
        self._new: set[Request] = set()

    def levels(self, settings: Sequence[LevelSettings]) -> list[CampaignLevel]:
        requests = [level.request for level in settings]
        levels, taken_by_deck = [], defaultdict[tuple[str, ...], set[str]](set)
        for level, fit in zip(settings, self._fits(requests), strict=True):
            request, taken = level.request, taken_by_deck[tuple(sorted(level.rules.deck))]
            # Levels draw on their own deal numbers, so only a small deck is likely to clash.
            if not taken.isdisjoint(_identities(request, fit)):
                request = replace(request, taken=frozenset(taken))
                requests.append(request)
                (fit,) = self._fits([request])
            taken |= _identities(request, fit)
            levels.append(self._level(level, request, fit))
        self._saved.keep_only(requests)
        return levels

    def _level(self, settings: LevelSettings, request: Request, fit: Fit) -> CampaignLevel:
        rules = replace(settings.rules, stock=fit.stock)
        return CampaignLevel(
            rules=rules,
            target=request.target,
            win_rate=fit.win_rate,
            near_miss=fit.near_miss,
            deals=[deal.to_json() for deal in fit.deals],
            shortfall=shortfall_in_words(rules, request, fit),
            is_new=request in self._new,
        )

    def _fits(self, requests: Sequence[Request]) -> list[Fit]:
        """Work out the requests that are not saved, and save each as soon as it is done."""
        fits = {request: fit for request in requests if (fit := self._saved.get(request))}
        missing = [request for request in requests if request not in fits]
        if missing:
            total = sum(request.deals for request in requests)
            with closing(self._open_pool()) as pool:
                running = {pool.submit(partial(fit_level, each)): each for each in missing}
                while running:
                    done = sum(request.deals for request in fits)
                    self._report(Progress(done, total, done, total))
                    pool.worker_count()  # This raises if a worker could not start.
                    for future in wait(running, MAX_WAIT_SECONDS, FIRST_COMPLETED).done:
                        request = running.pop(future)
                        fits[request] = future.result()
                        self._saved.add(request, fits[request])
                        self._new.add(request)
            self._report(Progress(total, total, total, total))
        return [fits[request] for request in requests]


def _identities(request: Request, fit: Fit) -> set[str]:
    rules = replace(request.rules, stock=fit.stock)
    return {name for deal in fit.deals for name in identities(rules, deal.cards)}
