"""The `numbers` format is a bare array of deal numbers."""

from collections.abc import Iterator

from golfsolve.bank.exports.contents import Contents
from golfsolve.solver.model.deals.numbering import Shuffle
from golfsolve.solver.model.errors import InputError
from golfsolve.solver.model.rules.dealing import order_in_words
from golfsolve.solver.model.rules.layout import is_grid
from golfsolve.solver.model.rules.rule_set import (
    Rules,
    cards_in_play,
    fixed_cards,
    reserve_size,
    stock_start,
)

OTHER_ORIGINS = {"pysolfc": "PySolFC's shuffle", "file": "a file", "secret": "a secret key"}


def as_numbers(contents: Contents) -> Iterator[str]:
    if contents.source != Shuffle.MULBERRY32:
        raise InputError(
            f"this bank's deals come from {OTHER_ORIGINS[contents.source]}, so numbers alone would "
            "not deal them: export it as json or js, which carry the cards"
        )
    if contents.solutions:
        raise InputError("the numbers format has no place for solutions: use json, js or csv")
    yield "["
    for index, deal in enumerate(contents.deals):
        yield f"{',' if index else ''}{deal.number}"
    yield "]\n"


def how_to_deal(rules: Rules) -> str:
    """Explain how to deal the shuffled deck.

    A game that shuffles as we do but deals otherwise plays other deals, which may be lost.
    """
    size, first_draw, in_play = len(rules.slots), stock_start(rules), cards_in_play(rules)
    reserve_end = in_play + reserve_size(rules)
    by_rows = ", row by row from the top and each row from the left" if is_grid(rules.slots) else ""
    piles = {
        f"to the tableau's slots{by_rows}": range(size),
        "to the waste": range(size, first_draw),
        "to the stock, the first draw first": range(first_draw, in_play),
        "to the reserve, which plus slots add to the stock in turn": range(in_play, reserve_end),
        "out of play": range(reserve_end, len(rules.deck)),
    }
    steps = [f"{order_in_words(places)} {where}" for where, places in piles.items() if places]
    first_steps = []
    if rules.order:
        first_steps.append(f"put its places in the order {order_in_words(rules.order)}")
    if fixed := fixed_cards(rules):
        moves = ", ".join(f"{card} at place {place}" for place, card in fixed.items())
        first_steps.append(f"take out the fixed cards, and put in {moves}")
    from_the_end = order_in_words(range(len(rules.deck))[::-1])
    return (
        "These numbers hold only for a game that deals the shuffled deck like this, counting "
        f"from 0: {'; '.join([*first_steps, *steps])}. If yours differs, generate the bank from "
        "a rule file whose order lists the places that it deals to the slots, the waste and the "
        f'stock: order = "{from_the_end}" deals from the end of the deck.'
    )
