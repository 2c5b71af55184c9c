"""A board's piles become a position. Whether play could have led there is checked later."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile
from typing import Any

from golfsolve.readers.entries import Board, CountedPile, Notice, Pile, counted, refusal
from golfsolve.readers.fitting.cards import as_typed, tokens_of_piles, with_suits
from golfsolve.readers.fitting.slots import slots_of_lines
from golfsolve.readers.rule_facts import RuleFacts
from golfsolve.readers.words.spellings import GONE
from golfsolve.solver.model.cards import RANKS, UNSEEN
from golfsolve.solver.model.deals.positions import missing_from_waste
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.rules.options import DEALT
from golfsolve.solver.model.rules.rule_set import Rules, cards_in_play, fixed_waste, stock_start

_PILE_NAMES = ("waste", "stock", "removed", "reserve")
_COUNTS_LIKE_RANKS = range(2, 11)


@dataclass
class _Piles:
    tableau: list[str]
    waste: list[str]
    stock: list[str]
    removed: list[str]
    reserve: list[str]


def lay_out(board: Board, facts: RuleFacts, notice: Notice, is_in_progress: bool) -> Position:
    slots = slots_of_lines(board, facts, notice, may_omit_lines=is_in_progress)
    written = [_in_full(name, pile, board.is_stock_last) for name, pile in board.piles.items()]
    tokens = tokens_of_piles([*board.lines, *written], facts, notice)
    tableau = [GONE] * facts.size
    for line, line_slots in zip(tokens, slots, strict=False):
        for token, slot in zip(line, line_slots, strict=False):
            tableau[slot] = token
    piles = {
        name: _cards_left(board.piles[name].where, name, pile, facts)
        for name, pile in zip(board.piles, tokens[len(slots) :], strict=True)
    }
    game = _Piles(tableau, *(piles.get(name, []) for name in _PILE_NAMES))
    if "stock" not in piles and facts.has_stock:
        game.stock = _stock_not_given(board, game, facts)
    if "waste" not in piles:
        game.waste = _waste_not_given(board, game, facts.rules)
    game = _with_suits(game, facts, board.where, notice)
    counts: dict[str, Any] = board.counts
    return Position(
        tableau=tuple(None if card == GONE else card for card in game.tableau),
        waste=game.waste[-1] if game.waste else None,
        stock=tuple(game.stock),
        buried=tuple(game.waste[:-1]),
        removed=tuple(card for card in game.removed if card != UNSEEN),
        reserve=tuple(game.reserve),
        **counts,
    )


def _in_full(name: str, pile: Pile, is_stock_last: bool) -> Pile:
    """Expand `4S +23`, a card on 23 unseen ones, and put a stock's next draw first."""
    found = re.fullmatch(r"(.*)\+ ?([0-9]{1,3})", " ".join(pile.words))
    words, unseen = (found[1].split(), [UNSEEN] * int(found[2])) if found else (pile.words, [])
    if name == "reserve":
        return Pile(pile.where, [*words, *unseen])
    if name != "stock":
        return Pile(pile.where, [*unseen, *words])
    return Pile(pile.where, [*(reversed(words) if is_stock_last else words), *unseen])


def _cards_left(where: str, name: str, tokens: Sequence[str], facts: RuleFacts) -> list[str]:
    """Return a pile's cards, without any `--` that lead them."""
    cards = list(dropwhile(GONE.__eq__, tokens))
    if GONE in cards:
        raise refusal(where, f"the {name} has a gap after a card")
    if name == "stock" and len(cards) > (most := facts.rules.stock + facts.reserve):
        has = counted(len(cards), "card")
        raise refusal(where, f"the stock has {has}: the rules deal it {most}")
    return cards


