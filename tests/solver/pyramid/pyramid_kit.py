"""Small random games of the Pyramid family, in which pairs are common."""

from itertools import product

import naive_pyramid as naive

import golfsolve
from golfsolve.solver.model.deals.positions import starting_position
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.pyramid.family import PyramidFamily

FAMILY = PyramidFamily()
OPTIONS = list(product(["classic", "relaxed", "strict"], ["up", "down"]))


def pyramid(name):
    level, passes, stock_top = name.split("/")
    return golfsolve.rules("pyramid", level, passes=int(passes), stock_top=stock_top)


def random_rules(random, level, stock_top, most_slots=9, most_stock=7, passes=None):
    """Any slot may cover any other."""
    size, density = random.randint(1, most_slots), random.choice([0.15, 0.3, 0.6])
    height = random.sample(range(size), size)
    slots = []
    for slot in range(size):
        covers = [c for c in range(size) if height[c] > height[slot] and random.random() < density]
        face_down = bool(covers) and random.random() < 0.4
        slots.append({"x": 2 * slot, "y": 0, "covered_by": covers, "face_down": face_down})
    return golfsolve.rules(
        family="pyramid",
        level=level,
        stock_top=stock_top,
        passes=passes or random.choice([1, 1, 2, 2, 3]),
        stock=random.randint(0, most_stock),
        slots=slots,
    )


def random_deal(random, rules):
    """The cards in play are mostly whole pairs, of few ranks."""
    in_play = len(rules.slots) + rules.stock
    values = random.sample(range(1, 7), random.choice([2, 2, 3, 6]))
    groups = [[card] for card in naive.DECK if card[0] == "K"]
    groups += [
        [
            card
            for card in naive.DECK
            if naive.VALUE[card] in (value, 13 - value) and card[1] == suit
        ]
        for value in values
        for suit in "CDHS"
    ]
    cards = [card for group in random.sample(groups, len(groups)) for card in group][:in_play]
    others = random.sample([card for card in naive.DECK if card not in cards], 52 - len(cards))
    cards += others
    return " ".join(random.sample(cards[:in_play], in_play) + cards[in_play:])


def opening(rules, cards):
    return naive.game_of(rules, starting_position(rules, cards))


def random_game(random, rules):
    """Some moves into a deal. It draws past kings and pairs too, and may be over."""
    game = opening(rules, random_deal(random, rules))
    for _ in range(random.randint(0, 2 * rules.stock + 2)):
        moves = naive.moves(rules, game)
        if moves and naive.score(rules, game) > 0:
            words = list(moves)
            game = moves[words[-1] if random.random() < 0.6 else random.choice(words)]
    return game


def position_of(game, removed=()):
    return Position(game.tableau, game.waste, game.stock, redeals=game.redeals, removed=removed)
