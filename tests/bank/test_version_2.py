"""The stored banks of version 2 open and extend, and forged ones are refused."""

import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import DATA, deal_lines, forged, json_lines

import golfsolve

STORED = DATA / "version-2"
LEVEL = golfsolve.rules(file=DATA / "levels" / "mounds.json", decks=2, jokers=2, points="microsoft")
RECIPES = {
    "pyramid.jsonl": {"rules": golfsolve.rules("pyramid", passes=2)},
    "level.jsonl": {"rules": LEVEL, "max_nodes": 10**7},
    "secret-week.jsonl": {
        "rules": golfsolve.rules(),
        "secret": STORED / "secret-week.key",
        "difficulty": "easy,0.1-0.6,any",
        "aim": "best",
    },
}


def generate(name, count, out):
    return golfsolve.generate(count=count, out=out, jobs=1, **RECIPES[name])


def cards_of(bank):
    return [deal.cards for deal in golfsolve.read_bank(bank)]


@pytest.mark.parametrize("name", RECIPES)
def test_a_stored_bank_opens_and_extends(folder, name):
    shutil.copy(STORED / name, "bank")
    assert json_lines(Path("bank").read_text())[0]["version"] == 2
    assert generate(name, 5, "bank").added == 2
    assert deal_lines("bank")[:3] == deal_lines(STORED / name)
    generate(name, 5, "fresh")
    assert cards_of("bank") == cards_of("fresh")


def test_a_stored_unfinished_bank_goes_on(folder):
    shutil.copy(STORED / "pyramid.jsonl.partial", "bank.partial")
    seen = []
    golfsolve.generate(
        count=20, out="bank", jobs=1, progress=seen.append, **RECIPES["pyramid.jsonl"]
    )
    assert seen[0].done >= 3
    assert deal_lines("bank")[:3] == deal_lines(STORED / "pyramid.jsonl")


def test_a_stored_bank_of_two_graders_opens():
    recipe = golfsolve.verify(STORED / "two-graders.jsonl").recipe
    assert recipe["graders"] == [{"version": 1, "from": 0}, {"version": 2, "from": 2}]


@pytest.mark.parametrize(
    ("name", "change", "fault"),
    [
        ("level", lambda h, d: d[0].update(best_points=1), "points, not the claimed 1"),
        ("level", lambda h, d: d[0].pop("points_solution"), "points_solution is not text"),
        ("level", lambda h, d: d[0].update(best_score=-99), "best_score is not its score"),
        ("level", lambda h, d: d[0].update(score=-99, best_score=None), "not the claimed -99"),
        ("level", lambda h, d: h["rules"].update(jokers=1), "more than once"),
        ("level", lambda h, d: h["rules"].update(order=[0, 0]), "order is no permutation"),
        ("level", lambda h, d: h["rules"].update(locks=1), "unknown key 'locks'"),
        ("level", lambda h, d: h.update(version=1), "unknown key"),
        (
            "pyramid",
            lambda h, d: h["rules"]["slots"][1].update(covered_by=[0]),
            "rules: the covering",
        ),
        ("pyramid", lambda h, d: d[0].update(best_score=None), "best_score is missing"),
        ("pyramid", lambda h, d: h["rules"].update(passes=3), "not the claimed"),
        ("pyramid", lambda h, d: h["rules"].update(jokers=1), "unknown key 'jokers'"),
        ("secret-week", lambda h, d: d[1].update(win_chance=0.61), "not within 0.1-0.6"),
        ("secret-week", lambda h, d: d[0].update(difficulty="hard"), "not the recipe's tier"),
        ("secret-week", lambda h, d: d[0].update(number=5), "a secret deal has no number"),
    ],
)
def test_a_forged_bank_is_refused(folder, name, change, fault):
    Path("bank").write_bytes(forged(change, (STORED / f"{name}.jsonl").read_bytes()))
    with pytest.raises(golfsolve.CheckError, match=fault):
        golfsolve.verify("bank")


def _holders(data):
    """Yield each object or list in `data`, with each of its keys."""
    keys = data if isinstance(data, dict) else range(min(len(data), 2))
    for key in keys:
        yield data, key
        if isinstance(data[key], dict | list):
            yield from _holders(data[key])


@settings(max_examples=150)
@given(st.sampled_from([*RECIPES, "two-graders.jsonl"]), st.data())
def test_any_value_anywhere_is_refused_or_changes_no_claim(tmp_path_factory, name, data):
    odd = st.sampled_from([None, True, -1, 0, 300, 0.5, 10**30, "", "x", [], [[]], {}, {"a": []}])

    def change(header, deals):
        holder, key = data.draw(st.sampled_from([*_holders(header), *_holders(deals[0])]))
        holder[key] = json.loads(json.dumps(data.draw(odd)))

    path = tmp_path_factory.getbasetemp() / "odd-bank"
    path.write_bytes(forged(change, (STORED / name).read_bytes()))
    try:
        found = golfsolve.verify(path)
    except golfsolve.CheckError:
        return
    sound = golfsolve.verify(STORED / name)
    assert (found.count, found.scores, found.points) == (sound.count, sound.scores, sound.points)
