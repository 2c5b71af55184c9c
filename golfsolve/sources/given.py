"""This module turns the numbers, cards and objects that a Python program gives into deals."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from numbers import Integral

from golfsolve.bank.bank_file import BankDeal
from golfsolve.bank.replay import referee_for, whole_deck
from golfsolve.readers.fitting.fitter import LONGEST_ID
from golfsolve.readers.words.numbers import pysol_id
from golfsolve.solver.model.deals.numbering import LAST_NUMBER, Shuffle, deal_number
from golfsolve.solver.model.deals.pysol import pysol_deal, pysol_game
from golfsolve.solver.model.deals.values import Deal
from golfsolve.solver.model.errors import InputError, one_of, quoted
from golfsolve.solver.model.rules.rule_set import Rules, require_rules

GivenDeal = int | str | Deal | BankDeal


def deal(rules: Rules, number: int, *, shuffle: str = "mulberry32") -> Deal:
    """Return the cards of a deal number, without solving it."""
    require_rules(rules)
    chosen = one_of(Shuffle, shuffle, "shuffle")
    number = deal_number(number, chosen)
    if chosen is Shuffle.PYSOLFC:
        return Deal(pysol_deal(pysol_game(rules), number), number)
    return Deal(referee_for(rules).deal(number), number)


def as_deal(rules: Rules, shuffle: Shuffle, item: object) -> Deal:
    if isinstance(item, Integral) and not isinstance(item, bool):
        return deal(rules, int(item), shuffle=shuffle)
    if isinstance(item, str):
        return Deal(whole_deck(rules, item))
    if isinstance(item, Deal | BankDeal) and isinstance(item.cards, str):
        number = int(item.number) if isinstance(item.number, Integral) else item.number
        return Deal(whole_deck(rules, item.cards), number, item.id)
    raise InputError(f"{quoted(item)} is not a deal number, a string of cards or a Deal of one")


def bankable_deals(rules: Rules, shuffle: Shuffle, items: Iterable[object]) -> Iterator[Deal]:
    """Yield the items as deals that a bank can hold.

    In a bank, a number must deal its cards by our own shuffle, so any other number becomes an id.
    """
    given = None
    for item in items:
        given = as_deal(rules, shuffle, item)
        if given.id is not None and not (isinstance(given.id, str) and len(given.id) <= LONGEST_ID):
            raise InputError(f"the id {quoted(given.id)} is not text of up to {LONGEST_ID} letters")
        if given.number is None or _deals_its_cards(rules, given):
            yield given
        else:
            name = pysol_id(given.number) if shuffle is Shuffle.PYSOLFC else str(given.number)
            yield replace(given, number=None, id=given.id or name)
    if given is None:
        raise InputError("`deals_from` has no deal")


def _deals_its_cards(rules: Rules, given: Deal) -> bool:
    number = given.number
    is_ours = type(number) is int and 0 <= number <= LAST_NUMBER
    return is_ours and referee_for(rules).deal(number or 0) == given.cards
