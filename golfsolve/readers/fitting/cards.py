"""A game's words become tokens, and then cards of the rules' deck."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from golfsolve.readers.entries import Deck, Notice, Pile, counted, refusal
from golfsolve.readers.rule_facts import RuleFacts
from golfsolve.readers.words.numbers import CARDS_AS_NUMBERS, are_numbered_ranks, is_number
from golfsolve.readers.words.spellings import (
    GONE,
    GONE_WORDS,
    HOW_TO_WRITE_CARDS,
    HOW_TO_WRITE_UNSEEN,
    NO_SUIT,
    NUMBERED_RANKS,
    may_mean_unseen,
)
from golfsolve.solver.model.cards import CARDS, DECK, JOKER, RANKS, UNSEEN
from golfsolve.solver.model.errors import quoted

MOST_CARDS_NAMED = 8
ANY_CARD = ""
"""This token stands for a card that is out of play, and that the file does not list."""

_RANK_TOKENS = frozenset(RANKS)
_TOKENS = frozenset({*CARDS, *RANKS, UNSEEN, GONE})
_SUITED = frozenset({*DECK, *(rank + NO_SUIT for rank in RANKS)})


class MadeUpCard(str):
    """The file gave only this card's rank, so its suit was made up. It equals the plain card."""

    __slots__ = ()


def as_typed(card: str) -> str:
    """Return a card of a position that was read, without its suit if that was made up."""
    return card[0] if isinstance(card, MadeUpCard) else card


def is_whole_deck(cards: Sequence[str | None], facts: RuleFacts) -> bool:
    if len(facts.copies) == facts.deck_size:
        return len(cards) == facts.deck_size and facts.copies.keys() == set(cards)
    return Counter(cards) == facts.copies


def tokens_of_deck(deck: Deck, facts: RuleFacts, notice: Notice) -> list[str]:
    """Return a token for each word, or refuse words that cannot be the rules' deck."""
    tokens = _tokens(deck.words, facts)
    _check_zeros([(word, deck) for word in deck.words], tokens, facts)
    ranks = sum(token in _RANK_TOKENS for token in tokens)
    if 2 * ranks < len(tokens) - tokens.count(UNSEEN):
        # Among cards with suits, a rank alone is a typo.
        tokens = [None if token in _RANK_TOKENS else token for token in tokens]
    tokens = _with_suits_mended(tokens, facts, deck.where, notice)
    if fault := _fault_in_deck(deck.words, tokens, facts):
        raise refusal(deck.where, fault)
    return [token for token in tokens if token]


def tokens_of_piles(piles: Sequence[Pile], facts: RuleFacts, notice: Notice) -> list[list[str]]:
    """Return each pile's tokens, or refuse a word that is no card or a card too many."""
    words = [(word, pile) for pile in piles for word in pile.words]
    found = _tokens([word for word, _ in words], facts)
    _check_zeros(words, found, facts)
    if None in found:
        word, pile = words[found.index(None)]
        raise refusal(pile.where, _not_a_card(word))
    found = _with_suits_mended(found, facts, piles[0].where if piles else "", notice)
    tokens = [token for token in found if token]
    # A joker may be a wild that was used, and so no card of the deck. `check_position` counts them.
    from_deck = [None if token == JOKER and facts.rules.wilds else token for token in tokens]
    if surplus := _surplus(from_deck, facts):
        places, fault = surplus
        earlier, where = (words[place][1].where for place in (places[0], places[-1]))
        fault += "" if earlier == where else f" (also on {earlier})"
        # Only with a whole deck in sight is a card that is not there missing.
        is_whole = len(tokens) - tokens.count(GONE) >= facts.deck_size
        raise refusal(where, fault + and_missing(tokens, facts) if is_whole else fault)
    rest = iter(tokens)
    return [[next(rest) for _ in pile.words] for pile in piles]


def with_suits(
    tokens: Sequence[str], fixed: Mapping[int, str], facts: RuleFacts, where: str, notice: Notice
) -> list[str]:
    """Replace each bare rank, and each unlisted card, with the deck's next free card that fits.

    `fixed` has the cards that the rules put at places of `tokens`.
    """
    if not _RANK_TOKENS.isdisjoint(tokens):
        notice(where, "the cards have no suits of their own, so they are given suits in order")
    cards = list(tokens)
    free = list(facts.deck)
    for card in cards:
        if card in free:
            free.remove(card)
    for place, card in fixed.items():
        if card in free and _may_be(cards[place], card):
            cards[place] = MadeUpCard(card) if cards[place] else card
            free.remove(card)
    # A fixed card that is not at its place has been played, so it is the last to be given out.
    for card in facts.fixed.values():
        if card in free:
            free.remove(card)
            free.append(card)
    for wanted in (_RANK_TOKENS, {ANY_CARD}):
        for place in [place for place, token in enumerate(cards) if token in wanted]:
            card = next((card for card in free if _may_be(cards[place], card)), "")
            if not card:
                raise refusal(where, f"a card of rank {cards[place]} is fixed at another place")
            cards[place] = MadeUpCard(card) if cards[place] else card
            free.remove(card)
    return cards


def and_missing(tokens: Sequence[str | None], facts: RuleFacts) -> str:
    """Name the deck's cards that these lack, as the end of a refusal, if they are few."""
    present: Counter[str | None] = Counter(tokens)
    copies: Counter[str | None] = Counter(facts.deck)
    if 2 * sum(present[rank] for rank in RANKS) > len(tokens):
        present, copies = (_ranks(each.elements()) for each in (present, copies))
    absent = [card for card in (copies - present).elements() if card]
    if UNSEEN in present or not 0 < len(absent) <= MOST_CARDS_NAMED:
        return ""
    return f", and {' '.join(absent)} {'is' if len(absent) == 1 else 'are'} missing"


