"""From a game's words to the cards of the rules' deck."""

from collections import Counter
from collections.abc import Mapping, Sequence

from golfsolve.readers.formats.numbers import CARDS_AS_NUMBERS, are_numbered_ranks
from golfsolve.readers.words.entries import Deck, Notice, Pile, refusal
from golfsolve.readers.words.shapes import Shape
from golfsolve.readers.words.spellings import (
    GONE,
    GONE_MARKS,
    HOW_TO_WRITE_CARDS,
    NO_SUIT,
    NUMBERED_RANKS,
    counted,
    is_number,
)
from golfsolve.solver.model.cards import CARDS, DECK, RANKS, UNSEEN
from golfsolve.solver.model.errors import quoted

MOST_CARDS_NAMED = 8
ANY_CARD = ""
"""The mark of a card that is out of play, and that the file does not list."""

_RANK_MARKS = frozenset(RANKS)
_MARKS = frozenset({*CARDS, *RANKS, UNSEEN, GONE})
_SUITED = frozenset({*DECK, *(rank + NO_SUIT for rank in RANKS)})


def is_whole_deck(cards: Sequence[str | None], shape: Shape) -> bool:
    if len(shape.copies) == shape.deck_size:
        return len(cards) == shape.deck_size and shape.copies.keys() == set(cards)
    return Counter(cards) == shape.copies


def marks_of_deck(deck: Deck, shape: Shape) -> list[str]:
    """A mark for each of the deck's cards."""
    marks = _marks(deck.words, shape)
    if 2 * sum(mark in _RANK_MARKS for mark in marks) < sum(mark != UNSEEN for mark in marks):
        # Among cards with suits, a rank alone is a typo.
        marks = [None if mark in _RANK_MARKS else mark for mark in marks]
    if fault := _fault_in_deck(deck.words, marks, shape):
        raise refusal(deck.where, fault)
    return [mark for mark in marks if mark]


def marks_of_piles(piles: Sequence[Pile], shape: Shape) -> list[list[str]]:
    """The marks of each of a game's piles."""
    words = [(word, pile) for pile in piles for word in pile.words]
    marks = []
    for (word, pile), mark in zip(words, _marks([word for word, _ in words], shape), strict=True):
        if mark is None:
            raise refusal(pile.where, f"{quoted(word)} is not a card")
        marks.append(mark)
    if surplus := _surplus(marks, shape):
        places, fault = surplus
        earlier, where = (words[place][1].where for place in (places[0], places[-1]))
        fault += "" if earlier == where else f" (also on {earlier})"
        # Only with a whole deck in sight is a card that is not there missing.
        is_whole = len(marks) - marks.count(GONE) >= shape.deck_size
        raise refusal(where, fault + and_missing(marks, shape) if is_whole else fault)
    rest = iter(marks)
    return [[next(rest) for _ in pile.words] for pile in piles]


def with_suits(
    marks: Sequence[str], fixed: Mapping[int, str], shape: Shape, where: str, notice: Notice
) -> list[str]:
    """Each rank, and each card not listed, becomes the deck's next such card that is still free.

    `fixed` has the cards that the rules put at places of `marks`.
    """
    if not _RANK_MARKS.isdisjoint(marks):
        notice(where, "the cards have no suits of their own, so they are given suits in order")
    cards = list(marks)
    free = list(shape.rules.deck)
    for card in cards:
        if card in free:
            free.remove(card)
    for place, card in fixed.items():
        if card in free and _may_be(cards[place], card):
            cards[place] = card
            free.remove(card)
    # A fixed card that is not at its place has been played, so it is the last to be given out.
    for card in shape.fixed.values():
        if card in free:
            free.remove(card)
            free.append(card)
    for wanted in (_RANK_MARKS, {ANY_CARD}):
        for place in [place for place, mark in enumerate(cards) if mark in wanted]:
            card = next((card for card in free if _may_be(cards[place], card)), "")
            if not card:
                raise refusal(where, f"a card of rank {cards[place]} is fixed at another place")
            cards[place] = card
            free.remove(card)
    return cards


