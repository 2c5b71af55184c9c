"""Exact chances against a naive expectimax, and rollouts from a position."""

from itertools import permutations
from random import Random

import naive_pyramid as naive
import pytest
from pyramid_kit import FAMILY, OPTIONS, opening, position_of, pyramid, random_game, random_rules
from support import first_decks

import golfsolve
from golfsolve.solver.model.deals.decks import spell, to_decks
from golfsolve.solver.model.deals.positions import check_position, unseen_cards
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.grading.chances import Effort

QUICK = [("relaxed", "up"), ("strict", "down")]
MOSTLY_SLOW = [
    pytest.param(*each, marks=() if each in QUICK else pytest.mark.slow) for each in OPTIONS
]


def exact_chances(rules, position):
    found = FAMILY.calculate(rules, position, Effort.ADVICE)
    return found and found.chances


def endgames(level, stock_top, count):
    """Each has up to three hidden cards in play, and one more that might be in their place."""
    random = Random(f"{level} {stock_top}")
    while count:
        rules = random_rules(random, level, stock_top, most_slots=6, most_stock=5)
        game = random_game(random, rules)
        covered = [c for s, c in enumerate(game.tableau) if c and naive.covers_of(rules, game, s)]
        out_of_sight = [*covered, *game.waste[:-1], *game.stock[stock_top == "up" :]]
        if not out_of_sight or naive.score(rules, game) <= 0:
            continue
        hidden = random.sample(out_of_sight, min(len(out_of_sight), 3))
        gone = [card for card in naive.DECK if card not in game.tableau + game.waste + game.stock]
        hidden.append(gone.pop(random.randrange(len(gone))))
        piles = (tuple("??" if card in hidden else card for card in pile) for pile in game[:3])
        game = naive.Game(*piles, game.redeals)
        position = position_of(game, gone)
        check_position(rules, position)
        yield rules, game, position, hidden
        count -= 1


@pytest.mark.parametrize(("level", "stock_top"), MOSTLY_SLOW)
def test_exact_chances_are_those_of_the_best_blind_play(level, stock_top):
    uncertain = 0
    for rules, game, position, hidden in endgames(level, stock_top, 50):
        expected = naive.blind_chances(rules, game, hidden)
        assert exact_chances(rules, position) == pytest.approx(expected), (rules, game)
        uncertain += any(0 < chance < 1 for chance in expected.values())
    assert uncertain >= 3


@pytest.mark.parametrize(("level", "stock_top"), MOSTLY_SLOW)
def test_rollouts_never_beat_the_best_blind_play(level, stock_top):
    """Over every order of the hidden cards. Where a move is a sure win, it mostly wins too."""
    sure = won = 0
    for rules, game, position, hidden in endgames(level, stock_top, 30):
        orders = [" ".join(order) for order in permutations(unseen_cards(rules, position))]
        rollouts = FAMILY.rollouts(rules, position)
        wins = {
            move.word: (rollouts.scores_after(move, to_decks(orders)) <= 0).mean()
            for move in FAMILY.legal_moves(rules, position)
        }
        best = naive.blind_chances(rules, game, hidden)
        assert wins.keys() == best.keys()
        for move, chance in best.items():
            assert wins[move] <= chance + 1e-9
            sure, won = sure + chance, won + wins[move]
    assert won >= 0.9 * sure > 0


def test_a_guess_is_not_a_sure_thing():
    """With every card known it is always won, but the player must choose a five first."""
    rules = golfsolve.rules("pyramid", columns=[2, 2], face_down=True, passes=1, stock_top="down")
    named = ["5C", "5D", "8C", "8D", "KC"]
    removed = [card for card in naive.DECK if card not in named]
    position = Position(("??", "??", "5C", "5D"), "8C", (), removed=removed)
    assert exact_chances(rules, position) == {"5C+8C": 0.5, "5D+8C": 0.5}


def test_advice_says_that_it_pairs_no_face_down_card_with_its_cover():
    rules = golfsolve.rules("pyramid", "relaxed", columns=[2], face_down=True, stock=0)
    game = golfsolve.Game(rules, Position(("5C", "8C"), None, ()))
    assert game.play("5C+8C").is_won
    lost, caveat = golfsolve.advise(rules, game.view()).notes[:2]
    assert lost.startswith("No move is left")
    assert caveat.startswith("Pairs of a face-down card and its cover are left out")


def test_with_no_hidden_card_any_position_is_exact():
    rules = pyramid("classic/3/up")
    game = opening(rules, spell(first_decks(rules, 1))[0])
    assert max(exact_chances(rules, position_of(game)).values()) == 1


@pytest.mark.parametrize("unseen", [pytest.param(9, marks=pytest.mark.slow), 24])
def test_a_new_deal_is_too_large(unseen):
    rules = pyramid("classic/3/down")
    game = opening(rules, spell(first_decks(rules, 1))[0])
    stock = ("??",) * unseen + game.stock[unseen:]
    assert exact_chances(rules, Position(game.tableau, None, stock)) is None


def test_a_free_king_is_as_good_as_any_move():
    rules = golfsolve.rules("pyramid", stock_top="down")
    position = Position(golfsolve.deal(rules, 1).cards.split()[:28], None, 24)
    king, *others = golfsolve.advise(rules, position).moves
    assert (king.move, king.win_chance) == ("KH", others[0].win_chance)
