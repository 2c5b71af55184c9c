"""Pack deals compactly for the JavaScript module, whose engine/unpack.js reverses this.

The storage is columnar: a block holds up to BLOCK_SIZE deals, with a column for each field. So the
writer needs little memory, and the reader unpacks only the block that it is asked for.
"""

import re
import string
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import Any

from golfsolve.bank.bank_file import BankDeal
from golfsolve.solver.model.cards import CARDS
from golfsolve.solver.model.grading.grades import Difficulty, Grade

BLOCK_SIZE = 500
LETTERS = string.ascii_letters + "*-/!"
LETTER_OF = dict(zip([*CARDS, "draw", "redeal", "wild"], LETTERS, strict=True))
DIGITS = LETTERS + "0123456789 #$%'()+,.:;=?@[]^_`{|}~"
"""These are all the ASCII characters that need no escape in JSON or in a page."""
MAX_SAFE_INTEGER = 2**53 - 1
"""JavaScript rounds any larger integer."""

_WORD = re.compile("|".join(LETTER_OF))


def packed_blocks(
    deals: Iterable[BankDeal], *, by_number: bool, solutions: bool
) -> Iterator[dict[str, Any]]:
    """Yield the deals in blocks. `by_number` leaves out the cards, which the numbers then deal."""
    remaining = iter(deals)
    while block := list(islice(remaining, BLOCK_SIZE)):
        columns = (_number_columns(block) if by_number else _card_columns(block)) | _facts(block)
        yield columns | (_line_columns(block) if solutions else {})


def _number_columns(deals: Sequence[BankDeal]) -> dict[str, Any]:
    numbers = [deal.number for deal in deals if deal.number is not None]
    gaps = [later - earlier for earlier, later in pairwise(numbers)]
    return {"firstNumber": numbers[0], "gaps": _pack_integers(gaps)}


def _card_columns(deals: Sequence[BankDeal]) -> dict[str, Any]:
    return {
        "numbers": [_safe_number(deal.number) for deal in deals],
        "cards": [_letters(deal.cards) for deal in deals],
    }


def _facts(deals: Sequence[BankDeal]) -> dict[str, Any]:
    """Return a column for each fact that some deal has. A site's days need not all be alike."""
    scores = [deal.best_score if deal.score is None else deal.score for deal in deals]
    columns: dict[str, Any] = {"scores": _pack_integers([score or 0 for score in scores])}
    if any(deal.best_score is None for deal in deals):
        columns["proven"] = _pack_integers([int(deal.best_score is not None) for deal in deals])
    if any(deal.id is not None for deal in deals):
        columns["ids"] = [deal.id for deal in deals]
    if any(deal.grade for deal in deals):
        rows = [_grade_as_integers(deal.grade) for deal in deals]
        columns["grades"] = [_pack_integers(column) for column in zip(*rows, strict=True)]
    if any(deal.has_points for deal in deals):
        columns["bestPoints"] = [deal.best_points for deal in deals]
    if any(deal.found_points is not None for deal in deals):
        columns["foundPoints"] = [deal.found_points for deal in deals]
    return columns


def _grade_as_integers(grade: Grade | None) -> tuple[int, int, int]:
    tiers = list(Difficulty)
    if grade is None:
        return len(tiers), 0, 0
    percent, tenths = round(grade.win_chance * 100), round(grade.mean_score * 10)
    return tiers.index(grade.difficulty), percent, tenths


def _line_columns(deals: Sequence[BankDeal]) -> dict[str, Any]:
    columns: dict[str, list[str | None]] = {
        "solutions": [deal.solution for deal in deals],
        "fairSolutions": [deal.fair_solution for deal in deals],
        "pointsSolutions": [deal.points_solution for deal in deals],
        "foundPointsSolutions": [deal.found_points_solution for deal in deals],
    }
    return {
        name: [line and _letters(line) for line in lines]
        for name, lines in columns.items()
        if any(line is not None for line in lines)
    }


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