def _may_be(token: str, card: str) -> bool:
    return token in (ANY_CARD, _rank(card))


def _rank(token: str | None) -> str | None:
    return token[0] if token in _SUITED else token


def _tokens(words: Sequence[str], facts: RuleFacts) -> list[str | None]:
    """Read all of a game's words at once, as some spellings need. A non-card gives None."""
    if are_numbered_ranks(words, facts.deck):
        return [NUMBERED_RANKS[word] for word in words]
    tokens = [GONE if word in GONE_WORDS else facts.spellings.any.token_of(word) for word in words]
    suited = [token for token in tokens if token and token in _SUITED]
    has_one_suit = len({card[1] for card in suited}) == 1
    # A single suit is a dummy if the deck has too few cards of it.
    if has_one_suit and Counter(suited) - facts.copies:
        tokens = list(map(_rank, tokens))
    return [token if token in _TOKENS else None for token in tokens]


def _not_a_card(word: str) -> str:
    fault = f"{quoted(word)} is not a card"
    return f"{fault}: {HOW_TO_WRITE_UNSEEN}" if may_mean_unseen(word) else fault


def _check_zeros(
    words: Sequence[tuple[str, Pile]], tokens: Sequence[str | None], facts: RuleFacts
) -> None:
    """Refuse a lone 0, unless it is the game's one way to write a ten without a suit."""
    tens = [entry for entry, token in zip(words, tokens, strict=True) if token == "T"]
    zeros = [pile for word, pile in tens if word == "0"]
    if not zeros or all(is_number(word) for word, _ in words):
        return
    other_ranks = sum(token in _RANK_TOKENS for token in tokens) - len(tens)
    is_among_suits = sum(token in _SUITED for token in tokens) > other_ranks
    if is_among_suits or len(zeros) < len(tens) or len(tens) > _ranks(facts.deck)["T"]:
        raise refusal(zeros[0].where, f"0 is also a ten: write 10, or {HOW_TO_WRITE_UNSEEN}")


def _with_suits_mended(
    tokens: list[str | None], facts: RuleFacts, where: str, notice: Notice
) -> list[str | None]:
    """If a whole deck has the right ranks, change each doubled card to a missing one of its rank.

    No rule depends on a suit, so the deal plays the same whichever copy was the typo.
    """
    if len(tokens) != facts.deck_size or not facts.copies.keys() >= set(tokens):
        return tokens
    present = Counter(token for token in tokens if token)
    doubled, missing = sorted((present - facts.copies).elements()), facts.copies - present
    if not doubled or _ranks(tokens) != _ranks(facts.deck):
        return tokens
    # Sorting pairs each doubled card with a missing card of its rank.
    pairs = list(zip(doubled, sorted(missing.elements()), strict=True))
    mended = tokens.copy()
    for card, other in pairs:
        mended[mended.index(card)] = other
    card, other = pairs[0]
    fault = f"{_too_often(card, present[card], facts.copies[card])}, and {other} is missing"
    more = ", and the other doubled cards are changed likewise" * (len(pairs) > 1)
    notice(where, f"{fault}. Suits never matter, so the first {card} is read as {other}{more}")
    return mended


def _ranks(cards: Iterable[str | None]) -> Counter[str | None]:
    return Counter(map(_rank, cards))


def _surplus(tokens: Sequence[str | None], facts: RuleFacts) -> tuple[list[int], str] | None:
    """Find a card or a rank that comes too often, and return its places and a message."""
    for card, times in Counter(filter(None, tokens)).items():
        if times > facts.copies[card] and card in CARDS:
            places = [place for place, token in enumerate(tokens) if token == card]
            return places, _too_often(card, times, facts.copies[card])
    if _RANK_TOKENS.isdisjoint(tokens):
        return None
    ranks, held = list(map(_rank, tokens)), _ranks(facts.deck)
    for rank in RANKS:
        if ranks.count(rank) > held[rank]:
            places = [place for place, token in enumerate(ranks) if token == rank]
            return places, _too_often(f"the rank {rank}", len(places), held[rank])
    return None


def _too_often(what: str, times: int, held: int) -> str:
    if not held:
        return f"{what} is not in the rules' deck"
    fault = f"{what} appears {'twice' if times == 2 else f'{times} times'}"
    return fault if held == 1 else f"{fault}, not {held}"


def _fault_in_deck(
    words: Sequence[str], tokens: Sequence[str | None], facts: RuleFacts
) -> str | None:
    non_cards = [word for word, token in zip(words, tokens, strict=True) if token in (None, GONE)]
    size = f"the deck has {counted(len(words) - len(non_cards), 'card')}, not {facts.deck_size}"
    missing = and_missing(tokens, facts)
    if not non_cards:
        if surplus := _surplus(tokens, facts):
            return surplus[1] + missing
        return None if len(words) == facts.deck_size else size + missing
    if non_cards[0] in GONE_WORDS:
        return f"a deck has no gaps ({GONE}): write a game in progress as a board"
    if all(map(is_number, words)):
        return CARDS_AS_NUMBERS
    not_a_card = _not_a_card(non_cards[0])
    if may_mean_unseen(non_cards[0]):
        return not_a_card
    if len(non_cards) == len(words):
        return f"{not_a_card} ({HOW_TO_WRITE_CARDS})"
    is_at_an_end = non_cards[0] in (words[0], words[-1])
    may_be_id = is_at_an_end and not facts.spellings.usual.resembles_card(non_cards[0])
    if may_be_id and len(words) <= facts.deck_size:
        return f"{size}{missing} ({not_a_card})"
    return not_a_card + missing
