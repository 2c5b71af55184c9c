"""`--prove` confirms sound banks, and refutes faults that the checker cannot see."""

import json
import os
import shutil
from dataclasses import replace

import pytest
from support import DATA, deal_lines, json_lines, known_scores

import golfsolve
from golfsolve.bank import prover
from golfsolve.bank.bank_file import json_line, read_header, write_bank
from golfsolve.bank.claims import Claims
from golfsolve.jobs.verify.prove import prove_answer, prove_bank
from golfsolve.solver.golf.family import GolfFamily
from golfsolve.solver.golf.points import branch_and_bound

GOLF = golfsolve.rules("golf")
SMALL = golfsolve.rules(columns=[3] * 4, stock=8, level="relaxed", points={"run": [1, 2]})


def make(rules, count, **options):
    golfsolve.generate(rules, count, out="bank.jsonl", jobs=1, **options)
    return [json.loads(line) for line in deal_lines("bank.jsonl")]


def rewrite(folder, deals):
    """Give the bank other deals, with digests that match them."""
    header = read_header("bank.jsonl")
    write_bank(
        folder / "bank.jsonl", header.rules, header.recipe, len(deals), map(json_line, deals)
    )


def proof(**options):
    return prove_bank("bank.jsonl", **{"jobs": 1} | options)


def assert_only_the_prover_objects(cli, message):
    cli("verify bank.jsonl")
    assert message in cli("verify bank.jsonl --prove --jobs 1", status=1).stderr


@pytest.mark.parametrize(
    "options", [{}, {"start": 40, "max_left": -2}, {"max_left": 2}, {"shuffle": "pysolfc"}]
)
def test_every_number_up_to_the_last_is_proven(folder, options):
    tried = make(GOLF, 5, **options)[-1]["number"] - options.get("start", 1) + 1
    reports = []
    found = proof(progress=reports.append)
    assert (found.proven, found.unproven, found.not_claimed) == (tried, 0, ())
    assert (reports[-1].done, reports[-1].total) == (tried, tried)


def test_two_jobs_prove_the_same(folder):
    last = make(SMALL, 10)[-1]["number"]
    assert proof(jobs=2).proven == proof().proven == last


def test_a_legal_but_worse_solution_is_refuted(cli, folder):
    deals = make(GOLF, 5, max_left=35)
    worse = deals[2] | {"best_score": 35, "solution": ""}
    rewrite(folder, [*deals[:2], worse, *deals[3:]])
    found = known_scores()["golf/classic/any"][2]
    message = (
        f"line 4, deal 3: no score should be below 35, but the prover found a game with {found}"
    )
    assert_only_the_prover_objects(cli, message)


def test_a_win_that_wastes_the_stock_is_refuted(cli, folder):
    deals, stuck = make(GOLF, 12), golfsolve.rules("golf", draw="stuck")
    scores = known_scores()["golf/classic/stuck"]
    deal = next(deal for deal in deals if deal["best_score"] < scores[deal["number"] - 1] <= 0)
    worse = golfsolve.solve(stuck, deal["number"])
    deal |= {"best_score": worse.best_score, "solution": worse.solution}
    rewrite(folder, deals)
    assert_only_the_prover_objects(cli, f"deal {deal['number']}: no score should be below")


@pytest.mark.parametrize("dropped", [0, 3])
def test_a_winnable_deal_that_was_dropped_is_named(cli, folder, dropped):
    deals = make(GOLF, 5)
    number = deals.pop(dropped)["number"]
    rewrite(folder, deals)
    assert_only_the_prover_objects(cli, f"deal {number}, which was left out: no score should be")


def test_too_few_points_are_refuted(cli, folder):
    first, second = make(SMALL, 2)
    rewrite(folder, [first, second | {"best_points": 0, "points_solution": ""}])
    message = f"should be 0, but the prover found that they are {second['best_points']}"
    assert_only_the_prover_objects(cli, f"deal {second['number']}: the most points {message}")


def test_an_unsound_prune_in_the_solver_is_caught(cli, monkeypatch):
    """The planted prune never draws while a card can be played. All its lines are legal."""
    search = GolfFamily.search
    monkeypatch.setattr(
        GolfFamily,
        "search",
        lambda self, rules, decks, query: search(self, replace(rules, draw="stuck"), decks, query),
    )
    make(GOLF, 5)
    assert_only_the_prover_objects(cli, "the prover found a game")
    assert "deal 4: no score should be below 2" in cli("solve --deal 4 --prove", status=1).stderr


def test_an_unsound_prune_in_the_search_for_points_is_caught(cli, monkeypatch):
    """The planted prune opens each run on the first draw that fits, though a draw gains points."""
    monkeypatch.setattr(branch_and_bound, "_draws_can_wait", lambda board, points_table: True)
    make(golfsolve.rules(columns=[3] * 4, stock=8, points={"run": [1, 2], "draw": 1}), 5)
    assert_only_the_prover_objects(cli, "the most points should be")


