"""One of our own banks can be read as a file of deals, and is checked on the way."""

import io
from collections.abc import Iterable, Iterator

from golfsolve.bank.bank_file import BankStream
from golfsolve.bank.checker import Referee
from golfsolve.readers.entries import Deck, refusal
from golfsolve.readers.rule_facts import RuleFacts
from golfsolve.readers.words.numbers import pysol_id
from golfsolve.readers.words.streams import Utf8File
from golfsolve.solver.model.deals.numbering import Shuffle


def read_bank_decks(chunks: Iterable[str], name: str, facts: RuleFacts) -> Iterator[Deck]:
    bank = BankStream(io.BufferedReader(Utf8File(chunks)), name)
    theirs = RuleFacts(bank.header.rules)
    if theirs.covers != facts.covers:
        raise refusal("line 1", f"the bank is of another layout: {theirs}, but {facts}")
    from_pysol = bank.header.recipe.source.kind == Shuffle.PYSOLFC
    # The checker has matched each number to its cards, but under the bank's own way of dealing.
    dealt_alike = _dealing(theirs) == _dealing(facts)
    referee = Referee(facts.rules.to_json())
    for line, deal in enumerate(bank, 2):
        deck = Deck(f"line {line}", deal.cards.split(), deal.id, is_ours=True)
        if (number := deal.number) is not None:
            if from_pysol:
                deck.id = pysol_id(number)
            elif dealt_alike or referee.deal(number) == deal.cards:
                deck.number = number
        yield deck


def _dealing(facts: RuleFacts) -> tuple[object, ...]:
    return facts.deck, facts.rules.order, facts.fixed
