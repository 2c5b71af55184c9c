"""PySolFC's numbered deals, from the pysol-cards library."""

from dataclasses import replace
from functools import lru_cache

from golfsolve.solver.model import variants
from golfsolve.solver.model.errors import InputError
from golfsolve.solver.model.rules import Rules

GAMES = {"golf": "golf", "black-hole": "black_hole", "all-in-a-row": "all_in_a_row"}


@lru_cache(maxsize=8)
def pysol_game(rules: Rules) -> str:
    """PySolFC's name for the game that has this layout."""
    for variant, game in GAMES.items():
        if variants.rules(variant, rules.level, rules.draw) == replace(rules, variant=variant):
            return game
    raise InputError(f"PySolFC's numbered deals exist only for {', '.join(GAMES)}")


def pysol_deal(game: str, number: int) -> str:
    """The deal's cards in slot order."""
    from pysol_cards.cards import CardRenderer
    from pysol_cards.deal_game import Game
    from pysol_cards.random_base import RandomBase

    dealer = Game(game, number, RandomBase.DEALS_PYSOLFC)
    lines = [line.split() for line in dealer.calc_layout_string(CardRenderer(True)).splitlines()]
    piles = {line[0]: line[1:] for line in lines if line[0].endswith(":")}
    tableau = [card for row in zip(*lines[len(piles) :], strict=True) for card in row]
    waste = [card for card in piles["Foundations:"] if card != "-"]
    return " ".join(tableau + waste + piles.get("Talon:", []))
