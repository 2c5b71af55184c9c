import doctest
from dataclasses import replace
from itertools import pairwise

import pytest
from support import ROOT

import golfsolve
from golfsolve import InputError, Position, advise
from golfsolve.jobs.advise.knowledge import as_known
from golfsolve.solver.expert.race import shuffles_of
from golfsolve.solver.families import family_of
from golfsolve.solver.model.deals.positions import starting_position
from golfsolve.solver.model.moves import Move

GOLF, PYRAMID = golfsolve.rules("golf"), golfsolve.rules("pyramid")


def new_deal(rules, number):
    """As its player sees it."""
    start = starting_position(rules, golfsolve.solve(rules, number, verdict_only=True).cards)
    pairs = zip(rules.slots, start.tableau, strict=True)
    shown = start.stock[: rules.stock_top == "up"]
    return replace(
        start,
        tableau=["??" if slot.face_down else card for slot, card in pairs],
        stock=[*shown, *["??"] * (rules.stock - len(shown))],
    )


def golf_endgame(*cards, waste, stock):
    return Position(cards + (None,) * (35 - len(cards)), waste, stock)


def chances(advice):
    return {each.move: each.win_chance for each in advice.moves}


@pytest.mark.parametrize("variant", [pytest.param("tripeaks", marks=pytest.mark.slow), "pyramid"])
def test_a_new_deal_gets_repeatable_estimates_within_two_points(variant):
    rules = golfsolve.rules(variant)
    advice = advise(rules, new_deal(rules, 3))
    assert advice == advise(rules, new_deal(rules, 3))
    assert "draw" in chances(advice)
    assert all(one.win_chance >= other.win_chance for one, other in pairwise(advice.moves))
    for each in advice.moves:
        low, high = each.interval
        assert not each.exact
        assert each.win_chance - 0.02 < low <= each.win_chance < high < each.win_chance + 0.02
    assert (advice.method, advice.run[0]) == ("rollouts", advice.moves[0].move)
    assert "estimates" in advice.notes[-1]
    assert len(repr(advice)) < 200


@pytest.mark.slow
def test_suits_change_no_estimate():
    rules = golfsolve.rules("tripeaks")
    position, other_suits = new_deal(rules, 2), str.maketrans("CDHS", "HCSD")
    changed = replace(
        position,
        tableau=[card.translate(other_suits) for card in position.tableau],
        waste=position.waste.translate(other_suits),
    )
    first, second = (chances(advise(rules, each)).values() for each in (position, changed))
    assert list(first) == list(second)


def test_the_paired_difference_tells_moves_apart_though_their_intervals_overlap():
    rules = golfsolve.rules("tripeaks")
    advice = advise(rules, new_deal(rules, 2))
    best, draw = advice.moves[0], next(each for each in advice.moves if each.move == "draw")
    assert draw.interval[1] > best.interval[0]
    assert advice.notes[0].startswith(f"The best move is {best.move}.")
    assert "draw" not in advice.notes[0]


@pytest.mark.slow
def test_one_move_is_named_and_those_within_the_margin_follow():
    rules = golfsolve.rules("tripeaks")
    advice = advise(rules, new_deal(rules, 3))
    best, second, *_ = chances(advice)
    assert advice.notes[0].startswith(f"The best move is {best}. Its lead over {second} ")


def test_an_exact_answer_as_plain_data():
    advice = advise(GOLF, replace(golf_endgame("5C", "9C", waste="8H", stock=1), id="mine"))
    assert advice.to_json() == {
        "id": "mine",
        "moves": [
            {
                "move": "9C",
                "win_chance": pytest.approx(8 / 49),
                "interval": pytest.approx([8 / 49] * 2),
                "exact": True,
            },
            {"move": "draw", "win_chance": 0, "interval": [0, 0], "exact": True},
        ],
        "run": ["9C", "draw"],
        "method": "exact",
        "notes": [
            "The best move is 9C.",
            "The whole run is 9C, draw.",
            "The chances are exact, for the best play that sees no hidden card.",
            "48 cards that have gone are not listed. The odds would be sharper with them.",
        ],
        "rules": GOLF.to_json(),
    }
    assert repr(advice) == "<Advice: 9C 16.3%, draw 0.0%>"


