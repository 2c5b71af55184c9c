"""These tests cover the checker on Pyramid, on jokers and repeated cards, and on points."""

import numpy as np
import pytest

import golfsolve
from golfsolve.bank.checker import Referee, RejectedError

PEAK = ".#\n#.#"


def pyramid(tableau, waste="", stock="", redeals=1, **keys):
    """Lay out a peak of three cards, and return the function that scores a line from there."""
    referee = Referee(golfsolve.rules(family="pyramid", grid=PEAK, **keys).to_json())
    cards = [None if card == "--" else card for card in tableau.split()]
    start = {"tableau": cards, "waste": waste.split(), "stock": stock.split(), "redeals": redeals}
    return lambda line: referee.replay(start, line)


def test_pyramid_scores():
    play = pyramid("KS 5H 8C", waste="2D", stock="JS")
    assert [play(line) for line in ("", "8C+5H", "5H+8C KS", "2D+JS")] == [3, 1, -1, 3]
    assert pyramid("6S 5H 8C", "7D", "AC")("5H+8C draw redeal 6S+7D") == 0
    strict = pyramid("KS 5H 8C", waste="2D", stock="JS", level="strict")
    assert (strict("5H+8C KS"), strict("5H+8C KS JS+2D")) == (2, -1)


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("KS", "move 1 (KS): KS is covered by 5H"),
        ("5H+7C", "they add up to 12, not 13"),
        ("5H", "only a king goes alone"),
        ("5H+8D", "8D is buried in the waste, under 2D"),
        ("7C+6H", "6H is still in the stock"),
        ("7C+6S", "6S is not in play"),
        ("5H+8H 5H+8D", "move 2 (5H+8D): 5H is not in play"),
        ("redeal 5H+8D", "move 1 (redeal): the stock is not empty yet"),
        ("draw draw draw", "move 3 (draw): the stock is empty"),
        ("draw draw redeal" + " draw" * 4 + " redeal", "move 8 (redeal): no pass is left"),
        ("5H+8H draw", "needless draw"),
        ("5H+8H 7C+6H KS draw", "the game is over"),
        ("5H+8H+KS", "it is not a card, a pair, draw or redeal"),
    ],
)
def test_a_broken_pyramid_move(line, fault):
    with pytest.raises(RejectedError) as rejection:
        pyramid("KS 5H 7C", waste="8D 2D", stock="8H 6H")(line)
    assert fault in str(rejection.value)


def test_a_stock_that_lies_face_down_must_be_drawn():
    play = pyramid("KS 5H 7C", stock="8H", stock_top="down")
    assert play("draw 5H+8H") == 2
    with pytest.raises(RejectedError, match="8H is still in the stock"):
        play("5H+8H")


def test_only_relaxed_pairs_a_card_with_its_only_cover():
    assert pyramid("8S 5H --", level="relaxed")("8S+5H") == -1
    with pytest.raises(RejectedError, match="8S is covered by 5H"):
        pyramid("8S 5H --")("8S+5H")
    with pytest.raises(RejectedError, match="8S is covered by 2C"):
        pyramid("8S 5H 2C", level="relaxed")("8S+5H")


TWINS = golfsolve.rules(columns=[2, 1, 1], deck="7H 7H 7H JK KC 8S 2D", level="strict")
TWINS_DEAL = "7H JK 7H 8S KC 7H 2D"


def test_a_joker_goes_anywhere_and_a_repeated_card_names_its_slot():
    assert Referee(TWINS.to_json()).replay(TWINS_DEAL, "JK 7H@2 8S 7H@0") == -2
    assert Referee(TWINS.to_json()).replay(TWINS_DEAL, "7H 8S 7H@0 JK 7H@2") == -1


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("JK 7H@0", "it is covered by 8S"),
        ("JK 7H@1", "that slot does not hold it"),
        ("JK 7H@2 8S 7H@2", "it has been played already"),
        ("7H 8S 7H", "must name its slot"),
        ("JK@1", "it is not a card"),
    ],
)
def test_a_broken_play_of_a_repeated_card(line, fault):
    with pytest.raises(RejectedError, match=fault):
        Referee(TWINS.to_json()).replay(TWINS_DEAL, line)


def test_the_deck_is_the_rules_own():
    referee = Referee(golfsolve.rules(**TWINS.to_json() | {"fixed": {"1": "JK"}}).to_json())
    for cards, fault in [
        ("7H JK 7H 8S 7H 7H 2D", "7H more than 3 times"),
        ("7H JK 7H 8S KC 2D", "lacks 7H"),
        ("JK 7H 7H 8S KC 7H 2D", "place 1 has 7H, not JK"),
    ]:
        with pytest.raises(RejectedError, match=fault):
            referee.replay(cards, "")


def test_points_are_added_up_move_by_move():
    table = {"run": [1, 3], "peaks": [100, 200], "draw": -10, "clear": 1000, "stock_left": 20}
    referee = Referee(golfsolve.rules(**TWINS.to_json(), points=table).to_json())
    gained = {
        "": 0,
        "JK 7H": 101 - 10,
        "JK 7H@2 8S 7H@0": 1 + 3 + 5 + 7 + 300 + 1000 + 2 * 20,
        "JK 7H 8S 7H@0": 101 - 10 + 1 + 203,
    }
    assert {line: referee.points(TWINS_DEAL, line) for line in gained} == gained
    later = {"tableau": ["7H", None, "7H", "8S"], "waste": ["JK"], "stock": [], "streak": 1}
    assert referee.points(later, "7H@2") == 3 + 200
    with pytest.raises(RejectedError, match="gains 91 points, not the claimed 92"):
        referee.check_points(TWINS_DEAL, "JK 7H", 92)


def test_replay_scores_a_players_moves():
    golf = golfsolve.rules()
    cards = golfsolve.deal(golf, np.uint32(11)).cards
    assert golfsolve.replay(golf, golfsolve.deal(golf, 11), "6D 7S 8C") == 32
    assert golfsolve.replay(golf, cards.split(), ["6D", "draw", "7S", "8S", "draw"]) == 33
    with pytest.raises(golfsolve.CheckError, match=r"move 1 \(8C\): it is covered by 7S"):
        golfsolve.replay(golf, cards, ["8C"])
    with pytest.raises(golfsolve.CheckError, match=r"move 17 \(draw\): the stock is empty"):
        golfsolve.replay(golf, cards, ["draw"] * 17)
    with pytest.raises(golfsolve.InputError, match="the deck lacks"):
        golfsolve.replay(golf, "AS", [])
    with pytest.raises(golfsolve.InputError, match="`moves` must be text or a list of words"):
        golfsolve.replay(golf, cards, [None])