def _stock_not_given(board: Board, game: _Piles, facts: RuleFacts) -> list[str]:
    has_begun = GONE in game.tableau or len(game.waste) > stock_start(facts.rules) - facts.size
    if has_begun or board.doubt:
        fault = "the board has no stock: list its cards (Talon: 2H AH), or count them (Stock: 12)"
        raise refusal(board.where, f"{fault}; {board.doubt}" if board.doubt else fault)
    return [UNSEEN] * facts.rules.stock


def _waste_not_given(board: Board, game: _Piles, rules: Rules) -> list[str]:
    if rules.waste == DEALT or len(game.stock) < rules.stock:
        raise refusal(
            board.where, 'the board has no waste: give its top card (Waste: 7C, or "waste" in JSON)'
        )
    fixed = fixed_waste(rules)
    return [fixed] if fixed and GONE not in game.tableau else []


def _with_suits(game: _Piles, facts: RuleFacts, where: str, notice: Notice) -> _Piles:
    piles = (game.tableau, game.waste, game.stock, game.removed, game.reserve)
    tokens = [token for pile in piles for token in pile]
    if set(tokens).isdisjoint(RANKS):
        return game
    # `now` maps a place in the deal to its index among the tokens, wherever that is certain.
    now = {place: place for place in range(facts.size)}
    dealt, stock_end = cards_in_play(facts.rules), sum(map(len, piles[:3]))
    if game.waste and stock_end - game.tableau.count(GONE) == dealt:
        now[facts.size] = facts.size
    now |= {dealt - back: stock_end - back for back in range(1, len(game.stock) + 1)}
    fixed = {now[place]: card for place, card in facts.fixed.items() if place in now}
    cards = iter(with_suits(tokens, fixed, facts, where, notice))
    return _Piles(*([next(cards) for _ in pile] for pile in piles))


def assumptions(board: Board, position: Position, rules: Rules) -> list[str]:
    """List what the position takes for granted, where the file might mean something else."""
    stock, made = board.piles.get("stock"), []
    if stock is None and rules.stock:
        made.append("with no stock given, this is read as a new deal, whose whole stock is unseen")
    has_no_suits = any(word.upper() in RANKS for line in board.lines for word in line.words)
    if has_no_suits and isinstance(stock, CountedPile) and len(stock.words) in _COUNTS_LIKE_RANKS:
        made.append("the stock's number is read as a count: give a last card its suit, as in 7S")
    drawn = rules.stock - len(position.stock)
    if position.waste and (missing := missing_from_waste(rules, position)):
        given = "only these cards" if position.buried else "this one card"
        example = f"Waste: {as_typed(position.waste)} +{len(position.buried) + missing}"
        made.append(f"the waste is read as {given}: count any beneath its top, as in {example}")
    has_played = None in position.tableau
    if rules.passes > 1 and (drawn or has_played) and position.redeals is None:
        made.append(f"with no Redeals: line, all {rules.passes - 1} redeals are taken to be left")
    if rules.points and has_played and "streak" not in board.counts:
        made.append("with no Streak: line, the next card played is taken to start a run")
    if rules.wilds and (drawn or has_played) and position.wilds is None:
        made.append(f"with no Wilds: line, the player is taken to hold all {rules.wilds}")
    if rules.goal and has_played and position.goal_left is None:
        made.append(f"with no Goal left: line, all {rules.goal.count} are taken to be still needed")
    return made


def first_cards(rules: Rules, position: Position) -> str:
    """Describe what a player sees first, so that a user can check it against their screen."""
    tableau = position.tableau
    uncovered = [
        as_typed(card)
        for slot, card in sorted(zip(rules.slots, tableau, strict=True), key=lambda each: each[0].x)
        if card and not any(tableau[cover] for cover in slot.covered_by)
    ]
    facts = [f"the uncovered cards are {' '.join(uncovered) or 'none'}"]
    for name, card in (("waste", position.waste), ("first draw", next(iter(position.stock), None))):
        if card and card != UNSEEN:
            facts.append(f"the {name} is {as_typed(card)}")
    return ", ".join(facts)
