"""Goals, wilds, plus slots and locks in the rules, in `Game`, in the checker and in print."""

from dataclasses import replace

import naive
import pytest
from hypothesis import given, settings
from random_games import random_game, randoms, special_games
from support import ROOT

import golfsolve
from golfsolve import CheckError, Game, InputError, Result, Verdict
from golfsolve.bank.checker import Referee, RejectedError
from golfsolve.commands.common.result_text import describe_result
from golfsolve.jobs.advise.knowledge import as_known
from golfsolve.solver.expert.evaluator import evaluate
from golfsolve.solver.golf.limits import lowest_score, why_never_won
from golfsolve.solver.model.deals.positions import check_position, position_to_json, unseen_cards
from golfsolve.solver.model.rules.rule_file import format_rule_file

CARDS = "9C KD 4C 6C 8D 3C QH 8H 2S"
LEVEL = golfsolve.rules(
    slots=[
        {"covered_by": [1], "goal": True, "face_down": True},
        {"covered_by": [2], "plus": 2},
        {},
        {"locked_by": [0]},
        {},
    ],
    deck=CARDS,
    stock=1,
    wilds=1,
    points={"run": [1, 2], "peaks": [10], "draw": -1, "clear": 100, "stock_left": 1000},
)


def after(moves, rules=LEVEL):
    game = Game(rules, CARDS)
    for move in moves.split():
        game = game.play(move)
    return game


def test_a_game_with_all_four():
    start = after("").view()
    assert (start.tableau[:2], start.reserve, start.wilds) == (("??", "??"), ("??", "??"), 1)
    assert after("").legal_moves() == ("4C", "draw", "wild")
    freed = after("4C")
    assert (freed.position.stock, freed.position.reserve) == (("QH", "8H", "2S"), ())
    assert (freed.view().tableau[:3], freed.view().stock) == (("9C", None, None), ("??",) * 3)
    won = after("4C wild 9C")
    assert (won.score, won.is_over, won.points) == (-3, True, 1 + 2 + 10 + 100 + 3000)
    assert golfsolve.replay(LEVEL, CARDS, "4C QH 8H 9C") == -1


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("wild 6C", r"move 2 \(6C\): it is locked by 9C"),
        ("wild 8D wild", r"move 3 \(wild\): no wild is left"),
        ("draw draw", r"move 2 \(draw\): the stock is empty"),
        ("QH 8H", "no plus slot has added it to the stock yet"),
        ("4C draw draw draw draw", r"move 5 \(draw\): the stock is empty"),
        ("wild KD", "it is out of play"),
        ("4C wild KD", "it is out of play"),
        ("wild 9C", "it is covered by the plus card in slot 1"),
        ("4C wild 9C 8D", r"move 4 \(8D\): the game is over, as the goal is reached"),
        ("4C QH 8H 9C wild", "the game is over"),
    ],
)
def test_the_checker_rejects(moves, reason):
    with pytest.raises(CheckError, match=reason):
        golfsolve.replay(LEVEL, CARDS, moves)


def test_a_solution_ends_with_a_play():
    for solution, word in (("4C wild", "wild"), ("4C QH 8H", "draw")):
        with pytest.raises(RejectedError, match=f"needless {word}"):
            Referee(LEVEL.to_json()).replay(CARDS, solution)


def test_neither_a_held_wild_nor_a_locked_card_forbids_a_draw():
    slots = [{"covered_by": []}, {"locked_by": [0]}]
    rules = golfsolve.rules(slots=slots, draw="stuck", deck="9C 4C 3C 8C", wilds=1)
    assert Game(rules, "9C 4C 3C 8C").legal_moves() == ("draw", "wild")


def test_a_clear_tableau_is_lost_if_it_had_too_few_of_the_rank():
    rules = golfsolve.rules(columns=[2], deck="JK JC QC JD", goal={"rank": "j", "count": 2})
    game = Game(rules, "JK JC QC JD").play("JC").play("JK")
    assert (game.score, game.position.goal_left, game.legal_moves()) == (1, 1, ("draw",))


@settings(max_examples=40)
@given(special_games(), randoms)
def test_a_game_has_the_naive_moves_and_scores(level, random):
    rules, (cards, *_) = level
    game, play = (
        Game(rules, cards),
        naive.Play(rules.to_json(), naive.opening(rules.to_json(), cards)),
    )
    state = play.start
    while True:
        assert lowest_score(rules) <= game.score == play.score(state)
        check_position(rules, game.view())
        gone_unseen = sum(
            bool(s.plus and not c) for s, c in zip(rules.slots, game.position.tableau, strict=True)
        )
        out_of_play = (
            len(rules.deck) - len(rules.slots) - len(game.start.stock + game.start.reserve)
        )
        assert (
            len(unseen_cards(rules, game.position))
            == out_of_play - bool(game.start.waste) + gone_unseen
        )
        moves = sorted(play.moves(state).items(), key=lambda move: str(move[0]).zfill(4))
        assert len(moves) == len(game.legal_moves())
        if not moves:
            break
        chosen = random.choice([0, random.randrange(len(moves))])
        game, state = game.play(game.legal_moves()[chosen]), moves[chosen][1]


