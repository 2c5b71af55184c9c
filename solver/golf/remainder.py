"""What is left of a game is a fresh deal of a smaller layout, so the same kernels serve both."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from golfsolve.solver.golf.game import KNOWN_KEYS, peak_slots
from golfsolve.solver.golf.moves import Board, board_of, mask_of
from golfsolve.solver.golf.words import WILD_CODE, play_word
from golfsolve.solver.model.cards import JOKER, UNSEEN
from golfsolve.solver.model.deals.decks import Decks, to_decks
from golfsolve.solver.model.deals.positions import goal_left, wilds_left, with_defaults
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.moves import WILD
from golfsolve.solver.model.rules.known_keys import require_known_keys
from golfsolve.solver.model.rules.layout import Slot
from golfsolve.solver.model.rules.options import DEALT, EMPTY
from golfsolve.solver.model.rules.rule_set import Rules, repeated_cards


@dataclass(frozen=True)
class Remainder:
    rules: Rules
    """Their points table, if they have one, leaves out the peaks that are gone."""
    decks: Decks
    """This has one row, in which the cards that are gone come last, out of play."""
    words: tuple[str, ...]
    """Each place in play has the word for its move in a solution of the whole game."""

    def spell(self, line: Sequence[int]) -> str:
        return " ".join(WILD if code == WILD_CODE else self.words[code] for code in line)


def remainder_of(rules: Rules, position: Position) -> Remainder:
    """The tableau must have a card left, and no card in play may be unseen."""
    tableau = {slot: card for slot, card in enumerate(position.tableau) if card}
    piles = [*filter(None, [position.waste]), *position.stock, *position.reserve]
    rest, repeated = rules_left(rules, position), repeated_cards(rules)
    to_play = {slot: card for slot, card in tableau.items() if not rules.slots[slot].plus}
    gone = (Counter(rest.deck) - Counter([*to_play.values(), *piles])).elements()
    # A plus slot's card is never played and may be unseen, so any spare card stands in for it.
    dealt = [to_play.get(slot) or next(gone) for slot in tableau]
    words = (*(play_word(card, slot, repeated) for slot, card in tableau.items()), *piles)
    return Remainder(rest, to_decks([" ".join([*dealt, *piles, *gone])]), words)


def rules_left(rules: Rules, position: Position) -> Rules:
    require_known_keys(rules, "the search of a position", *KNOWN_KEYS)
    left = [index for index, card in enumerate(position.tableau) if card]
    slots = []
    for slot in (rules.slots[index] for index in left):
        covers = tuple(left.index(cover) for cover in slot.covered_by if cover in left)
        locks = tuple(left.index(lock) for lock in slot.locked_by if lock in left)
        face_down = slot.face_down and bool(covers)
        slots.append(Slot(slot.x, slot.y, covers, face_down, slot.goal, slot.plus, locks))
    points = rules.points
    if points:
        peaks_gone = len(peak_slots(rules).difference(left))
        points = replace(points, peaks=points.peaks[peaks_gone:])
    return replace(
        rules,
        slots=tuple(slots),
        waste=DEALT if position.waste else EMPTY,
        stock=len(position.stock),
        order=(),
        fixed=(),
        points=points,
        # A joker on the waste may be a wild, which is no part of the deck.
        deck=rules.deck + (JOKER,) * (rules.wilds > 0 and position.waste == JOKER),
        wilds=wilds_left(rules, position),
        goal=rules.goal and replace(rules.goal, count=goal_left(rules, position)),
    )


def cards_in_remainder(rules: Rules, position: Position) -> list[str]:
    """List the cards by their places in a deal of `rules_left`. They may be unseen."""
    reserve = with_defaults(rules, position).reserve
    return [*filter(None, [*position.tableau, position.waste, *position.stock, *reserve])]


def board_as_seen(rules: Rules, position: Position) -> Board:
    """Return the board of `rules_left`, with only the unseen cards face down."""
    cards = filter(None, position.tableau)
    unseen = mask_of(slot for slot, card in enumerate(cards) if card == UNSEEN)
    return board_of(rules_left(rules, position))._replace(face_down=unseen)
