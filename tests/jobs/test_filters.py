"""The filters agree with `solve`, and prove a best score only for a deal that will be kept."""

import shutil
from pathlib import Path

import pytest
from support import DATA, deal_lines, forged, known_scores, rules_named

import golfsolve
from golfsolve.bank.bank_file import read_header
from golfsolve.jobs.generate import filters
from golfsolve.solver.golf.search import engine
from golfsolve.solver.model.deals.decks import spell

pytestmark = pytest.mark.usefixtures("folder")
GOLF = golfsolve.rules()


def generate(count=None, rules=GOLF, out="bank", **options):
    return golfsolve.generate(rules, count, out=out, **{"jobs": 1} | options)


def deals(bank="bank"):
    return list(golfsolve.read_bank(bank))


def test_under_a_limit_a_bank_has_the_very_wins_and_lines_of_solve():
    relaxed = rules_named("golf/relaxed/any")
    result = generate(rules=relaxed, deals_from=range(1, 61), max_nodes=300)
    solved = list(golfsolve.solve_all(relaxed, range(1, 61), max_nodes=300, jobs=1))
    won = [each for each in solved if each.verdict == "winnable"]
    assert [(each.number, each.best_score, each.solution) for each in deals()] == [
        (each.number, each.best_score, each.solution) for each in won
    ]
    assert result.unsettled == sum(each.verdict == "unknown" for each in solved)
    assert any(each.best_score is None for each in won)


def test_a_best_score_is_sought_only_for_a_deal_that_is_kept(monkeypatch):
    sought, honest = [], engine.solve_decks

    def watched(rules, decks, query):
        sought.extend([] if query.verdict_only else spell(decks))
        return honest(rules, decks, query)

    monkeypatch.setattr(engine, "solve_decks", watched)
    generate(12, golfsolve.rules("tripeaks"), difficulty="0.3-0.6,medium,any")
    assert sought == [deal.cards for deal in deals()]


def test_one_stage_or_two_give_the_same_bytes(monkeypatch):
    options = {"difficulty": "0.2-0.8,any,hard", "min_left": -2}
    generate(12, out="one", **options)
    monkeypatch.setattr(filters, "_scores_are_cheap", lambda _: False)
    generate(12, out="two", **options)
    assert Path("one").read_bytes() == Path("two").read_bytes()


def test_two_stages_give_up_where_one_does():
    assert generate(100, give_up=8, max_nodes=10**7).tried == 9  # Deals 2 to 9 are lost.
    assert generate(3, give_up=9, max_nodes=10**7).tried == 11


@pytest.mark.parametrize("options", [{}, {"max_nodes": 10**7}])
@pytest.mark.parametrize(("least", "most"), [(-1, 0), (0, 0), (1, 2)])
def test_min_left_keeps_the_scores_in_its_range(least, most, options):
    generate(6, min_left=least, max_left=most, **options)
    known = enumerate(known_scores()["golf/classic/any"], 1)
    expected = [(number, score) for number, score in known if least <= score <= most]
    assert [(deal.number, deal.best_score) for deal in deals()] == expected[:6]
    assert read_header("bank").version == 3


def test_under_a_limit_min_left_keeps_no_deal_that_might_score_less():
    relaxed, known = rules_named("golf/relaxed/any"), known_scores()["golf/relaxed/any"]
    result = generate(rules=relaxed, deals_from=range(1, 61), min_left=-3, max_nodes=300)
    assert result.unsettled > 0
    assert all(known[deal.number - 1] >= -3 for deal in deals())


@pytest.mark.slow
def test_a_proof_knows_why_min_left_leaves_a_deal_out():
    def leave_out(header, lines):
        header["count"] -= 1
        del lines[0]

    tried = generate(3, min_left=-1).tried
    assert golfsolve.verify("bank", prove=True, jobs=1).proven == tried
    Path("bank").write_bytes(forged(leave_out, Path("bank").read_bytes()))
    with pytest.raises(golfsolve.CheckError, match="which was left out: no score should be below"):
        golfsolve.verify("bank", prove=True, jobs=1)


def test_the_casual_player_grades_by_its_own_games(cli):
    relaxed = rules_named("golf/relaxed/any")
    generate(1, relaxed, player="casual", difficulty="0.1-0.9")
    (deal,) = deals()
    scores = [golfsolve.play(relaxed, deal.number, "casual", seed).score for seed in range(100)]
    assert deal.grade.win_chance == sum(score <= 0 for score in scores) / 100
    assert "the casual player" in cli("info bank").stdout
    with pytest.raises(golfsolve.InputError, match='player "casual", not "planner"'):
        generate(1, relaxed, difficulty="0.1-0.9")


def test_naming_the_planner_makes_the_bank_that_a_release_would():
    generate(3, player="planner")
    generate(3, out="graded", grade=True)
    assert Path("bank").read_bytes() == Path("graded").read_bytes()
    assert read_header("bank").version == 1


def test_a_stored_bank_of_the_casual_player_and_min_left_extends():
    shutil.copy(DATA / "version-3" / "casual.jsonl", "bank")
    assert generate(5, player="casual", min_left=-1).added == 2
    assert deal_lines("bank")[:3] == deal_lines(DATA / "version-3" / "casual.jsonl")


def test_replacing_a_secret_bank_says_that_past_days_change(cli, caplog):
    cli("generate --secret key --count 2 --out bank --jobs 1")
    warning = "deals every past day again"
    for words in ("--secret key --max-left -1", "--secret lost-key", ""):
        message = cli("generate --count 2 --out bank --jobs 1", words, status=2).stderr
        assert f"--force, which {warning}" in message
    cli("generate --count 2 --out bank --jobs 1 --force")
    assert warning in caplog.text
    assert warning not in cli("generate --count 2 --out bank --start 2", status=2).stderr


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"min_left": 1}, "`min_left` 1 needs a `max_left` of at least 1"),
        ({"min_left": 1, "max_left": 2, "fair": True}, "`min_left` must be 0 or less"),
        ({"min_left": "1"}, "`min_left` must be a whole number"),
        ({"player": "expert"}, "planner or casual, not 'expert'"),
        ({"rules": rules_named("all-in-a-row/classic/any"), "max_left": 9, "fair": True}, "`fair`"),
    ],
)
def test_filters_that_cannot_be_met_are_refused(options, cause):
    with pytest.raises(golfsolve.InputError, match=cause):
        generate(**options)