@settings(max_examples=10)
@given(special_games(), randoms)
def test_the_rules_and_a_position_survive_as_plain_data(tmp_path_factory, level, random):
    rules, (cards, *_) = level
    file = tmp_path_factory.getbasetemp() / "level.toml"
    file.write_text(format_rule_file(rules))
    assert golfsolve.rules(file=file) == rules
    referee, game = Referee(rules.to_json()), random_game(rules, cards, random)
    assert referee.opening(cards) == position_to_json(rules, game.start)
    assert referee.score(position_to_json(rules, game.position), []) == game.score


COLUMN = [{"covered_by": [1]}, {"covered_by": [2]}, {"covered_by": [3]}, {}]


@pytest.mark.parametrize(
    ("slots", "keys", "lowest"),
    [
        (COLUMN, {}, 2),
        (COLUMN, {"wilds": 1}, 1),
        (COLUMN, {"wilds": 2}, 0),
        ([COLUMN[0] | {"goal": True}, *COLUMN[1:]], {}, 1),
        ([*COLUMN[:2], COLUMN[2] | {"goal": True}, {}], {}, 0),
        ([COLUMN[0], COLUMN[1] | {"plus": 1}, COLUMN[2] | {"plus": 1}, {}], {}, -2),
        (COLUMN, {"goal": {"rank": "2", "count": 3}}, 2),
        (COLUMN, {"goal": {"rank": "A", "count": 1}}, 0),
        (COLUMN, {"goal": {"rank": "2", "count": 1}, "waste": "2C"}, 1),
    ],
)
def test_the_lowest_score_is_what_the_best_deal_scores(slots, keys, lowest):
    """With one 2 among six aces, few cards can be played."""
    rules = golfsolve.rules(slots=slots, deck="2C" + " AC" * 6, stock=0, **keys)
    deals = {golfsolve.deal(rules, number).cards for number in range(40)}
    assert lowest_score(rules) == lowest == min(naive.best_score(rules.to_json(), d) for d in deals)
    assert (why_never_won(rules) is None) == (lowest <= 0)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"tableau": ("9C", "KD", "4C", None, "8D")}, "slot 0 still locks it"),
        ({"tableau": ("9C", "KD", None, "6C", "8D")}, "is uncovered, so it must be empty"),
        ({"wilds": 2}, "wilds must be a whole number from 0 to 1"),
        ({"waste": "JK"}, "if it is a wild, say how many are left"),
        ({"reserve": ("8H",)}, "the plus slots left add 2"),
        ({"reserve": ()}, "has unseen cards"),
        ({"reserve": ("8H", "QH")}, "QH more than once"),
        ({"stock": ("QH", "8H")}, "at most 1 cards in the stock"),
        ({"goal_left": 1}, "has no goal of a rank"),
    ],
)
def test_a_bad_position_is_refused(changes, cause):
    with pytest.raises(InputError, match=cause):
        Game(LEVEL, replace(after("").position, **changes))


def test_a_plus_slots_card_need_not_be_known():
    start = replace(after("").position, tableau=("9C", "??", "4C", "6C", "8D"), wilds=None)
    assert Game(LEVEL, start).play("4C").position == after("4C").position


UNDER = {"covered_by": [1]}


def test_the_fixed_first_waste_card_cannot_be_in_the_reserve():
    rules = golfsolve.rules(slots=[UNDER | {"plus": 1}, {}], stock=1, waste="AS")
    position = golfsolve.Position(("??", "5C"), "4C", (), reserve=("AS",))
    with pytest.raises(InputError, match="AS is still to play"):
        Game(rules, position)


def test_a_card_fixed_on_a_plus_slot_is_never_among_the_unseen():
    """The one card to draw is 8C or 8D, and either wins. KD would lose."""
    slots = [{}, {"covered_by": [2], "plus": 1, "card": "KD"}, {}]
    rules = golfsolve.rules(slots=slots, deck="9C KD 4C 3C 8C 8D", stock=0)
    game = Game(rules, "9C KD 4C 3C 8C 8D")
    for view in (game.view(), game.play("4C").view()):
        assert unseen_cards(rules, view) == ["8C", "8D"]
        assert evaluate(rules, view).best_chance == 1
        as_typed = replace(
            view, tableau=[card and card.replace("KD", "??") for card in view.tableau]
        )
        assert unseen_cards(rules, as_known(rules, as_typed)) == ["8C", "8D"]


