"""A fair bank has the deals that the expert wins, and the costly work is done only for those."""

import json
import os
import shutil
import signal
from pathlib import Path

import pytest
from support import DATA, deal_lines, forged, run, start, wait_for_records

import golfsolve
from golfsolve.jobs.generate import filters, recipes
from golfsolve.jobs.verify import fair_games

pytestmark = pytest.mark.usefixtures("folder")
TWO_SUITS = " ".join(rank + suit for suit in "CD" for rank in "A23456789TJQK")
LAYOUT = {"columns": [3] * 6, "stock": 7, "level": "relaxed", "deck": TWO_SUITS}
SMALL = golfsolve.rules(**LAYOUT)
WEEK = "0.7-1,0-0.6,any"


def generate(count, out="bank", rules=SMALL, **options):
    return golfsolve.generate(rules, count, out=out, **{"jobs": 1, "fair": True} | options)


def deals(bank="bank"):
    return list(golfsolve.read_bank(bank))


@pytest.fixture
def played(monkeypatch):
    """This lists the cards of each deal that the expert is given."""
    cards, honest = [], filters.checked_fair_line
    monkeypatch.setattr(
        filters, "checked_fair_line", lambda *game: cards.append(game[1]) or honest(*game)
    )
    return cards


@pytest.fixture
def expert(monkeypatch):
    def set_version(version):
        for module in (recipes, fair_games):
            monkeypatch.setattr(module, "EXPERT_VERSION", version)

    return set_version


def test_a_fair_bank_is_the_winnable_deals_that_the_expert_wins(played):
    result = generate(8)
    generate(None, "winnable", deals_from=range(1, result.tried + 1), fair=False)
    assert played == [deal.cards for deal in deals("winnable")]
    games = {deal: golfsolve.play(SMALL, deal.cards, "expert") for deal in deals("winnable")}
    won = {deal: game for deal, game in games.items() if game.is_won}
    assert len(won) == 8 < len(games)
    for fair, (deal, game) in zip(deals(), won.items(), strict=True):
        assert fair.to_json() == deal.to_json() | {"fair_solution": fair.fair_solution}
        assert golfsolve.replay(SMALL, fair, fair.fair_solution) == game.score


def test_a_week_plays_only_the_deals_that_it_would_take(played):
    tried = generate(9, difficulty=WEEK).tried
    asked = played.copy()
    generate(None, "all", deals_from=range(1, tried + 1), grade=True, fair=False)
    kept, due, expected = [deal.cards for deal in deals()], 0, []
    for deal in deals("all"):
        chance = deal.grade.win_chance
        if (chance >= 0.7, chance <= 0.6, True)[due % 3]:
            expected.append(deal.cards)
            due += golfsolve.play(SMALL, deal.cards, "expert").is_won
    assert asked == expected
    assert set(kept) < set(asked) < {deal.cards for deal in deals("all")}


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {"max_left": -2},
        {"max_left": 1, "min_left": -1},
        {"max_nodes": 200},
        {"aim": "best", "difficulty": "0-0.5"},
        {"player": "casual", "difficulty": "0.1-1"},
        {"secret": DATA / "version-2" / "secret-week.key"},
        {"deals_from": [*range(1, 9), *range(1, 99)]},
        {"rules": golfsolve.rules(**LAYOUT, points="microsoft")},
    ],
    ids=lambda options: "+".join(options),
)
def test_fair_only_thins_out_the_bank_of_any_other_filters(options):
    generate(3, **options)
    generate(60, "others", **options | {"fair": False})
    rules = options.get("rules", SMALL)
    won = (each for each in deals("others") if golfsolve.play(rules, each.cards, "expert").is_won)
    for fair in deals():
        expected = next(won).to_json() | {"fair_solution": fair.fair_solution}
        # The search's cutoff differs above 0, and so may the line that it finds.
        assert fair.to_json() | {"solution": None} == expected | {"solution": None}


def test_a_bank_extends_under_a_later_expert_and_says_from_where(expert, cli):
    expert(1)
    generate(3)
    old = deal_lines("bank")
    expert(2)
    recipe = generate(5).bank.recipe
    assert recipe["experts"] == [{"version": 1, "from": 0}, {"version": 2, "from": 3}]
    assert (recipe["expert"], deal_lines("bank")[:3]) == (2, old)
    assert "version 2 from line 5" in cli("info bank").stdout
    proof, numbers = golfsolve.verify("bank", prove=True, jobs=1), [d.number for d in deals()]
    winnable = sum(golfsolve.solve(SMALL, n).best_score <= 0 for n in range(1, numbers[2] + 1))
    assert (proof.unproven, proof.proven) == (winnable, numbers[-1] - winnable)
    expert(1)
    with pytest.raises(golfsolve.InputError, match="expert 2, not 1"):
        generate(6)
    with pytest.raises(golfsolve.InputError, match="fair true, not false"):
        generate(6, fair=False)


