"""`Game` against the checker, and what its view shows."""

import pickle
import subprocess
import sys
from dataclasses import FrozenInstanceError, replace
from itertools import permutations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from random_games import crowded, games, randoms, small, special_games

import golfsolve
from golfsolve import CheckError, Game, InputError, Position
from golfsolve.bank.checker import Referee, RejectedError

GOLF = golfsolve.rules()
POINTS = {"run": [1, 3], "peaks": [100, 700], "draw": -5, "clear": 10_000, "stock_left": 1000}


def candidate_words(game):
    """Every word that could be a move, and many that are not."""
    position = game.position
    cards = [*filter(None, [*position.tableau, position.waste]), *position.stock[:2]]
    if game.rules.family == "pyramid":
        others = map("+".join, permutations([*cards, *position.buried[-1:]], 2))
    else:
        others = (f"{card}@{slot}" for slot, card in enumerate(position.tableau))
    return {*cards, *others, *position.reserve[:1], "draw", "redeal", "wild"}


def play_beside_the_checker(rules, cards, random):
    referee, game, solution = Referee(rules.to_json()), Game(rules, cards), []
    while True:
        reached = set()
        for word in candidate_words(game):
            try:
                score = referee.score(cards, [*game.moves, word])
            except RejectedError:
                with pytest.raises(CheckError, match=f"^move {len(game.moves) + 1} "):
                    game.play(word)
            else:
                after = game.play(word)
                assert (after.score, after.is_won) == (score, score <= 0)
                reached.add(after.moves[-1])
        assert sorted(reached) == sorted(game.legal_moves())
        assert game.is_over == (not reached)
        assert game.points == (referee.points(cards, " ".join(solution)) if rules.points else None)
        assert Game(rules, game.position).legal_moves() == game.legal_moves()
        if game.is_over:
            return game
        word = random.choice([*game.legal_moves(), game.legal_moves()[0]])
        solution.append(game.position.stock[0] if word == "draw" else word)
        game = game.play(word)


@settings(max_examples=60, deadline=None)
@given(games(small | crowded) | games(small | crowded, points=POINTS), randoms)
def test_golf_agrees_with_the_checker(game, random):
    rules, deals = game
    play_beside_the_checker(rules, deals[0], random)


@settings(max_examples=40, deadline=None)
@given(special_games() | special_games(points=POINTS), randoms)
def test_special_cards_agree_with_the_checker(game, random):
    rules, deals = game
    play_beside_the_checker(rules, deals[0], random)


def test_a_won_game_gains_the_checkers_points():
    rules = golfsolve.rules(columns=[2, 1, 1], deck="4C 5C " * 5, stock=5, points=POINTS)
    deals = (golfsolve.deal(rules, number).cards for number in range(20))
    played = [play_beside_the_checker(rules, cards, Random(cards)) for cards in deals]
    assert any(game.score < 0 and game.points > 11_000 for game in played)


@pytest.mark.parametrize("stock_top", ["up", "down"])
@pytest.mark.parametrize("level", ["classic", "relaxed", "strict"])
def test_pyramid_agrees_with_the_checker(level, stock_top):
    random, played = Random(level + stock_top), []
    for _ in range(20):
        size = random.randint(1, 5)
        covers = [[c for c in range(slot) if random.random() < 0.4] for slot in range(size)]
        slots = [{"x": 2 * x, "y": 0, "covered_by": each} for x, each in enumerate(covers)]
        options = {"passes": random.randint(1, 3), "stock": random.randint(0, 5), "slots": slots}
        rules = golfsolve.rules(family="pyramid", level=level, stock_top=stock_top, **options)
        first = random.sample(rules.deck, 52)
        cards = " ".join(sorted(first, key=lambda card: card[0] not in "67K"))
        played.append(play_beside_the_checker(rules, cards, random))
    assert {game.is_won for game in played} == {True, False}


def test_a_game_starts_from_any_form_of_a_deal_and_never_changes():
    deal, game = golfsolve.deal(GOLF, 11), Game(GOLF, 11)
    assert {Game(GOLF, deal), Game(GOLF, deal.cards), Game(GOLF, game.position)} == {game}
    after = game.play("draw")
    assert (game.moves, after.moves, after.start) == ((), ("draw",), game.position)
    assert after == game.play(game.position.stock[0]) == pickle.loads(pickle.dumps(after))
    with pytest.raises(FrozenInstanceError):
        game.moves = ("draw",)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda game: game.play("QD"), CheckError, r"move 1 \(QD\): it is covered by"),
        (lambda game: game.play(None), InputError, "a move must be a word"),
        (lambda game: Game(GOLF, game.view()), InputError, "has unseen cards"),
        (lambda game: Game(GOLF, Position(("5C",), "6C", ())), InputError, "has 35 slots"),
        (lambda game: Game(GOLF, 1.5), InputError, "is not a deal number"),
        (lambda game: Game("golf", 1), InputError, "rules must come from"),
    ],
)
def test_bad_input_is_refused(call, error, words):
    with pytest.raises(error, match=words):
        call(Game(GOLF, 11))


def cards_on_show(game):
    rules, position = game.rules, game.position
    face_up = (
        card
        for slot, card in zip(rules.slots, position.tableau, strict=True)
        if not (slot.face_down and any(position.tableau[cover] for cover in slot.covered_by))
    )
    return {*face_up, position.waste, *position.stock[: rules.stock_top == "up"]}


@pytest.mark.parametrize(
    "options",
    [
        {"variant": "tripeaks"},
        {"variant": "tripeaks", "fixed": {0: "KC", 40: "2D"}},
        {"variant": "pyramid", "stock_top": "up"},
        {"variant": "pyramid", "stock_top": "down", "fixed": {45: "KC"}},
        {"variant": "pyramid", "columns": [2, 3, 3], "face_down": True, "fixed": {1: "4C"}},
    ],
)
@settings(max_examples=5, deadline=None)
@given(number=st.integers(0, 1000), random=randoms)
def test_the_view_names_exactly_the_cards_that_were_ever_on_show(options, number, random):
    game = Game(golfsolve.rules(**options), number)
    seen = {None, *options.get("fixed", {}).values()}
    while not game.is_over:
        seen |= cards_on_show(game)
        masked = {
            pile: [card if card in seen else "??" for card in getattr(game.position, pile)]
            for pile in ("tableau", "stock", "buried", "removed")
        }
        assert game.view() == replace(game.position, **masked)
        view = game.view()
        held = [*filter(None, [*view.tableau, view.waste]), *view.stock, *view.buried]
        assert len(held) + len(view.removed) == len(view.tableau) + len(game.start.stock) + (
            game.start.waste is not None
        )
        game = game.play(random.choice(game.legal_moves()))


def test_a_game_needs_no_numba():
    program = (
        "import sys, golfsolve\n"
        "for name in ('golf', 'pyramid'):\n"
        "    golfsolve.play(golfsolve.rules(name), 1, lambda view, moves: moves[0])\n"
        "sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-P", "-c", program]).returncode == 0
