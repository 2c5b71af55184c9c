"""`solve` and `solve_all` check their arguments, and hand the deals to workers in batches."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import Any

from golfsolve.jobs.solve.results import Result
from golfsolve.jobs.solve.task import SolveTask
from golfsolve.solver.model.cards import UNSEEN
from golfsolve.solver.model.deals.numbering import Shuffle, deal_number
from golfsolve.solver.model.deals.positions import cards_in_reach, check_position
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.errors import InputError, one_of, quoted, whole_number
from golfsolve.solver.model.findings import ANY_SCORE, Query
from golfsolve.solver.model.rules.rule_set import Rules, require_rules
from golfsolve.sources.given import GivenDeal, as_deal
from golfsolve.sources.listed import ListedSource
from golfsolve.sources.numbered import NumberedSource
from golfsolve.work.local.pool import run_alone
from golfsolve.work.pools import pool_opener
from golfsolve.work.schedule import run_in_order

LARGEST_BATCH = 1024
HAS_UNSEEN_CARDS = (
    "has unseen cards, and solve needs to know them all: use advise for each move's chance"
)
Take = Callable[[int], Any]


def solve(
    rules: Rules,
    deal: GivenDeal | Position,
    *,
    shuffle: str = "mulberry32",
    verdict_only: bool = False,
    max_nodes: int | None = None,
    grade: bool = False,
    prove: bool = False,
) -> Result:
    """Solve a deal number, a deck's cards in slot order, a `Deal`, or a game in progress.

    `verdict_only` skips the best score and the points. A search that reaches `max_nodes` may answer
    `unknown`. `grade` adds the planner's grade, except to a position. `prove` has the independent
    prover confirm that nothing better can be reached, and raises CheckError if it can.
    """
    task = _task(rules, verdict_only, max_nodes, grade, prove)
    solve_batch, take = _plan(task, [deal], one_of(Shuffle, shuffle, "shuffle"))
    return run_alone(partial(solve_batch, take(1)))[0]


def solve_all(
    rules: Rules,
    deals: Iterable[GivenDeal] | Iterable[Position],
    *,
    shuffle: str = "mulberry32",
    verdict_only: bool = False,
    max_nodes: int | None = None,
    grade: bool = False,
    prove: bool = False,
    jobs: int | None = None,
) -> Iterator[Result]:
    """Do as `solve` does for many deals or many positions, on all cores and in order."""
    task, open_pool = _task(rules, verdict_only, max_nodes, grade, prove), pool_opener(jobs)
    solve_batch, take = _plan(task, deals, one_of(Shuffle, shuffle, "shuffle"))

    def results() -> Iterator[Result]:
        with closing(run_in_order(open_pool, solve_batch, take, LARGEST_BATCH)) as outcomes:
            for _, batch in outcomes:
                yield from batch

    return results()


def _task(
    rules: Rules, verdict_only: bool, max_nodes: int | None, grade: bool, prove: bool
) -> SolveTask:
    require_rules(rules)
    if max_nodes is not None:
        max_nodes = whole_number(max_nodes, "`max_nodes`", 1)
    query = Query(0 if verdict_only else ANY_SCORE, bool(verdict_only), max_nodes)
    return SolveTask(rules, query, grade, prove)


def _plan(
    task: SolveTask, deals: Iterable[Any], shuffle: Shuffle
) -> tuple[Callable[[Any], list[Result]], Take]:
    """Return the function that solves a batch, and the one that takes the next batch."""
    rules = task.rules
    if isinstance(deals, range) and deals.step == 1:
        source = NumberedSource(rules, shuffle, deals.start)
        size = deal_number(deals[-1], shuffle) + 1 - deals.start if deals else 0
        return task.deals, lambda count: source.take(min(count, size - source.taken))
    if isinstance(deals, str) or not isinstance(deals, Iterable):
        raise InputError(f"`deals` must be an iterable of deals, not {quoted(deals)}")

    def fit(item: object) -> Any:
        return _known_position(rules, item) if are_positions else as_deal(rules, shuffle, item)

    items: ListedSource[Any] = ListedSource(deals, fit)
    are_positions = isinstance(items.peek(), Position)
    return (task.positions if are_positions else task.deals), items.take


def _known_position(rules: Rules, item: object) -> Position:
    if not isinstance(item, Position):
        raise InputError(f"{quoted(item)} is among positions, but is not a Position")
    check_position(rules, item)
    if UNSEEN in cards_in_reach(rules, item):
        raise InputError(f"the position {HAS_UNSEEN_CARDS}")
    return item