def test_a_later_expert_plays_again_what_an_unfinished_run_lost_last(expert, played):
    def stop_after_a_loss(progress):
        if progress.done and len(played) > progress.done:
            raise KeyboardInterrupt

    generate(8, "whole")
    first = deals("whole")[0].number
    played.clear()
    with pytest.raises(KeyboardInterrupt):
        generate(8, start=first, progress=stop_after_a_loss)
    journal = Path("bank.partial").read_text()
    assert json.loads(journal.partition("\n")[0])["version"] == 3
    lost = {cards for cards in played if cards not in journal}
    played.clear()
    expert(99)
    assert len(generate(8, start=first).bank.recipe["experts"]) == 2
    assert played[0] in lost
    assert deal_lines("bank") == deal_lines("whole")


def refutation(change):
    Path("forged").write_bytes(forged(change, Path("bank").read_bytes()))
    golfsolve.verify("forged")
    with pytest.raises(golfsolve.CheckError) as refuted:
        golfsolve.verify("forged", prove=True, jobs=1)
    return str(refuted.value)


def test_a_proof_finds_a_peeking_line_a_lost_deal_and_a_missing_one():
    tried = generate(8).tried
    proof = golfsolve.verify("bank", prove=True, jobs=1)
    assert (proof.proven, proof.unproven, proof.not_claimed) == (tried, 0, ())

    def peek(_header, lines):
        for line in lines:
            line["fair_solution"] = line["solution"]

    def leave_out(header, lines):
        header["count"] -= 1
        del lines[1]

    def add_lost(header, lines):
        generate(20, "winnable", fair=False)
        kept = {line["number"] for line in lines}
        lost = next(deal for deal in deals("winnable") if deal.number not in kept)
        lines.append(lost.to_json() | {"fair_solution": lost.solution})
        lines.sort(key=lambda line: line["number"])
        header["count"] += 1

    assert "but the expert plays" in refutation(peek)
    assert "which was left out: the expert should lose it, but wins it" in refutation(leave_out)
    assert "the expert should win it, but loses it" in refutation(add_lost)


def test_the_commands_show_that_a_bank_is_fair(cli):
    Path("small.json").write_text(json.dumps(SMALL.to_json()))
    made = cli("generate --rules small.json --fair --count 2 --out bank --jobs 1").stdout
    assert "with no peeking" in made
    assert "with no peeking" in cli("info bank").stdout
    day = "daily bank --epoch 2027-01-01 --date 2027-01-02"
    assert ", fair\n" in cli(day).stdout
    assert json.loads(cli(day, "--json").stdout)["fair_solution"] == deals()[1].fair_solution


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["tripeaks", "pyramid", "black-hole"])
def test_a_fair_bank_of_each_kind_of_game_is_proven_or_too_large(variant):
    generate(2, rules=golfsolve.rules(variant), deals_from=range(1, 30))
    assert golfsolve.verify("bank", prove=True, jobs=1).proven >= 1


@pytest.mark.slow
def test_the_bytes_survive_other_jobs_another_processor_and_a_kill():
    words = "generate --fair --difficulty 0.3-1,any --count 5 --out"
    run(words, "one --jobs 1")
    run(words, "three --jobs 3")
    run(words, "plain --jobs 1", env=os.environ | {"NUMBA_CPU_NAME": "generic"})
    with start(words, "killed --jobs 1") as process:
        wait_for_records(Path("killed.partial"), 2)
        process.send_signal(getattr(signal, "SIGKILL", signal.SIGTERM))
    assert not Path("killed").exists()
    assert "Going on" in run(words, "killed --jobs 2").stderr
    assert len({Path(name).read_bytes() for name in ("one", "three", "plain", "killed")}) == 1


@pytest.mark.parametrize("name", ["fair.jsonl", "two-experts.jsonl"])
def test_a_stored_fair_bank_opens_and_extends(name, expert):
    expert(99)
    shutil.copy(DATA / "version-3" / name, "bank")
    assert generate(5).added == 2
    assert deal_lines("bank")[:3] == deal_lines(DATA / "version-3" / name)
    assert golfsolve.verify("bank").recipe["experts"][-1] == {"version": 99, "from": 3}


def test_a_stored_unfinished_fair_bank_goes_on():
    shutil.copy(DATA / "version-3" / "fair.jsonl.partial", "bank.partial")
    generate(5)
    assert deal_lines("bank")[:3] == deal_lines(DATA / "version-3" / "fair.jsonl")
