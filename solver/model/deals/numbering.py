"""Each shuffle has its range of deal numbers. This module does not import NumPy."""

from enum import StrEnum

from golfsolve.solver.model.deals.pysol import LAST_PYSOL_NUMBER
from golfsolve.solver.model.errors import whole_number

LAST_NUMBER = 2**32 - 1


class Shuffle(StrEnum):
    MULBERRY32 = "mulberry32"
    PYSOLFC = "pysolfc"


def first_number(shuffle: Shuffle) -> int:
    return 1 if shuffle is Shuffle.PYSOLFC else 0


def last_number(shuffle: Shuffle) -> int:
    return LAST_PYSOL_NUMBER if shuffle is Shuffle.PYSOLFC else LAST_NUMBER


def deal_number(value: object, shuffle: Shuffle) -> int:
    return whole_number(value, "a deal number", first_number(shuffle), last_number(shuffle))
