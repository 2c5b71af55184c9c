"""A limit that is too tight for a best score still gives a verdict that is within it."""

import pytest
from support import first_decks, known_scores

import golfsolve
from golfsolve.solver.families import family_of
from golfsolve.solver.model.deals.decks import spell
from golfsolve.solver.model.deals.positions import starting_position
from golfsolve.solver.model.findings import Query, Verdict, verdict_of
from golfsolve.solver.settling import settle, settle_position

RULES = golfsolve.rules()
DECKS = first_decks(RULES, 30)


def of_positions(search, query):
    found = [search(RULES, starting_position(RULES, cards), query) for cards in spell(DECKS)]
    return [verdict_of(each.lower_bound, each.upper_bound) for each in found]


def of_decks(search, query):
    found = search(RULES, DECKS, query)
    return list(map(verdict_of, found.lower_bound, found.upper_bound))


@pytest.mark.parametrize(
    ("verdicts", "search", "settling"),
    [
        (of_decks, family_of(RULES).search, settle),
        (of_positions, family_of(RULES).search_position, settle_position),
    ],
    ids=["decks", "positions"],
)
def test_the_second_search_settles_what_the_first_left_open(verdicts, search, settling):
    first = verdicts(search, Query(max_nodes=1000))
    second = verdicts(search, Query(0, verdict_only=True, max_nodes=1000))
    expected = [b if a is Verdict.UNKNOWN else a for a, b in zip(first, second, strict=True)]
    assert expected != first
    assert verdicts(settling, Query(max_nodes=1000)) == expected
    for verdict, score in zip(expected, known_scores()["golf/classic/any"], strict=False):
        assert verdict in (Verdict.UNKNOWN, verdict_of(score, score))
