"""Pyramid written the obvious way, to judge the kernels. It imports nothing of theirs."""

from fractions import Fraction
from functools import cache
from itertools import combinations
from typing import NamedTuple

DECK = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]
VALUE = {card: index % 13 + 1 for index, card in enumerate(DECK)}


class Game(NamedTuple):
    tableau: tuple
    waste: tuple
    stock: tuple
    redeals: int


def game_of(rules, position):
    waste = (*position.buried, position.waste) if position.waste else ()
    redeals = rules.passes - 1 if position.redeals is None else position.redeals
    return Game(position.tableau, waste, position.stock, redeals)


def score(rules, game):
    piles = len(game.waste + game.stock) if rules.level == "strict" else 0
    return sum(map(bool, game.tableau)) + piles or -game.redeals


def covers_of(rules, game, slot):
    return [game.tableau[cover] for cover in rules.slots[slot].covered_by if game.tableau[cover]]


def moves(rules, game):
    """Each legal move's word, and the game after it."""
    tableau, waste, stock, redeals = game
    free = [card for slot, card in enumerate(tableau) if card and not covers_of(rules, game, slot)]
    free += waste[-1:] + (stock[:1] if rules.stock_top == "up" else ())
    groups = [*combinations(free, 1), *combinations(free, 2)]
    for slot, card in enumerate(tableau if rules.level == "relaxed" else ()):
        covers = covers_of(rules, game, slot)
        if card in VALUE and len(covers) == 1 and covers[0] in free:
            groups.append(tuple(sorted([card, *covers], key=tableau.index)))
    found = {
        "+".join(group): Game(
            tuple(None if card in group else card for card in tableau),
            tuple(card for card in waste if card not in group),
            tuple(card for card in stock if card not in group),
            redeals,
        )
        for group in groups
        if sum(VALUE[card] for card in group) == 13
    }
    if stock:
        found["draw"] = Game(tableau, (*waste, stock[0]), stock[1:], redeals)
    elif waste and redeals:
        found["redeal"] = Game(tableau, (), waste, redeals - 1)
    return found


def best_score(rules, game):
    @cache
    def best(game):
        now = score(rules, game)
        return now if now <= 0 else min([now, *map(best, moves(rules, game).values())])

    return best(game)


def hidden_on_show(rules, game):
    """The pile and the index of a card that has just come to light, if there is one."""
    for slot, card in enumerate(game.tableau):
        if card == "??" and not covers_of(rules, game, slot):
            return "tableau", slot
    if game.waste[-1:] == ("??",):
        return "waste", len(game.waste) - 1
    return ("stock", 0) if rules.stock_top == "up" and game.stock[:1] == ("??",) else None


def blind_chances(rules, game, unseen):
    @cache
    def chance(game, unseen):
        if score(rules, game) <= 0:
            return 1
        if shown := hidden_on_show(rules, game):
            name, index = shown
            pile = getattr(game, name)
            turned = {
                c: game._replace(**{name: (*pile[:index], c, *pile[index + 1 :])}) for c in unseen
            }
            return Fraction(sum(chance(turned[c], unseen - {c}) for c in unseen), len(unseen))
        return max((chance(after, unseen) for after in moves(rules, game).values()), default=0)

    return {word: chance(after, frozenset(unseen)) for word, after in moves(rules, game).items()}
