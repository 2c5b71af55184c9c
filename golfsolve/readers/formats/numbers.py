"""Lists of deal numbers, and how they differ from cards that are written as numbers."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from golfsolve.bank.checker import Referee
from golfsolve.readers.words.entries import DealNumber, Deck, Notice, refusal
from golfsolve.readers.words.shapes import Shape
from golfsolve.readers.words.spellings import NUMBERED_RANKS, is_number
from golfsolve.solver.model.cards import JOKER
from golfsolve.solver.model.deals.pysol import pysol_deal, pysol_game
from golfsolve.solver.model.deals.shuffles import Shuffle, deal_number, last_number
from golfsolve.solver.model.errors import InputError, quoted

NUMBER_NAMES = ("number", "deal number", "game number", "deal", "seed")
"""What a column or a JSON key of deal numbers may be called. The first leaves no doubt."""
HIGHEST_RANK_NUMBER = 14
"""Some games count the ace after the king."""
CARDS_AS_NUMBERS = (
    "these seem to be cards as numbers, whose order differs from game to game: "
    "write them like AS, TD or 10d, or as ranks from 1 to 13"
)


def is_rising(words: Sequence[str]) -> bool:
    return all(map(is_number, words)) and all(int(a) < int(b) for a, b in pairwise(words))


def are_numbered_ranks(words: Sequence[str], shape: Shape) -> bool:
    """Whether the words are exactly the deck's ranks, with 1 for an ace and 13 for a king."""
    if len(words) != shape.deck_size or not NUMBERED_RANKS.keys() >= set(words):
        return False
    ranks = Counter(card[0] for card in shape.rules.deck if card != JOKER)
    return Counter(NUMBERED_RANKS[word] for word in words) == ranks


def are_deal_numbers(where: str, words: Sequence[str], shape: Shape) -> bool:
    """Whether a list that starts with these numbers names deals. If not, it gives ranks.

    A list that numbers every card of the deck is refused.
    """
    numbers = [int(word) for word in words[: shape.deck_size + 1] if is_number(word)]
    if is_rising(words) or not numbers:
        return True
    if are_numbered_ranks(words[: shape.deck_size], shape):
        return False
    if any(set(numbers).issuperset(range(first, first + shape.deck_size)) for first in (0, 1)):
        raise refusal(where, CARDS_AS_NUMBERS)
    # No one lists the same few deals over and over: these are ranks, with a fault to be named.
    return len(numbers) < 2 * HIGHEST_RANK_NUMBER or max(numbers) > HIGHEST_RANK_NUMBER


class Dealer:
    """Deals the numbers of a file."""

    def __init__(self, shape: Shape, shuffle: Shuffle, notice: Notice) -> None:
        self._rules, self._shuffle, self._notice = shape.rules, shuffle, notice
        self._referee = Referee(shape.rules.to_json())
        self._previous = -1

    def deck(self, entry: DealNumber) -> Deck:
        number = self._number(entry)
        if entry.is_guess or number <= self._previous:
            self._notice(entry.where, f"the numbers are read as deal numbers of {self._shuffle}")
        self._previous = number
        if self._shuffle is Shuffle.PYSOLFC:
            cards = pysol_deal(pysol_game(self._rules), number)
            return Deck(entry.where, cards.split(), entry.id or pysol_id(number))
        return Deck(entry.where, self._referee.deal(number).split(), entry.id, number)

    def _number(self, entry: DealNumber) -> int:
        if not is_number(entry.word):
            raise refusal(entry.where, f"{quoted(entry.word)} is not a deal number")
        number = int(entry.word)
        try:
            return deal_number(number, self._shuffle)
        except InputError as error:
            is_pysols = last_number(self._shuffle) < number <= last_number(Shuffle.PYSOLFC)
            advice = "; PySolFC's need `shuffle` pysolfc" if is_pysols else ""
            raise refusal(entry.where, f"{error}{advice}") from None


def pysol_id(number: int) -> str:
    """A deal's number is always one of our own shuffle, so PySolFC's goes into the id."""
    return f"pysolfc-{number}"
