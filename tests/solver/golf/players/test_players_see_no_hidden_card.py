"""No peeking: rearranging the cards that a player has not seen never changes its next move."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from player_kit import PLAYERS, SPECIAL_LEVELS, any_rules, custom, deals, name_of
from random_games import special_games

from golfsolve.solver.golf.players.games import play_many
from golfsolve.solver.golf.words import WILD_CODE
from golfsolve.solver.model.grading.grades import Player
from golfsolve.solver.model.rules import variants
from golfsolve.solver.model.rules.options import FamilyName
from golfsolve.solver.model.rules.rule_set import fixed_cards, stock_start

DRAW_OR_END = -1
SEED = 7


def moves_of(rules, player, decks):
    """Each game as slots and wilds. A line omits its last draws, so they look like its end."""
    games = play_many(rules, player, decks, np.full(len(decks), SEED))
    places = games.lines.astype(int)
    is_made = np.arange(places.shape[1]) < games.lengths[:, None]
    is_no_draw = (places < len(rules.slots)) | (places == WILD_CODE)
    return np.where(is_made & is_no_draw, places, DRAW_OR_END)


def swayed_by(rules, place, decks):
    careful, careless = (moves_of(rules, player, decks) for player in PLAYERS)
    return np.where(decks[:, [place]] < 26, careful, careless)


def unseen_places(rules, moves):
    def is_bare(slot):
        covers = ((cover, rules.slots[cover]) for cover in slot.covered_by)
        return all(is_bare(cover) if cover.plus else index in moves for index, cover in covers)

    added = sum(slot.plus for slot in rules.slots if slot.plus and is_bare(slot))
    drawn = min(moves.count(DRAW_OR_END), rules.stock + added)
    face_down = [
        index
        for index, slot in enumerate(rules.slots)
        if slot.plus or (slot.face_down and not is_bare(slot))
    ]
    unseen = [*face_down, *range(stock_start(rules) + drawn, len(rules.deck))]
    return [place for place in unseen if place not in fixed_cards(rules)]


def peeks(rules, moves_in, count):
    """Counts the moves that change when the cards unseen before them are shuffled."""
    random, changed = np.random.default_rng(0), 0
    decks = deals(rules, count)
    for deck, moves in zip(decks, moves_in(decks), strict=True):
        twins = np.tile(deck, (len(moves), 1))
        for made, twin in enumerate(twins):
            places = unseen_places(rules, moves[:made].tolist())
            twin[places] = random.permutation(twin[places])
        # Twin n looks the same for n moves, so it must agree on those and on one more.
        changed += np.tril(moves_in(twins) != moves).sum()
    return changed


@pytest.mark.parametrize("player", PLAYERS)
@pytest.mark.parametrize(
    "rules",
    [rules for rules in variants.every_built_in(FamilyName.GOLF) if rules.stock],
    ids=name_of,
)
def test_built_in_games(rules, player):
    assert peeks(rules, partial(moves_of, rules, player), count=8) == 0


@pytest.mark.slow
@pytest.mark.parametrize("player", PLAYERS)
@settings(max_examples=60, deadline=None)
@given(rules=any_rules)
def test_any_layout(player, rules):
    assert peeks(rules, partial(moves_of, rules, player), count=3) == 0


@pytest.mark.parametrize("player", PLAYERS)
@pytest.mark.parametrize("rules", SPECIAL_LEVELS.values(), ids=list(SPECIAL_LEVELS))
def test_levels_with_special_cards(rules, player):
    assert peeks(rules, partial(moves_of, rules, player), count=5) == 0


@pytest.mark.slow
@pytest.mark.parametrize("player", PLAYERS)
@settings(max_examples=100)
@given(game=special_games())
def test_any_mix_of_special_cards(player, game):
    assert peeks(game[0], partial(moves_of, game[0], player), count=3) == 0


def test_a_player_who_sees_a_plus_card_is_caught():
    rules = SPECIAL_LEVELS["plus"]
    shown = replace(rules, slots=tuple(replace(slot, face_down=False) for slot in rules.slots))
    place = next(index for index, slot in enumerate(rules.slots) if slot.plus)
    assert peeks(shown, partial(moves_of, shown, Player.PLANNER), count=5) == 0
    assert peeks(shown, partial(swayed_by, shown, place), count=5) > 0


def test_a_player_who_sees_face_down_cards_is_caught():
    hidden, shown = (custom(columns=[5] * 7, face_down=down) for down in (True, False))
    assert peeks(hidden, partial(moves_of, shown, Player.PLANNER), count=5) > 0


@pytest.mark.parametrize("place", [40, 50], ids=["in the stock", "out of play"])
def test_a_player_swayed_by_one_hidden_card_is_caught(place):
    rules = custom(columns=[5] * 7, stock=10)
    assert peeks(rules, partial(swayed_by, rules, place), count=5) > 0