def and_missing(marks: Sequence[str | None], shape: Shape) -> str:
    """The deck's cards that are not among these, to end a message with, if they are few."""
    present: Counter[str | None] = Counter(marks)
    copies: Counter[str | None] = Counter(shape.rules.deck)
    if 2 * sum(present[rank] for rank in RANKS) > len(marks):
        present, copies = (Counter(map(_rank, each.elements())) for each in (present, copies))
    absent = [card for card in (copies - present).elements() if card]
    if UNSEEN in present or not 0 < len(absent) <= MOST_CARDS_NAMED:
        return ""
    return f", and {' '.join(absent)} {'is' if len(absent) == 1 else 'are'} missing"


def _may_be(mark: str, card: str) -> bool:
    return mark in (ANY_CARD, _rank(card))


def _rank(mark: str | None) -> str | None:
    return mark[0] if mark in _SUITED else mark


def _marks(words: Sequence[str], shape: Shape) -> list[str | None]:
    """None for a word that is no card. Some spellings show only in all of a game's words."""
    if are_numbered_ranks(words, shape):
        return [NUMBERED_RANKS[word] for word in words]
    marks = [GONE if word in GONE_MARKS else shape.spellings.any.mark_of(word) for word in words]
    suited = [mark for mark in marks if mark and mark in _SUITED]
    has_one_suit = len({card[1] for card in suited}) == 1
    if (
        has_one_suit and Counter(suited) - shape.copies
    ):  # The deck has not so many of it: it is a dummy.
        marks = list(map(_rank, marks))
    return [mark if mark in _MARKS else None for mark in marks]


def _surplus(marks: Sequence[str | None], shape: Shape) -> tuple[list[int], str] | None:
    """The places of a card or a rank that comes more often than the deck has it, and the fault."""
    for card, times in Counter(filter(None, marks)).items():
        if times > shape.copies[card] and card in CARDS:
            places = [place for place, mark in enumerate(marks) if mark == card]
            return places, _too_often(card, times, shape.copies[card])
    if _RANK_MARKS.isdisjoint(marks):
        return None
    ranks, held = list(map(_rank, marks)), Counter(map(_rank, shape.rules.deck))
    for rank in RANKS:
        if ranks.count(rank) > held[rank]:
            places = [place for place, mark in enumerate(ranks) if mark == rank]
            return places, _too_often(f"the rank {rank}", len(places), held[rank])
    return None


def _too_often(what: str, times: int, held: int) -> str:
    if not held:
        return f"{what} is not in the rules' deck"
    fault = f"{what} appears {'twice' if times == 2 else f'{times} times'}"
    return fault if held == 1 else f"{fault}, not {held}"


def _fault_in_deck(words: Sequence[str], marks: Sequence[str | None], shape: Shape) -> str | None:
    strangers = [word for word, mark in zip(words, marks, strict=True) if mark in (None, GONE)]
    size = f"the deck has {counted(len(words) - len(strangers), 'card')}, not {shape.deck_size}"
    missing = and_missing(marks, shape)
    if not strangers:
        if surplus := _surplus(marks, shape):
            return surplus[1] + missing
        return None if len(words) == shape.deck_size else size + missing
    if strangers[0] in GONE_MARKS:
        return f"a deck has no gaps ({GONE}): write a game in progress as a board"
    if all(map(is_number, words)):
        return CARDS_AS_NUMBERS
    not_a_card = f"{quoted(strangers[0])} is not a card"
    if len(strangers) == len(words):
        return f"{not_a_card} ({HOW_TO_WRITE_CARDS})"
    is_at_an_end = strangers[0] in (words[0], words[-1])
    may_be_id = is_at_an_end and not shape.spellings.usual.resembles_card(strangers[0])
    if may_be_id and len(words) <= shape.deck_size:
        return f"{size}{missing} ({not_a_card})"
    return not_a_card + missing