@pytest.mark.parametrize(
    ("position", "moves", "words"),
    [
        (golf_endgame(waste="8H", stock=3), 0, "The game is won."),
        (golf_endgame("5C", waste="8H", stock=0), 0, "No move is left: the game is lost."),
        (golf_endgame("5C", "9C", waste="KH", stock=1), 1, "No move can win."),
        (golf_endgame("5C", waste="KH", stock=1), 1, "The only move is draw."),
        (
            golf_endgame("5C", "5D", waste="4H", stock=1),
            3,
            "The best move is 5C. It ties with 5D.",
        ),
    ],
)
def test_the_choice_in_words(position, moves, words):
    advice = advise(GOLF, position)
    assert (len(advice.moves), advice.notes[0]) == (moves, words)


def test_a_clear_pyramid_is_won_only_where_the_level_says_so():
    position = Position((None,) * 28, waste="5C", stock=("8C",))
    assert advise(PYRAMID, position).notes == ("The game is won.",)
    assert chances(advise(golfsolve.rules("pyramid", "strict"), position))["5C+8C"] == 1


def test_a_face_up_stock_may_be_only_a_count():
    named = new_deal(PYRAMID, 3)
    advice = advise(PYRAMID, replace(named, stock=24))
    without_it = [move for move in chances(advise(PYRAMID, named)) if named.stock[0] not in move]
    assert sorted(chances(advice)) == sorted(without_it)
    assert advice.notes[0].startswith("Without the stock's next card, the ")
    assert advice.notes[1].endswith("Stock: 4S +23")


def test_an_unnamed_stock_top_is_each_unseen_card_in_turn():
    position = Position(("5C",) + (None,) * 27, waste=["??", "2C"], stock=2, redeals=0)
    unseen = [card for card in PYRAMID.deck if card not in ("5C", "2C")]
    each = [chances(advise(PYRAMID, replace(position, stock=(card, "??")))) for card in unseen]
    mean = sum(found["draw"] for found in each) / len(each)
    assert 0.1 < mean < 0.3
    assert chances(advise(PYRAMID, position)) == {"draw": pytest.approx(mean)}
    shuffles, rollouts = shuffles_of(unseen, 2500), family_of(PYRAMID).rollouts(PYRAMID, position)
    wins = rollouts.scores_after(Move("draw"), shuffles) <= 0
    assert wins.mean() == pytest.approx(mean, rel=0.15)


def test_a_stock_of_only_its_top_card_is_queried():
    start = new_deal(PYRAMID, 3)
    notes = advise(PYRAMID, replace(start, stock=start.stock[:1])).notes
    assert notes[-1].startswith("The stock is read as 1 of its 24 cards.")


def test_listing_the_cards_gone_sharpens_the_odds_and_ends_the_note():
    gone = [card for card in GOLF.deck if card not in ("5C", "4C", "KH")]
    advice = advise(GOLF, golf_endgame("5C", waste=[*gone, "KH"], stock=1))
    assert (chances(advice), len(advice.notes)) == ({"draw": 1}, 2)


@pytest.mark.parametrize(
    ("rules", "position", "words"),
    [
        (GOLF, golf_endgame("5C", "??", waste="8H", stock=1), r"uncovered card of slot 1 is \?\?"),
        (GOLF, golf_endgame("5C", waste="??", stock=1), "the waste's top card is"),
        (GOLF, golf_endgame("5C", "5C", waste="8H", stock=1), "5C more than once"),
        (GOLF, "5C 8H", "`position` must be a Position"),
        ("golf", golf_endgame("5C", waste="8H", stock=1), "rules must come from"),
    ],
)
def test_bad_positions_are_refused(rules, position, words):
    with pytest.raises(InputError, match=words):
        advise(rules, position)


