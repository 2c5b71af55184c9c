"""What is left of a game is a fresh deal of a smaller layout, so the same kernels serve both."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from golfsolve.solver.model.cards import DECK
from golfsolve.solver.model.deals import Position
from golfsolve.solver.model.decks import Decks, to_decks
from golfsolve.solver.model.layout import lay_out
from golfsolve.solver.model.positions import cards_of
from golfsolve.solver.model.rules import DEALT, EMPTY, Rules


@dataclass(frozen=True)
class Remainder:
    rules: Rules
    decks: Decks
    """One row. The cards that are gone come last, out of play."""
    words: tuple[str, ...]
    """For each place of that row, its move as a solution of the whole game names it."""

    def spell(self, line: Sequence[int]) -> str:
        return " ".join(self.words[place] for place in line)


def remainder_of(rules: Rules, position: Position) -> Remainder:
    """The tableau must have a card left."""
    slots = lay_out(
        (slot.x, slot.y, slot.face_down)
        for slot, card in zip(rules.slots, position.tableau, strict=True)
        if card
    )
    waste = DEALT if position.waste else EMPTY
    cards = cards_of(position)
    cards += [card for card in DECK if card not in cards]
    smaller = replace(rules, slots=slots, waste=waste, stock=len(position.stock))
    return Remainder(smaller, to_decks([" ".join(cards)]), tuple(cards))
