"""Deals packed small for the JavaScript module; engine/unpack.js is the other half.

A block holds up to BLOCK_SIZE deals as a column for each field, so the writer needs little
memory and the reader unpacks only the block that it is asked for.
"""

import base64
import string
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import Any

from golfsolve.bank.bank_file import BankDeal
from golfsolve.bank.exports.contents import Contents
from golfsolve.solver.model.cards import DECK
from golfsolve.solver.model.grades import Difficulty

BLOCK_SIZE = 500
LETTER_OF = dict(zip(DECK, string.ascii_letters, strict=True))


def packed_blocks(contents: Contents) -> Iterator[dict[str, Any]]:
    deals = iter(contents.deals)
    while block := list(islice(deals, BLOCK_SIZE)):
        yield _pack_block(block, contents)


def _pack_block(deals: Sequence[BankDeal], contents: Contents) -> dict[str, Any]:
    block: dict[str, Any] = {"bestScores": _pack_integers([deal.best_score for deal in deals])}
    if contents.numbers_deal_the_cards:
        numbers = [deal.number for deal in deals if deal.number is not None]
        block["firstNumber"] = numbers[0]
        block["gaps"] = _pack_integers([later - earlier for earlier, later in pairwise(numbers)])
    else:
        block["numbers"] = [deal.number for deal in deals]
        block["cards"] = [_letters(deal.cards) for deal in deals]
    if any(deal.id is not None for deal in deals):
        block["ids"] = [deal.id for deal in deals]
    if grades := [deal.grade for deal in deals if deal.grade is not None]:
        tiers = list(Difficulty)
        block["tiers"] = _pack_integers([tiers.index(grade.difficulty) for grade in grades])
        block["winPercents"] = _pack_integers([round(grade.win_chance * 100) for grade in grades])
        block["meanTenths"] = _pack_integers([round(grade.mean_score * 10) for grade in grades])
    if contents.solutions:
        block["solutions"] = [_letters(deal.solution) for deal in deals]
    return block


def _pack_integers(values: Sequence[int]) -> tuple[int, int, str]:
    """The lowest value, a radix, and in base64 one huge number with a digit for each value."""
    low = min(values, default=0)
    radix = max(values, default=0) - low + 1
    packed = 0
    for value in reversed(values):
        packed = packed * radix + value - low
    return low, radix, base64.b64encode(packed.to_bytes((packed.bit_length() + 7) // 8)).decode()


def _letters(cards: str) -> str:
    return "".join(LETTER_OF[card] for card in cards.split())
