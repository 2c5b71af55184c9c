"""The worked example in the flood's docstring shows what the kernel really computes."""

import re

import golfsolve
from golfsolve.solver.compiled.kernel_query import kernel_query
from golfsolve.solver.golf.search import flood
from golfsolve.solver.golf.search.flood.method import FloodMethod
from golfsolve.solver.golf.search.prunes import Prune, Tuning
from golfsolve.solver.golf.search.transpositions import new_table
from golfsolve.solver.model.deals.decks import to_decks
from golfsolve.solver.model.findings import Query, no_findings

CARDS = "9C 5C QC 7C 6C 4C 8C KC 2C"


def test_the_layers_are_those_of_the_worked_example():
    rules = golfsolve.rules(columns=[2, 1, 1, 1], deck=CARDS)
    method, found = FloodMethod(rules, Tuning(Prune.FLOOD), new_table(8)), no_findings(1, -3, 9)
    method.tighten(to_decks([CARDS]), kernel_query(Query()), found)

    shown = re.findall(r"[01]{4} [01]{4} [01]{4}", flood.__doc__)
    history = method._flood.forward.history
    assert history.first_entry[:4].tolist() == [0, 2, 4, 6]
    assert history.sets[:6, 0].tolist() == [int(bits.replace(" ", ""), 2) for bits in shown]
    assert found.lower_bound[0] == found.upper_bound[0] == -1