FIXED = golfsolve.rules(columns=[2, 1], face_down=True, stock=3, fixed={0: "KC", 6: "QC"})


def test_hidden_fixed_cards_are_known():
    position = Position(("??", "5C", "JD"), waste="TH", stock=2)
    known = as_known(FIXED, position)
    assert (known.tableau, known.stock) == (("KC", "5C", "JD"), ("??", "QC"))
    assert chances(advise(FIXED, Position(("??", None, None), "5C", 2))) == {"draw": 1}


def test_a_fixed_card_whose_suit_was_made_up_elsewhere_keeps_its_rank():
    known = as_known(FIXED, Position(("??", "5C", "KC"), waste="QC", stock=2))
    assert (known.tableau[0][0], known.stock[-1][0]) == ("K", "Q")
    with pytest.raises(InputError, match="KC is fixed at place 0, which is still hidden"):
        as_known(FIXED, Position(("??", "KC", "KD"), waste=["KH", "KS"], stock=2))


@pytest.mark.parametrize(
    ("waste", "unseen_aces", "unseen"),
    [
        (["9H"], 3, 49),
        (["??", "9H"], 3, 49),
        (["AS", "9H"], 3, 49),
        (["AC", "9H"], 2, 48),
        (["AC", "TH", "9H"], 3, 48),
    ],
    ids=["not listed", "unseen", "listed", "another ace", "listed under a made-up suit"],
)
def test_a_fixed_card_that_has_gone_cannot_be_drawn(waste, unseen_aces, unseen):
    rules = golfsolve.rules(columns=[1], waste="AS", stock=3)
    found = chances(advise(rules, Position(("2C",), waste, stock=1)))
    assert found == {"draw": pytest.approx((unseen_aces + 4) / unseen)}


@pytest.mark.parametrize(
    ("waste", "removed", "chance"),
    [("9H", (), 7 / 49), ("9H", ("AC",), 7 / 49), ("AC", (), 6 / 49)],
    ids=["not listed", "listed", "its suit was made up elsewhere"],
)
def test_a_card_that_is_fixed_out_of_play_cannot_be_drawn(waste, removed, chance):
    rules = golfsolve.rules(columns=[1], stock=1, fixed={51: "AC"})
    found = chances(advise(rules, Position(("2D",), waste, stock=1, removed=removed)))
    assert found["draw"] == pytest.approx(chance)


def test_a_fixed_card_of_the_reserve_is_known_to_advice_games_and_reviews():
    """The reserve's 3C will take the 2C, so the stock's one card is not needed for it."""
    slots = [
        {"x": 0, "y": 0, "covered_by": [1]},
        {"x": 0, "y": 1, "covered_by": [2], "plus": 1},
        {"x": 0, "y": 2, "covered_by": []},
    ]
    rules = golfsolve.rules(slots=slots, stock=1, fixed={0: "2C", 2: "9C", 3: "8C", 5: "3C"})
    game = golfsolve.Game(rules, 1)
    assert game.view().reserve == ("3C",)
    assert chances(advise(rules, replace(game.view(), reserve=())))["9C"] == 1
    first = golfsolve.review(game.play("9C")).moves[0]
    assert (first.chance, first.new_cards) == (1, ())


def test_a_fixed_card_of_pyramids_stock_may_come_round_again():
    rules = golfsolve.rules("pyramid", fixed={28: "8C", 1: "KC"})
    position = Position(("5C",) + (None,) * 27, waste="2C", stock=("3C", "??"), redeals=2)
    assert set(as_known(rules, position).removed) == {"8C", "KC"}
    for changes in ({"redeals": 1}, {"buried": ("??",)}):
        assert as_known(rules, replace(position, **changes)).removed == ("KC",)


def test_the_manuals_example():
    outcome = doctest.testfile(str(ROOT / "docs" / "advice.md"), module_relative=False)
    assert outcome.attempted > outcome.failed == 0
