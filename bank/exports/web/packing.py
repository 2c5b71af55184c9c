"""Pack deals compactly for the JavaScript module, whose engine/unpack.js reverses this.

The storage is columnar: a block holds up to BLOCK_SIZE deals, with a column for each field. So the
writer needs little memory, and the reader unpacks only the block that it is asked for.
"""

import re
import string
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import Any

from golfsolve.bank.bank_file import BankDeal
from golfsolve.bank.exports.contents import Contents
from golfsolve.solver.model.cards import CARDS
from golfsolve.solver.model.grading.grades import Difficulty

BLOCK_SIZE = 500
LETTERS = string.ascii_letters + "*-/"
LETTER_OF = dict(zip([*CARDS, "draw", "redeal"], LETTERS, strict=True))
DIGITS = LETTERS + "0123456789 !#$%'()+,.:;=?@[]^_`{|}~"
"""These are all the ASCII characters that need no escape in JSON or in a page."""
MAX_SAFE_INTEGER = 2**53 - 1
"""JavaScript rounds any larger integer."""

_WORD = re.compile("|".join(LETTER_OF))


def packed_blocks(contents: Contents) -> Iterator[dict[str, Any]]:
    deals = iter(contents.deals)
    while block := list(islice(deals, BLOCK_SIZE)):
        yield _pack_block(block, contents)


def _pack_block(deals: Sequence[BankDeal], contents: Contents) -> dict[str, Any]:
    scores = [deal.score if contents.is_limited else deal.best_score for deal in deals]
    block: dict[str, Any] = {"scores": _pack_integers([score or 0 for score in scores])}
    if contents.is_limited:
        block["proven"] = _pack_integers([int(deal.best_score is not None) for deal in deals])
    if contents.numbers_deal_the_cards:
        numbers = [deal.number for deal in deals if deal.number is not None]
        block["firstNumber"] = numbers[0]
        block["gaps"] = _pack_integers([later - earlier for earlier, later in pairwise(numbers)])
    else:
        block["numbers"] = [_safe_number(deal.number) for deal in deals]
        block["cards"] = [_letters(deal.cards) for deal in deals]
    if any(deal.id is not None for deal in deals):
        block["ids"] = [deal.id for deal in deals]
    if grades := [deal.grade for deal in deals if deal.grade is not None]:
        tiers = list(Difficulty)
        block["grades"] = [
            _pack_integers([tiers.index(grade.difficulty) for grade in grades]),
            _pack_integers([round(grade.win_chance * 100) for grade in grades]),
            _pack_integers([round(grade.mean_score * 10) for grade in grades]),
        ]
    if contents.solutions:
        block["solutions"] = [_letters(deal.solution) for deal in deals]
    if contents.header.rules.points:
        block["bestPoints"] = [deal.best_points for deal in deals]
        if contents.solutions:
            lines = [deal.points_solution for deal in deals]
            block["pointsSolutions"] = [line and _letters(line) for line in lines]
    return block


def _pack_integers(values: Sequence[int]) -> tuple[int, int, str]:
    """Encode the values as the digits of one large number.

    Return the lowest value, the radix of those digits, and the number as written in DIGITS.
    """
    low = min(values, default=0)
    radix = max(values, default=0) - low + 1
    packed = 0
    for value in reversed(values):
        packed = packed * radix + value - low
    digits = []
    while packed:
        packed, digit = divmod(packed, len(DIGITS))
        digits.append(DIGITS[digit])
    return low, radix, "".join(reversed(digits))


def _safe_number(number: int | None) -> int | str | None:
    return str(number) if number and number > MAX_SAFE_INTEGER else number


def _letters(words: str) -> str:
    """Give each card or word one letter: `5H+8C draw 7H@12` becomes `E+h-G@12`."""
    return _WORD.sub(lambda word: LETTER_OF[word[0]], words).replace(" ", "")
