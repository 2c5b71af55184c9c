"""Solving deals and positions one by one."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, islice
from numbers import Integral
from typing import Any

from golfsolve.bank import checker
from golfsolve.bank.bank_file import BankDeal
from golfsolve.jobs.results import Result
from golfsolve.jobs.tasks import SolveDeals, referee_for
from golfsolve.solver.model.deals import Deal, Position
from golfsolve.solver.model.errors import InputError, one_of, quoted, whole_number
from golfsolve.solver.model.positions import check_position
from golfsolve.solver.model.pysol import pysol_deal, pysol_game
from golfsolve.solver.model.rules import Rules, require_rules
from golfsolve.solver.model.shuffles import LAST_NUMBER, Shuffle, first_number
from golfsolve.sources.listed import ListedSource
from golfsolve.sources.numbered import NumberedSource
from golfsolve.work.pools import pool_opener
from golfsolve.work.schedule import run_in_order

LARGEST_BATCH = 1024


def solve(
    rules: Rules,
    deal: int | str | Deal | BankDeal | Position,
    *,
    shuffle: str = "mulberry32",
    verdict_only: bool = False,
    max_nodes: int | None = None,
    grade: bool = False,
) -> Result:
    """Solve a deal number, 52 cards in slot order, a `Deal`, or a game in progress.

    `verdict_only` skips the best score. A search that reaches `max_nodes` may answer `unknown`.
    `grade` adds the planner's grade, except to a position.
    """
    deals: list[Any] = [deal]
    (result,) = solve_all(
        rules,
        deals,
        shuffle=shuffle,
        verdict_only=verdict_only,
        max_nodes=max_nodes,
        grade=grade,
        jobs=1,
    )
    return result


def solve_all(
    rules: Rules,
    deals: Iterable[int | str | Deal | BankDeal] | Iterable[Position],
    *,
    shuffle: str = "mulberry32",
    verdict_only: bool = False,
    max_nodes: int | None = None,
    grade: bool = False,
    jobs: int | None = None,
) -> Iterator[Result]:
    """`solve` for many deals, or for many positions: on all cores, in order."""
    require_rules(rules)
    if max_nodes is not None:
        whole_number(max_nodes, "`max_nodes`", 1)
    task, open_pool = SolveDeals(rules, verdict_only, max_nodes, grade), pool_opener(jobs)
    work, take = _plan(task, deals, one_of(Shuffle, shuffle, "shuffle"))

    def results() -> Iterator[Result]:
        with closing(run_in_order(open_pool, work, take, LARGEST_BATCH)) as outcomes:
            for _, batch in outcomes:
                yield from batch

    return results()


def _plan(task: SolveDeals, deals: Iterable[Any], shuffle: Shuffle) -> tuple[Any, Any]:
    """What to run on each batch, and where the batches come from."""
    rules = task.rules
    if isinstance(deals, range) and deals.step == 1:
        source = NumberedSource(rules, shuffle, deals.start)
        if deals:
            whole_number(deals[-1], "a deal number", 0, LAST_NUMBER)
        return task, lambda count: source.take(min(count, len(deals) - source.taken))
    rest = iter(deals)
    first = list(islice(rest, 1))
    if first and isinstance(first[0], Position):
        positions = (_as_position(rules, item) for item in chain(first, rest))
        return task.positions, lambda count: list(islice(positions, count))
    return task, ListedSource(_as_deal(rules, shuffle, item) for item in chain(first, rest)).take


def _as_position(rules: Rules, item: object) -> Position:
    if not isinstance(item, Position):
        raise InputError(f"{quoted(item)} is among positions, but is not a Position")
    check_position(rules, item)
    return item


def _as_deal(rules: Rules, shuffle: Shuffle, item: object) -> Deal:
    if isinstance(item, Integral) and not isinstance(item, bool):
        number = whole_number(int(item), "a deal number", first_number(shuffle), LAST_NUMBER)
        if shuffle is Shuffle.PYSOLFC:
            return Deal(pysol_deal(pysol_game(rules), number), number)
        return Deal(referee_for(rules).deal(number), number)
    if isinstance(item, str):
        deal = Deal(" ".join(item.split()))
    elif isinstance(item, Deal | BankDeal) and isinstance(item.cards, str):
        deal = Deal(item.cards, item.number, item.id)
    else:
        raise InputError(f"{quoted(item)} is not a deal number, a string of cards or a Deal of one")
    try:
        referee_for(rules).replay(deal.cards, "")
    except checker.RejectedError as error:
        raise InputError(str(error)) from None
    return deal
