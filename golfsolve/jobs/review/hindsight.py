"""The solver, which sees every card, says how long a game could still be won."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache

from golfsolve.game import Game
from golfsolve.solver.expert.open_play import MOST_NODES
from golfsolve.solver.families import family_of
from golfsolve.solver.model.findings import Query, Verdict, verdict_of


def winnable_in_turn(games: Sequence[Game]) -> list[bool | None]:
    """Say of each stage of one game whether it can be won, or None if that search is too large.

    A lost game stays lost, so a binary search finds the turning point.
    """
    if games[-1].is_won:
        return [True] * len(games)

    @cache
    def verdict(stage: int) -> Verdict:
        game, query = games[stage], Query(0, verdict_only=True, max_nodes=MOST_NODES)
        found = family_of(game.rules).search_position(game.rules, game.position, query)
        return verdict_of(found.lower_bound, found.upper_bound)

    stages = range(len(games))
    # Where every search ends, the second asks nothing new.
    lost = bisect_left(stages, True, key=lambda stage: verdict(stage) is Verdict.UNWINNABLE)
    unsure = bisect_left(stages, True, key=lambda stage: verdict(stage) is not Verdict.WINNABLE)
    return [True if stage < unsure else None if stage < lost else False for stage in stages]
