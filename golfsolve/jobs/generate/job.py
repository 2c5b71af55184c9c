"""`generate` writes a bank, in a run that survives being killed.

Workers filter batches of deals (filters.py). This process chooses among them in the source's
order (selection.py) and appends its choices to a journal, from which it writes the bank at the end.
"""

import os
import re
import time
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from golfsolve.bank.bank_file import write_bank
from golfsolve.bank.files import identity_of, is_same_path, locked, output_path
from golfsolve.bank.recipe import FromFile
from golfsolve.bank.summary import BankInfo
from golfsolve.jobs.generate.earlier_work import DEALS_EVERY_DAY_AGAIN, EarlierWork
from golfsolve.jobs.generate.filters import Filters
from golfsolve.jobs.generate.finishing import Finisher
from golfsolve.jobs.generate.recipes import recipe_for
from golfsolve.jobs.generate.selection import Selection
from golfsolve.readers.fitting.order import Order
from golfsolve.solver.model.cards import DECK
from golfsolve.solver.model.errors import InputError, whole_number
from golfsolve.solver.model.progress import ProgressReport
from golfsolve.solver.model.rules.rule_set import Rules, require_rules
from golfsolve.sources.choice import DealsFrom, open_source
from golfsolve.sources.secret import make_key
from golfsolve.work.batches import SourceOffset
from golfsolve.work.interface import Pool
from golfsolve.work.pools import pool_opener
from golfsolve.work.saved.journal import JournalWriter, Record, journal_of
from golfsolve.work.schedule import run_in_order, run_on_demand

DEFAULT_COUNT = 1000
DEFAULT_GIVE_UP = 100_000
LARGEST_BATCH = 2048


@dataclass(frozen=True)
class Generated:
    """This reports what `generate` did."""

    bank: BankInfo
    added: int
    """The bank gained this many deals. It is 0 if the bank was long enough already."""
    tried: int
    """The bank was chosen from this many deals of the source, in this run and earlier ones."""
    repeats: int
    """This run passed over this many deals because the bank had them already."""
    shortfall: str | None
    """This says why the bank has fewer deals than were asked for, if it has."""
    seconds: float
    unsettled: int = 0
    """This run passed over this many deals because their search reached `max_nodes`."""

    def to_json(self) -> dict[str, Any]:
        """Return the summary as plain data, with the bank's fields among its own."""
        own = {key: value for key, value in vars(self).items() if key != "bank"}
        return own | self.bank.to_json()


def generate(
    rules: Rules,
    count: int | None = None,
    *,
    out: str | os.PathLike[str] | None = None,
    force: bool = False,
    start: int | None = None,
    shuffle: str | None = None,
    deals_from: DealsFrom | None = None,
    order: Order = None,
    secret: str | os.PathLike[str] | None = None,
    max_left: int = 0,
    min_left: int | None = None,
    max_nodes: int | None = None,
    fair: bool = False,
    give_up: int = DEFAULT_GIVE_UP,
    grade: bool = False,
    difficulty: str | Iterable[str] | None = None,
    aim: str | None = None,
    player: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: ProgressReport | None = None,
) -> Generated:
    """Write the first `count` deals whose best score is at most `max_left` to a bank.

    The deals are numbered from `start`, shuffled by the key in the file `secret`, or taken from
    `deals_from`: a file, or any iterable of deals. Without `count`, that is 1,000 deals, or all of
    `deals_from`. With `max_nodes`, a deal is kept only if a line is found within that limit.
    With `min_left`, its best score must be at least that. With `fair`, the expert must win it,
    who sees no hidden card.
    `order` says how a file's cards are arranged, as in `read_deals`.

    `difficulty` is a tier, `any`, a range of win chances such as `0.4-0.7`, or a list of those,
    which repeats. With `aim="best"`, grading counts a game as won at the deal's best score.
    The `player` that grades is `planner` or `casual`.

    The same call goes on with an unfinished run, and a larger `count` extends a finished bank. If
    the deals run out, or `give_up` in a row are not kept, the bank is written as it is and the
    result has a `shortfall`.
    """
    began = time.perf_counter()
    require_rules(rules)
    if count is not None:
        count = whole_number(count, "`count`", 1)
    elif deals_from is None:
        count = DEFAULT_COUNT
    give_up = whole_number(give_up, "`give_up`", 1)
    recipe = recipe_for(
        rules,
        FromFile(),  # Opening the source may make a key, so the filters are checked before that.
        max_left=max_left,
        min_left=min_left,
        max_nodes=max_nodes,
        fair=fair,
        grade=grade,
        difficulty=difficulty,
        aim=aim,
        player=player,
    )
    open_pool = pool_opener(jobs, scheduler)
    path = output_path(default_path(rules) if out is None else out)
    _refuse_overwriting_inputs(path, deals_from, secret)
    if not isinstance(secret, str | os.PathLike | None):
        raise InputError("`secret` must be the name of the file that holds the key")
    if secret is not None and all(each is None for each in (start, shuffle, deals_from, order)):
        _make_key_if_missing(secret, path, force)
    source = open_source(rules, start, shuffle, deals_from, secret, progress, order)
    recipe = replace(recipe, source=source.origin(SourceOffset()))
    filters = Filters(rules, recipe)
    # A small deck has so few orders that two shuffles may be the same.
    may_repeat = deals_from is not None or rules.deck != DECK or bool(rules.fixed)
    selection = Selection(source, count, give_up, filters.wanted, may_repeat)

    with locked(path):
        identity_at_start = identity_of(path)
        earlier = EarlierWork(path, rules, recipe, source, force)
        earlier.take_bank(selection, progress)
        kept_before = selection.kept
        report = progress or (lambda _: None)
        if earlier.bank and selection.is_complete:
            report(selection.progress())
            earlier.tidy_after_earlier_run(selection)
            bank = earlier.bank.info
        else:
            earlier.take_journal(selection)
            _choose_deals(open_pool, filters, selection, earlier.journal, report)
            is_in_the_way = identity_of(path) != identity_at_start and not force
            bank = _finish(path, rules, earlier, selection, is_in_the_way)
            earlier.tidy(selection)
    return Generated(
        bank=bank,
        added=bank.count - kept_before,
        tried=selection.offset.deals,
        repeats=selection.repeats,
        shortfall=selection.shortfall(),
        seconds=time.perf_counter() - began,
        unsettled=selection.unsettled,
    )