def test_a_card_fixed_on_an_emptied_plus_slot_takes_no_other_of_its_rank_out_of_play():
    slots = [{}, {"covered_by": [2], "plus": 1, "card": "KD"}, {}]
    rules = golfsolve.rules(slots=slots, deck="9C KD 4C 3C 8C KH", stock=0)
    typed = golfsolve.Position(("9C", None, None), "4C", ("??",))
    assert unseen_cards(rules, as_known(rules, typed)) == ["3C", "8C", "KH"]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"slots": [UNDER, {"locked_by": [1]}]}, "slot 1 is locked by itself"),
        ({"slots": [UNDER, {"locked_by": [0]}]}, "locks and the covering go in a circle"),
        ({"slots": [UNDER | {"plus": 1, "goal": True}, {}]}, "cannot be a goal"),
        ({"slots": [UNDER | {"plus": 1, "locked_by": [1]}, {}]}, "cannot be locked"),
        ({"slots": [UNDER, {"plus": 1}]}, "slot 1 is a plus slot that starts uncovered"),
        ({"slots": [UNDER | {"plus": 3}, {}], "stock": 47}, "too few cards .* stock to 46 or less"),
        ({"slots": [UNDER | {"plus": -1}, {}]}, "plus of slot 0 must be a whole number"),
        ({"slots": [UNDER | {"goal": "A"}, {}]}, "goal of slot 0 must be true or false"),
        ({"slots": [UNDER | {"goal": True}, {}], "goal": {"rank": 1, "count": 1}}, "not both"),
        ({"slots": [UNDER | {"goal": True}, {}], "family": "pyramid"}, "not an option of the pyr"),
        ({"variant": "pyramid", "wilds": 1}, "not an option of the pyramid"),
        ({"wilds": 9}, "wilds must be a whole number from 0 to 8"),
        ({"goal": True}, "goal must be a table such as"),
        ({"goal": {"rank": "JK", "count": 1}}, "goal.rank must be one of"),
        ({"goal": {"rank": "A", "count": 0}}, "goal.count must be a whole number"),
    ],
)
def test_a_bad_level_is_refused(keys, cause):
    with pytest.raises(InputError, match=cause):
        golfsolve.rules(**keys)


@pytest.mark.parametrize(
    ("slot", "keys", "cause"),
    [
        (2, {"locked_by": [3]}, "in a circle"),
        (2, {"plus": 1}, "starts uncovered"),
        (1, {"goal": True}, "plus has a goal or a lock"),
        (1, {"plus": 3}, "need more than 9 cards"),
        (0, {"goal": False}, "goal is not true"),
        (3, {"locked_by": [5]}, "bad locked_by"),
    ],
)
def test_the_checker_refuses_a_bad_level_by_itself(slot, keys, cause):
    rules = LEVEL.to_json()
    rules["slots"][slot] |= keys
    with pytest.raises(RejectedError, match=cause):
        Referee(rules)


def printed(rules, cards, solution):
    result = Result(1, None, cards, Verdict.WINNABLE, 0, solution, rules)
    return describe_result(result, 0).splitlines()[2:]


def test_a_printed_deal_shows_its_special_cards():
    assert printed(LEVEL, CARDS, "4C QH 8H 9C")[-1] == "  2. Draw QH 8H, then play 9C"
    assert printed(LEVEL, CARDS, "4C wild 9C") == [
        "  9C@0*",
        "  +2@1",
        "  4C@2  6C@3  8D@4",
        "",
        "  Waste: 3C",
        "  Stock: QH",
        "  Reserve: 8H 2S",
        "  Wilds: 1",
        "  Goal: the cards marked *",
        "  Slot 3 is locked by slot 0",
        "",
        "  1. Play 4C, a wild, 9C",
    ]


def test_a_printed_deal_numbers_its_slots_where_a_solution_does():
    rules = golfsolve.rules(columns=[1, 2], deck="AH 2H AH 2C")
    assert printed(rules, "AH 2H AH 2C", "AH@2")[:2] == ["  AH@0  2H@1", "        AH@2"]


@pytest.mark.slow
def test_a_drawing_shows_the_special_cards(cli, folder, monkeypatch):
    import matplotlib

    monkeypatch.setitem(matplotlib.rcParams, "svg.fonttype", "none")
    cli("rules --plot level.svg --rules", ROOT / "examples" / "treasure.toml")
    drawing = (folder / "level.svg").read_text()
    assert all(f"{text}</text>" in drawing for text in (">0 ★", ">3 +2", ">locks", "1 wild"))
