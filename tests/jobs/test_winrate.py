"""Counts, intervals and checkpoints."""

from collections import Counter
from math import comb
from pathlib import Path

import pytest
from support import known_scores

import golfsolve
from golfsolve.bank.checker import Referee
from golfsolve.bank.files import open_input
from golfsolve.readers import reader
from golfsolve.solver.model.grading.intervals import deals_for, wilson_interval
from golfsolve.sources import listed

pytestmark = pytest.mark.usefixtures("folder")
GOLF = golfsolve.rules()
SCORES = known_scores()["golf/classic/any"]


def test_counts_and_scores_are_the_known_ones():
    result = golfsolve.winrate(GOLF, 900, start=101, scores=True, jobs=2)
    wins = sum(score <= 0 for score in SCORES[100:])
    assert (result.deals, result.wins, result.losses, result.unknown) == (900, wins, 900 - wins, 0)
    assert (result.rate, result.scores) == (wins / 900, Counter(SCORES[100:]))
    assert result.source == {"kind": "mulberry32", "start": 101}


def test_wilson_interval():
    assert wilson_interval(100, 50) == pytest.approx((0.4038, 0.5962), abs=5e-5)
    assert wilson_interval(20, 0) == pytest.approx((0, 0.1611), abs=5e-5)
    assert wilson_interval(20, 20) == pytest.approx((0.8389, 1), abs=5e-5)


@pytest.mark.parametrize("rate", [0.14, 0.45, 0.5, 0.93])
def test_a_precision_is_met_and_holds_the_rate_95_times_in_100(rate):
    deals = deals_for(0.04)
    intervals = [wilson_interval(deals, wins) for wins in range(deals + 1)]
    assert 0.0399 < max(high - low for low, high in intervals) / 2 <= 0.04
    coverage = sum(
        comb(deals, wins) * rate**wins * (1 - rate) ** (deals - wins)
        for wins, (low, high) in enumerate(intervals)
        if low <= rate <= high
    )
    assert coverage == pytest.approx(0.95, abs=0.01)
    assert golfsolve.winrate(GOLF, precision=0.04, jobs=1).deals == deals


def test_undecided_deals_widen_the_interval():
    full, cut = (golfsolve.winrate(GOLF, 300, max_nodes=limit, jobs=1) for limit in (None, 1000))
    assert cut.unknown > 0
    assert cut.wins < full.wins < cut.wins + cut.unknown
    assert cut.interval == (
        wilson_interval(300, cut.wins)[0],
        wilson_interval(300, 300 - cut.losses)[1],
    )


def test_a_game_that_cannot_be_won_is_exactly_0():
    rules = golfsolve.rules("all-in-a-row", "classic")
    result = golfsolve.winrate(rules, 10**9)
    assert (result.rate, result.interval, result.method) == (0, (0, 0), "proof")
    assert "at least 3" in result.reason
    scores = golfsolve.winrate(rules, 50, scores=True, jobs=1).scores
    assert scores == Counter(known_scores()["all-in-a-row/classic/any"][:50])


@pytest.mark.slow
def test_the_players_rank_as_expected_whatever_the_jobs():
    rules = golfsolve.rules("golf", "relaxed")
    wins = [golfsolve.winrate(rules, 3000, player=p, jobs=1).wins for p in ("casual", "planner")]
    assert 200 < wins[0] < 400 < 1200 < wins[1] < 2000
    assert golfsolve.winrate(rules, 3000, player="planner", jobs=2).wins == wins[1]


def test_a_checkpoint_goes_on_and_keeps_other_runs():
    golfsolve.winrate(GOLF, 400, scores=True, checkpoint="saved", jobs=1)
    other = golfsolve.winrate(golfsolve.rules(draw="stuck"), 1000, checkpoint="saved", jobs=1)
    assert other.wins == sum(score <= 0 for score in known_scores()["golf/classic/stuck"])
    seen = []
    result = golfsolve.winrate(
        GOLF, 1000, scores=True, checkpoint="saved", progress=seen.append, jobs=1
    )
    assert (seen[0].done, result.scores) == (400, Counter(SCORES))
    with pytest.raises(golfsolve.InputError, match="has counted 1,000 deals already"):
        golfsolve.winrate(GOLF, 10, scores=True, checkpoint="saved")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:-40], "not a whole golfsolve checkpoint"),
        (lambda text: text.replace('"wins": ', '"wins": 1'), "edited or damaged"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "needs a newer golfsolve"),
    ],
)
def test_a_damaged_checkpoint_is_refused_and_left_alone(damage, cause):
    golfsolve.winrate(GOLF, 50, checkpoint="saved", jobs=1)
    damaged = damage(Path("saved").read_text())
    Path("saved").write_text(damaged)
    with pytest.raises(golfsolve.InputError, match=cause):
        golfsolve.winrate(GOLF, 100, checkpoint="saved")
    assert Path("saved").read_text() == damaged


def test_a_file_is_counted_whole_and_its_checkpoint_notices_a_change():
    deals = [*map(Referee(GOLF.to_json()).deal, range(1, 21))]
    Path("deals").write_text("\n".join(deals))
    result = golfsolve.winrate(GOLF, deals_from="deals", checkpoint="saved", jobs=1)
    assert (result.deals, result.wins) == (20, sum(score <= 0 for score in SCORES[:20]))
    Path("deals").write_text("\n".join(reversed(deals)))
    with pytest.raises(golfsolve.InputError, match="counted other deals"):
        golfsolve.winrate(GOLF, deals_from="deals", checkpoint="saved")


@pytest.mark.parametrize(("most_kept", "readings"), [(20, 1), (19, 2)])
def test_only_a_long_file_is_read_twice(most_kept, readings, monkeypatch, caplog):
    opened = []
    monkeypatch.setattr(listed, "MOST_DEALS_KEPT", most_kept)
    monkeypatch.setattr(reader, "open_input", lambda *how: opened.append(how) or open_input(*how))
    Path("deals").write_text("\n".join(golfsolve.deal(GOLF, n).cards for n in range(1, 21)))
    result = golfsolve.winrate(GOLF, deals_from="deals", jobs=1)
    assert (result.deals, result.wins) == (20, sum(score <= 0 for score in SCORES[:20]))
    assert len(opened) == readings
    assert caplog.text.count("deals: line 1: the cards are read in slot order") == 1


def test_charts_are_drawn_and_replace_nothing_by_accident():
    Path("game.toml").write_text("name = '$\\bad{ <b>'\ncolumns = [3, 3]")
    rules = golfsolve.rules(file="game.toml")
    golfsolve.winrate(rules, 200, plot="rate.png", jobs=1)
    assert Path("rate.png").read_bytes().startswith(b"\x89PNG")
    golfsolve.generate(rules, 20, out="bank", jobs=1)
    golfsolve.info("bank", plot="scores.svg")
    assert "<b>" not in Path("scores.svg").read_text()
    with pytest.raises(golfsolve.InputError, match=r"rate\.png exists"):
        golfsolve.info("bank", plot="rate.png")


def test_a_limited_search_gives_the_verdicts_of_solve():
    verdicts = Counter(
        each.verdict for each in golfsolve.solve_all(GOLF, range(1, 201), max_nodes=3000, jobs=1)
    )
    counted = golfsolve.winrate(GOLF, 200, max_nodes=3000, jobs=1)
    assert counted.losses > 3
    assert (counted.wins, counted.losses) == (verdicts["winnable"], verdicts["unwinnable"])