def default_path(rules: Rules) -> Path:
    """Name a bank after its rules. A variant's name is any text, so it is made safe first."""
    name = re.sub(r"[^\w-]+", "-", rules.variant).strip("-")[:40] or "custom"
    return Path(f"{name}-{rules.level}.jsonl")


def _refuse_overwriting_inputs(bank: Path, *inputs: object) -> None:
    for name in inputs:
        for output in (bank, journal_of(bank)):
            if isinstance(name, str | os.PathLike) and is_same_path(name, output):
                raise InputError(f"{output} is the input too: choose another `out`")


def _make_key_if_missing(key: str | os.PathLike[str], bank: Path, force: bool) -> None:
    if os.path.lexists(key):
        return
    if not force and (bank.exists() or journal_of(bank).exists()):
        raise InputError(
            f"there is no key at {key}, and a new one cannot go on with {bank}: "
            "restore the key, choose another `out`, "
            f"or start afresh with `force`, {DEALS_EVERY_DAY_AGAIN}"
        )
    make_key(key)


def _choose_deals(
    open_pool: Callable[[], Pool],
    filters: Filters,
    selection: Selection,
    journal: Path,
    report: ProgressReport,
) -> None:
    report(selection.progress())
    if selection.is_over:
        return
    choose = _in_two_stages if filters.has_two_stages else _in_one_stage
    steps = choose(open_pool, filters, selection)
    with closing(JournalWriter(journal)) as writer, closing(steps):
        for records in steps:
            writer.append(records)
            report(selection.progress())


def _in_one_stage(
    open_pool: Callable[[], Pool], filters: Filters, selection: Selection
) -> Generator[list[Record], None, None]:
    """Yield the journal's records a batch at a time, until the run is over."""
    with closing(run_in_order(open_pool, filters, selection.take, LARGEST_BATCH)) as batches:
        for batch, sifted in batches:
            yield list(selection.choose(batch, sifted))
            if selection.is_over:
                return


def _in_two_stages(
    open_pool: Callable[[], Pool], filters: Filters, selection: Selection
) -> Generator[list[Record], None, None]:
    """Yield each of the journal's records as soon as it is known, since a deal may take long."""
    with closing(open_pool()) as pool:
        screened = run_on_demand(pool, filters.screen, selection.take, LARGEST_BATCH)
        finisher = Finisher(pool, filters, screened, selection)
        for batch, sifted in finisher.batches():
            for record in selection.choose(batch, sifted, finisher.finish):
                yield [record]
            if selection.is_over:
                return


def _finish(
    path: Path, rules: Rules, earlier: EarlierWork, selection: Selection, is_in_the_way: bool
) -> BankInfo:
    """Write the bank if it has grown. `is_in_the_way` says that another program changed `path`."""
    if earlier.bank and earlier.bank.info.count == selection.kept:
        return earlier.bank.info
    if is_in_the_way:
        raise InputError(
            f"{path} appeared or changed during the run: move it and run this again, "
            "or replace it with `force`"
        )
    recipe, lines = earlier.recipe(selection), earlier.lines(selection.kept)
    copied = earlier.bank.copied() if earlier.bank else None
    return write_bank(path, rules, recipe, selection.kept, lines, copied)
