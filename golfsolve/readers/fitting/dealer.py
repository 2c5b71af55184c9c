"""A deal number in a file becomes a deck here."""

from functools import cached_property

from golfsolve.bank.checker import Referee
from golfsolve.bank.replay import referee_for
from golfsolve.readers.entries import DealNumber, Deck, refusal
from golfsolve.readers.words.numbers import is_number, pysol_id
from golfsolve.solver.model.deals.numbering import Shuffle, deal_number, last_number
from golfsolve.solver.model.deals.pysol import pysol_deal, pysol_game
from golfsolve.solver.model.errors import InputError, quoted
from golfsolve.solver.model.rules.rule_set import Rules


class Dealer:
    def __init__(self, rules: Rules, shuffle: Shuffle) -> None:
        self._rules, self._shuffle = rules, shuffle

    @cached_property
    def _referee(self) -> Referee:
        """A referee takes far longer to make than a deck to read, and most files need none."""
        return referee_for(self._rules)

    def deck(self, entry: DealNumber) -> Deck:
        number = self._number(entry)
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
