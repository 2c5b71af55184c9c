"""The checker holds the stored banks of version 3 to their recipes."""

import json
from pathlib import Path

import pytest
from support import DATA, deal_lines, forged

import golfsolve

STORED = DATA / "version-3"


def with_a_worse_best_score(header, deals):
    deals[0] |= {"best_score": 18, "solution": ""}
    header["recipe"]["max_left"] = 18


@pytest.mark.parametrize(
    ("name", "change", "fault"),
    [
        ("fair", lambda h, d: d[1].pop("fair_solution"), "line 3, .*fair_solution is missing"),
        ("fair", lambda h, d: d[0].update(fair_solution=""), "fair_solution does not win"),
        ("fair", lambda h, d: d[0].update(fair_solution="XX"), "fair_solution: move 1"),
        ("fair", with_a_worse_best_score, "none should be below 18"),
        ("fair", lambda h, d: h.update(version=2), "unknown key 'expert'"),
        ("fair", lambda h, d: h["recipe"].update(expert=0), "bad expert"),
        ("fair", lambda h, d: h["recipe"].update(player="casual"), "a player needs a grader"),
        ("two-experts", lambda h, d: h["recipe"].pop("expert"), "experts needs an expert"),
        ("two-experts", lambda h, d: h["recipe"]["experts"][1].pop("from"), "from is missing"),
        ("two-experts", lambda h, d: h["recipe"]["experts"][0].update(version=0), "bad version"),
        ("casual", lambda h, d: h["recipe"].update(min_left=1), "below the recipe's 1"),
        ("casual", lambda h, d: h["recipe"].update(min_left=None), "min_left is not a score"),
        ("casual", lambda h, d: h["recipe"].update(player="expert"), "unknown player"),
    ],
)
def test_a_forged_bank_is_refused(folder, name, change, fault):
    sound = STORED / f"{name}.jsonl"
    assert golfsolve.verify(sound).count == 3
    Path("bank").write_bytes(forged(change, sound.read_bytes()))
    with pytest.raises(golfsolve.CheckError, match=fault):
        golfsolve.verify("bank")


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({}, None),
        ({"best_points": 1}, "best_points is not its found_points"),
        ({"found_points": 1}, "points, not the claimed 1"),
        ({"found_points": None}, "found_points is missing"),
        ({"found_points_solution": None}, "found_points_solution is missing"),
    ],
)
def test_points_that_were_found_but_not_proven_are_replayed(folder, changes, fault):
    def unprove(_header, deals):
        deal = deals[0]
        deal |= {"found_points": deal["best_points"], "best_points": None}
        deal |= {
            "found_points_solution": deal["points_solution"],
            "points_solution": None,
        } | changes

    Path("bank").write_bytes(forged(unprove, (DATA / "version-2" / "level.jsonl").read_bytes()))
    if fault:
        with pytest.raises(golfsolve.CheckError, match=fault):
            golfsolve.verify("bank")
    else:
        stored = json.loads(deal_lines("bank")[0])
        assert next(golfsolve.read_bank("bank")).to_json() == stored


@pytest.mark.parametrize(
    ("name", "level", "secret"),
    [
        ("special", STORED / "special-level.json", DATA / "version-2" / "secret-week.key"),
        ("rank-goal", DATA / "special" / "aces.json", None),
    ],
)
def test_a_stored_bank_of_special_cards_opens_and_extends(folder, name, level, secret):
    rules, stored = golfsolve.rules(file=level), (STORED / f"{name}.jsonl").read_bytes()
    Path("bank").write_bytes(stored)
    for out, added in (("bank", 2), ("fresh", 5)):
        assert golfsolve.generate(rules, 5, out=out, secret=secret, jobs=1).added == added
    extended, fresh = ([deal.cards for deal in golfsolve.read_bank(x)] for x in ("bank", "fresh"))
    assert extended == fresh
    Path("bank").write_bytes(forged(lambda header, _: header.update(version=2), stored))
    with pytest.raises(golfsolve.CheckError, match="rules: unknown key"):
        golfsolve.verify("bank")
