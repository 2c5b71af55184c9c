"""PySolFC's numbered deals. Its two generators come from the pysol-cards library."""

from functools import lru_cache

from golfsolve.solver.model.cards import DECK, RANKS
from golfsolve.solver.model.errors import InputError
from golfsolve.solver.model.rules import variants
from golfsolve.solver.model.rules.rule_set import Rules

GAMES = {
    "golf": "golf",
    "black-hole": "black_hole",
    "all-in-a-row": "all_in_a_row",
    "pyramid": "pyramid",
}
LAST_PYSOL_NUMBER = 10**20
FIRST_TWISTER_NUMBER = 32000
"""PySolFC uses the Mersenne Twister from this number on, and Microsoft's generator below it."""

_MICROSOFT_DECK = tuple(rank + suit for rank in RANKS for suit in "CDHS")
_TWISTER_DECK = tuple(rank + suit for suit in "CSHD" for rank in RANKS)
_ACE_DEALT_LAST = ("black_hole", "all_in_a_row")


@lru_cache(maxsize=8)
def pysol_game(rules: Rules) -> str:
    """Name the PySolFC game that deals its cards as these rules do, however it is played."""
    if rules.deck == DECK and not rules.order and not rules.fixed:
        for variant, game in GAMES.items():
            if _setup(variants.rules(variant)) == _setup(rules):
                return game
    raise InputError(
        f"PySolFC's numbered deals exist only for {', '.join(GAMES)}, "
        "each with its usual layout, deck, order and stock"
    )


def _setup(rules: Rules) -> tuple[object, ...]:
    layout = [(slot.x, slot.y, slot.covered_by, slot.face_down) for slot in rules.slots]
    return rules.family, layout, rules.waste, rules.stock


def pysol_deal(game: str, number: int) -> str:
    """Return the deal's cards in slot order, which is the order in which PySolFC deals them.

    In Pyramid, PySolFC then makes the first draw for the player, which changes no deal's score.
    """
    return _dealt(game, number, by_microsoft=number < FIRST_TWISTER_NUMBER)


def has_dealt(rules: Rules, number: int, cards: str) -> bool:
    """Whether a bank may hold these cards under this number.

    Golfsolve's first release gave deal 32000 Microsoft's shuffle, and its banks stay valid.
    """
    game = pysol_game(rules)
    if cards == pysol_deal(game, number):
        return True
    was_misdealt = number == FIRST_TWISTER_NUMBER and game != GAMES["pyramid"]
    return was_misdealt and cards == _dealt(game, number, by_microsoft=True)


def _dealt(game: str, number: int, by_microsoft: bool) -> str:
    from pysol_cards.random import LCRandom31, MTRandom

    generator, deck = (LCRandom31, _MICROSOFT_DECK) if by_microsoft else (MTRandom, _TWISTER_DECK)
    cards = generator(int(number)).shuffle(list(deck))[::-1]
    if game in _ACE_DEALT_LAST:
        cards.remove("AS")
        cards.append("AS")
    return " ".join(cards)