def test_a_repeat_of_a_kept_deal_may_be_left_out_but_not_its_first(cli, folder):
    rules = golfsolve.rules(columns=[2], deck="AC 2C 3C 4C")
    deals = make(rules, 10)
    dealt = [golfsolve.deal(rules, number).cards for number in range(1, deals[-1]["number"] + 1)]
    twice = next(deal for deal in deals if dealt.count(deal["cards"]) > 1)
    assert proof().proven == len(dealt)
    later = twice | {"number": dealt.index(twice["cards"], twice["number"]) + 1}
    rewrite(folder, sorted([*(d for d in deals if d != twice), later], key=lambda d: d["number"]))
    assert_only_the_prover_objects(cli, f"deal {twice['number']}, which was left out")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"difficulty": "hard"}, "for its difficulty"),
        ({"max_nodes": 10**6}, "unsettled"),
        ({"secret": "key"}, "without the key"),
        ({"deals_from": "deals.txt"}, "does not hold the file"),
    ],
)
def test_some_recipes_claim_nothing_of_the_deals_left_out(folder, options, reason):
    (folder / "deals.txt").write_text(
        "\n".join(golfsolve.deal(GOLF, n).cards for n in range(1, 30))
    )
    make(GOLF, 3, **options)
    found = proof()
    assert (found.proven, found.unproven) == (3, 0)
    assert reason in found.not_claimed[0]
    assert ("the grades." in found.not_claimed) == ("difficulty" in options)


def test_a_null_is_no_claim(folder):
    deals = make(SMALL, 3, max_nodes=10**6)
    deals[0] |= {"best_score": None, "best_points": None, "points_solution": None}
    deals[1] |= {"best_score": None}
    rewrite(folder, deals)
    found = proof()
    assert (found.proven, found.unproven) == (2, 0)
    assert found.not_claimed[1:] == (
        "best_score where it is null, in 2 of the deals.",
        "best_points where it is null, in 1 of the deals.",
    )


def test_a_deal_that_is_too_large_is_unproven_and_no_fault(cli, monkeypatch):
    last = make(SMALL, 3)[-1]["number"]
    monkeypatch.setattr(prover, "MOST_VISITED", 5)
    (summary,) = json_lines(cli("verify bank.jsonl --prove --jobs 1 --json").stdout)
    assert (summary["proven"], summary["unproven"]) == (last - 3, 3)
    (answer,) = json_lines(cli("solve --deal 1 --points microsoft --prove --json").stdout)
    assert answer["proven"] is False


def test_a_sample_is_of_kept_and_left_out_deals_alike(folder):
    deals = make(GOLF, 4, start=2)
    kept = {deal["number"]: deal["cards"] for deal in deals}
    everything = [kept.get(number, number) for number in range(2, max(kept) + 1)]
    claims = Claims("bank.jsonl")
    for places in (range(claims.total), range(1, claims.total, 3), [claims.total - 1]):
        assert [claim.deal for claim in claims.at(places)] == [everything[at] for at in places]
    found = proof(sample=3)
    assert found.proven == 3
    assert found.not_claimed == (f"the deals outside the sample, {len(everything) - 3} in all.",)
    assert proof(sample=1000) == proof()


def test_an_empty_bank_has_nothing_to_prove(folder):
    make(GOLF, 1)
    rewrite(folder, [])
    assert proof() == proof(sample=5)
    assert (proof().proven, proof().unproven) == (0, 0)


def test_a_bad_sample_and_a_pipe_are_refused(folder):
    make(GOLF, 1)
    with pytest.raises(golfsolve.InputError, match="`sample` must be a whole number"):
        proof(sample=0)
    os.mkfifo("pipe")
    with pytest.raises(golfsolve.InputError, match="must be a plain file"):
        prove_bank("pipe")


def test_a_position_is_proven_with_its_streak():
    rules = golfsolve.rules(columns=[3], stock=1, points={"run": [1, 2]})
    position = golfsolve.Position(("4C", "3C", None), "2C", ("9C",), streak=1)
    assert prove_answer(rules, position, lower_bound=-1, best_points=5)
    with pytest.raises(golfsolve.CheckError, match="below 0, but the prover found a game with -1"):
        prove_answer(rules, position, lower_bound=0, best_points=None)
    with pytest.raises(golfsolve.CheckError, match="should be 3, but the prover found"):
        prove_answer(rules, position, lower_bound=None, best_points=3)


def test_a_released_bank_may_lack_pysol_deal_32000_and_no_other(cli, folder):
    shutil.copy(DATA / "version-1" / "pysolfc-without-32000.jsonl", "bank.jsonl")
    assert (proof().proven, proof().unproven) == (3, 1)
    first, second, third = map(json.loads, deal_lines("bank.jsonl"))
    for deals, dropped in ([second, third], 31999), ([first, third], 32001):
        rewrite(folder, deals)
        assert_only_the_prover_objects(cli, f"deal {dropped}, which was left out: no score")


def test_a_bank_of_our_own_shuffle_may_not_lack_deal_32000(cli, folder):
    rewrite(folder, make(GOLF, 2, start=32000, max_left=35)[1:])
    assert_only_the_prover_objects(cli, "deal 32000, which was left out: no score")


def test_a_rule_key_that_the_prover_does_not_know_is_refused(cli, monkeypatch):
    monkeypatch.setattr(prover, "GOLF_KEYS", prover.GOLF_KEYS - {"jokers"})
    make(golfsolve.rules(columns=[1, 2], stock=2, jokers=3), 1)
    refusal = cli("verify bank.jsonl --prove --jobs 1", status=2).stderr
    assert refusal == "error: the prover does not know the rule key 'jokers'\n"
