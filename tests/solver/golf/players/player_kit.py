"""Rule sets and small conveniences for the players' tests."""

import json
from dataclasses import replace

import naive_blind_play
import numpy as np
from hypothesis import strategies as st
from support import DATA, rules_named

from golfsolve.solver.golf.game import after_move, legal_moves
from golfsolve.solver.golf.players.games import play_many
from golfsolve.solver.golf.words import spell_lines
from golfsolve.solver.model.cards import DECK, JOKER, UNSEEN, full_decks
from golfsolve.solver.model.deals.decks import spell, to_decks
from golfsolve.solver.model.deals.numbering import Shuffle
from golfsolve.solver.model.deals.positions import position_to_json, starting_position, unseen_cards
from golfsolve.solver.model.deals.shuffles import numbered_decks
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.grading.grades import Player
from golfsolve.solver.model.rules import variants
from golfsolve.solver.model.rules.options import Draw, Level
from golfsolve.solver.model.rules.settings import rules_from_settings

PLAYERS = [Player.PLANNER, Player.CASUAL]
SPECIAL_LEVELS = {
    path.stem: variants.rules(file=path) for path in sorted((DATA / "special").iterdir())
}


def custom(**settings):
    return rules_from_settings({"name": "custom", **settings})


def name_of(rules):
    return f"{rules.variant}-{rules.level}-{rules.draw}"


def deals(rules, count, start=1):
    return numbered_decks(rules, Shuffle.MULBERRY32, range(start, start + count))


def stacked(first_cards, copies):
    cards = first_cards.split()
    return to_decks([" ".join(cards + [card for card in DECK if card not in cards])] * copies)


def solutions(rules, player, decks, seeds):
    games = play_many(rules, player, decks, np.array(seeds))
    return spell_lines(rules, decks, games.lines, games.lengths)


def known_endgames():
    """Each with its rules, and the exact chance of each move."""
    rows = map(json.loads, (DATA / "advice.jsonl").read_text().splitlines())
    return [
        (rules_named(row["rules"]), Position(**row["position"]), row["chances"]) for row in rows
    ]


@st.composite
def grids(draw):
    """Brick-like grids with gaps and face-down cards, under every other setting."""
    width, height = draw(st.integers(1, 10)), draw(st.integers(1, 5))
    marks = st.lists(st.sampled_from("##?."), min_size=width, max_size=width)
    rows = ["." * draw(st.integers(0, 1)) + ".".join(draw(marks)) for _ in range(height)]
    grid = "\n".join([*rows, "#"])
    size = grid.count("#") + grid.count("?")
    return custom(
        grid=grid,
        level=draw(st.sampled_from(Level)),
        draw=draw(st.sampled_from(Draw)),
        waste=draw(st.sampled_from(["dealt", "empty", "AS", "KD"])),
        stock=draw(st.sampled_from([0, 51 - size]) | st.integers(0, 51 - size)),
    )


LARGE_DECKS = [full_decks(2, 0), full_decks(1, 2), full_decks(4, 8), (*DECK[9:17], JOKER) * 9]


@st.composite
def levels(draw, decks=LARGE_DECKS, sizes=(3, 10, 30, 63), stocks=(0, 5, 17, 150)):
    """Any deck, a fixed card, and slots that cover earlier ones as well as later ones."""
    deck, size = draw(st.sampled_from(decks)), draw(st.sampled_from(sizes))
    random, size = draw(st.randoms(use_true_random=True)), min(size, len(deck) - 1)
    order, slots = random.sample(range(size), size), {}
    for index, slot in enumerate(order):
        covers = random.sample(order[:index], min(random.choice([0, 1, 1, 2]), index))
        slots[slot] = {"x": slot, "y": 0, "covered_by": covers, "face_down": random.random() < 0.5}
    return custom(
        slots=[slots[slot] for slot in range(size)],
        deck=" ".join(deck),
        fixed={random.randrange(size): random.choice(deck)} if random.random() < 0.3 else {},
        level=random.choice(list(Level)),
        draw=random.choice(list(Draw)),
        waste=random.choice(["dealt", "dealt", "empty"]),
        stock=min(random.choice(stocks), len(deck) - size - 1),
    )


any_rules = grids() | levels()

SMALL_DECKS = [
    ["QC", "QD", "KC", "KD", "AC", "AD", "2C", "2D", "3C", "7C", "8C"],
    ["4C", "4C", "5C", "5C", "5C", "6C", "6C", "7C", "9C", "TC", "JK", "JK"],
    ["JC", "JD", "QC", "QD", "QH", "KC", "KD", "AC", "AD", "JK"],
]


@st.composite
def small_positions(draw, hides_tableau=True):
    """A few moves into a game, with any of the covered, stock and buried cards unseen."""
    rules = draw(levels(SMALL_DECKS, sizes=range(2, 8), stocks=range(5)))
    random = draw(st.randoms(use_true_random=True))
    position = starting_position(rules, spell(deals(rules, 1, random.randrange(10**6)))[0])
    for _ in range(random.randrange(3)):
        moves = legal_moves(rules, position)
        if moves and sum(map(bool, position.tableau)) > 1:
            position = after_move(rules, position, random.choice(moves))

    def perhaps_unseen(card):
        return UNSEEN if random.random() < 0.7 else card

    tableau = (
        perhaps_unseen(card) if any(position.tableau[cover] for cover in slot.covered_by) else card
        for slot, card in zip(rules.slots, position.tableau, strict=True)
    )
    tableau = tableau if hides_tableau else position.tableau
    stock, buried = (map(perhaps_unseen, pile) for pile in (position.stock, position.buried))
    return rules, replace(position, tableau=tableau, stock=stock, buried=buried)


def naive_chances(rules, position):
    found = naive_blind_play.chances(
        rules.to_json(), position_to_json(rules, position), unseen_cards(rules, position)
    )
    words = {
        move.places[0] if move.places else move.word: move.word
        for move in legal_moves(rules, position)
    }
    assert words.keys() == found.keys()
    return {words[move]: float(chance) for move, chance in found.items()}
