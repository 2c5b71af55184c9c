"""The checker rejects each kind of broken solution, and stands alone."""

import ast
import subprocess
import sys

import pytest
from support import DATA, ROOT, first_decks

import golfsolve
from golfsolve.bank.checker import Referee, RejectedError, main
from golfsolve.solver.model.deals.decks import spell
from golfsolve.solver.model.rules.settings import rules_from_settings

CHECKER = ROOT / "bank" / "checker.py"
DEAL_11 = (DATA / "inputs" / "good" / "deck.txt").read_text().strip()
BEST = (
    "6D 7S 8C 6C 5D 4S 3C 2D AS 8S 9D TC JH QC KC QH 5S 4H 3S 2C AD 4D 3D 9H TD JS QS KH "
    "8D 9C 8H 7H 6S 7D 6H KS QD JC TH 9S TS JD 4C 5C KD 2S AC"
)


def referee(*names):
    return Referee(golfsolve.rules(*names).to_json())


def test_it_scores_wins_and_losses():
    assert referee().replay(DEAL_11, BEST) == -4
    assert referee().replay(DEAL_11, "6D 7S 8C") == 32
    assert referee().replay(DEAL_11, "") == 35


@pytest.mark.parametrize(
    ("solution", "fault"),
    [
        ("8C", "move 1 (8C): it is covered by 7S"),
        ("6D 5D 7S", "move 3 (7S): it does not go on 5D"),
        ("6D 7S 6D", "move 3 (6D): it has been played already"),
        ("8S 7S", "move 1 (8S): the next stock card is 6C"),
        ("6C 6C 7S", "move 2 (6C): it is on the waste already"),
        ("6D 7C", "move 2 (7C): it is on the waste already"),
        ("6D 1X", "move 2 ('1X'): it is not a card"),
        ("6D  7S", "move 2 (''): it is not a card"),
        ("6D 6C", "the solution ends with a needless draw"),
        (BEST + " 3H", "move 48 (3H): the game is over"),
    ],
)
def test_a_broken_move_is_named_with_its_rule(solution, fault):
    with pytest.raises(RejectedError) as rejection:
        referee().replay(DEAL_11, solution)
    assert fault in str(rejection.value)
    with pytest.raises(RejectedError) as as_lists:
        referee().replay(DEAL_11.split(), solution.split(" "))
    assert str(as_lists.value) == str(rejection.value)


@pytest.mark.parametrize("claimed", [-5, -3, 0])
def test_a_wrong_score(claimed):
    with pytest.raises(RejectedError, match=f"scores -4, not the claimed {claimed}"):
        referee().check(DEAL_11, BEST, claimed)


@pytest.mark.parametrize(
    ("cards", "fault"),
    [
        (DEAL_11.replace("TS", "QD"), "has QD more than once"),
        (DEAL_11 + " AH", "has AH more than once"),
        (DEAL_11.replace(" AH", ""), "lacks AH"),
        (DEAL_11.replace("TS", "10S"), "'10S', which is not a card"),
    ],
)
def test_a_broken_deck(cards, fault):
    with pytest.raises(RejectedError, match=fault):
        referee().replay(cards, "")


@pytest.mark.parametrize(
    ("top", "card", "levels"),
    [
        ("KC", "QC", {"classic", "relaxed"}),
        ("KC", "AC", {"relaxed"}),
        ("AC", "KC", {"relaxed"}),
        ("QC", "KC", {"classic", "relaxed", "strict"}),
        ("AC", "2C", {"classic", "relaxed", "strict"}),
        ("5C", "5D", set()),
    ],
)
@pytest.mark.parametrize("level", ["classic", "relaxed", "strict"])
def test_what_fits_at_each_level(level, top, card, levels):
    judge = Referee(rules_from_settings({"name": "one", "columns": [1], "level": level}).to_json())
    cards = " ".join([card, top, *(other for other in DEAL_11.split() if other not in (card, top))])
    if level in levels:
        assert judge.replay(cards, card) == -50
    else:
        with pytest.raises(RejectedError, match=f"does not go on {top} at level {level}"):
            judge.replay(cards, card)


def test_the_other_rules():
    with pytest.raises(RejectedError, match="only when stuck, and 6D can be played"):
        referee("golf", "classic", "stuck").replay(DEAL_11, "6C 7S")
    with pytest.raises(RejectedError, match="the waste starts with AH, not AS"):
        referee("black-hole").replay(DEAL_11, "")
    small = rules_from_settings({"name": "small", "columns": [1], "waste": "empty", "stock": 1})
    with pytest.raises(RejectedError, match="the first move must be a play"):
        Referee(small.to_json()).replay(DEAL_11, "QD TS")
    with pytest.raises(RejectedError, match="it is out of play"):
        Referee(small.to_json()).replay(DEAL_11, "9S TS")
    peak = rules_from_settings({"name": "peak", "grid": ".#\n#.#", "waste": "empty"})
    with pytest.raises(RejectedError, match=r"move 2 \(TS\): it is covered by QD"):
        Referee(peak.to_json()).replay(DEAL_11, "9S TS")


def test_it_imports_only_the_standard_library():
    imported = set()
    for node in ast.walk(ast.parse(CHECKER.read_text())):
        if isinstance(node, ast.Import):
            imported |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            imported.add(node.module)
    assert "json" in imported
    assert {name.split(".")[0] for name in imported} <= sys.stdlib_module_names
    assert not {path.stem for path in CHECKER.parent.iterdir()} & sys.stdlib_module_names


def test_it_runs_alone(tmp_path):
    bank = DATA / "version-1" / "golf.jsonl"
    (tmp_path / "cut").write_bytes(bank.read_bytes()[:-20])
    sound, cut, missing = (
        subprocess.run([sys.executable, "-S", CHECKER, path], capture_output=True, text=True)
        for path in (bank, tmp_path / "cut", tmp_path / "missing")
    )
    assert (sound.returncode, cut.returncode, missing.returncode) == (0, 1, 2)
    assert "cut short" in cut.stderr


@pytest.mark.parametrize("arguments", [[], ["-h"], ["--help"], ["one", "two"]])
def test_alone_it_says_how_it_is_used(arguments, capsys):
    assert main(arguments) == 2
    assert capsys.readouterr().err.startswith("usage:")


def test_it_deals_a_number_as_the_solver_does_with_an_order_and_fixed_cards():
    rules = golfsolve.rules(columns=[2, 2], order=list(range(52))[::-1], fixed={3: "5S", 1: "KH"})
    dealt = [Referee(rules.to_json()).deal(number) for number in (1, 2, 3)]
    assert dealt == list(spell(first_decks(rules, 3)))


def test_a_deal_opens_with_all_its_redeals_and_no_streak():
    start = Referee(golfsolve.rules("pyramid", passes=3).to_json()).opening(DEAL_11)
    assert (start["redeals"], start["streak"]) == (2, 0)


def test_a_play_gains_nothing_where_the_points_have_no_run():
    rules = golfsolve.rules(points={"draw": 7}).to_json()
    assert Referee(rules).points(DEAL_11, "6D 6C 7S") == 7
