"""The sizes of a board's lines show which slot or pile each word belongs to.

Lines are read only if their sizes have one meaning under the rules.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, chain

from golfsolve.readers.entries import Board, Deck, Notice, Pile, refusal, sizes_in_words
from golfsolve.readers.rule_facts import IN_SLOT_ORDER, RuleFacts
from golfsolve.readers.words.spellings import GONE_WORDS
from golfsolve.solver.model.errors import InputError
from golfsolve.solver.model.rules.rule_set import cards_in_play, stock_start

LONGEST_BUILT_IN_ROW = 17
HOW_TO_SETTLE = "label the waste and the stock (Waste:, Stock:), or put Slots: above slot order"


def with_labels(board: Board, facts: RuleFacts, notice: Notice) -> Board | Deck:
    """Decide whether unlabelled lines are a tableau, a deck, or a picture with its piles below."""
    sizes, words = board.sizes, _words(board.lines)
    if board.is_labelled or (sum(sizes) <= facts.size and _is_tableau(board, facts)):
        return board
    if len(words) == facts.deck_size and GONE_WORDS.isdisjoint(words):
        if not board.in_slot_order and (others := _meanings_beside_a_deck(sizes, facts)):
            raise _ambiguous(board, ["one deck in slot order", *others])
        notice(board.where, "the lines are read as one deck, in slot order")
        return Deck(board.where, words)
    if picture := _picture(board, facts):
        notice(board.where, "the cards below the tableau are read as the waste and the stock")
        return picture
    longest = max(LONGEST_BUILT_IN_ROW, *facts.heights, *facts.widths)
    has_no_tableau = max([*sizes, len(sizes)]) > longest
    return Deck(board.where, words) if has_no_tableau and not board.in_slot_order else board


def slots_of_lines(
    board: Board, facts: RuleFacts, notice: Notice, may_omit_lines: bool
) -> Sequence[Sequence[int]]:
    """List the slots that each of the tableau's lines fills, in the order of its words."""
    sizes = board.sizes
    in_columns = bool(facts.columns) and not board.in_slot_order
    if in_columns and len(sizes) == len(facts.columns):
        for number, (line, height) in enumerate(zip(board.lines, facts.heights, strict=True), 1):
            if (size := len(line.words)) > height:
                fault = f"column {number} has {size} cards, but {facts}"
                raise refusal(line.where, fault + facts.suggestion(sizes))
        return facts.columns
    if not in_columns and (slots := _only_meaning(board, sizes, facts)):
        return [slots[end - size : end] for size, end in zip(sizes, accumulate(sizes), strict=True)]
    unit = "column" if in_columns else "line"
    fault = f"the board has {sizes_in_words(sizes, unit)}, but {facts}"
    some = _some_columns(sizes, facts) if in_columns else _first_rows(sizes, facts)
    if some and may_omit_lines:
        if board.doubt:
            raise refusal(board.where, f"{fault}; {board.doubt}")
        notice(board.where, f"the {unit}s left out are read as empty")
        return some
    cause = board.doubt or (f"a {unit} is missing" if some else None)
    raise refusal(board.where, fault + (facts.suggestion(sizes) or (f"; {cause}" if cause else "")))


def _is_tableau(board: Board, facts: RuleFacts) -> bool:
    if facts.columns and not board.in_slot_order:
        return len(board.lines) == len(facts.columns)
    return bool(facts.meanings(board.sizes))


def _only_meaning(board: Board, sizes: Sequence[int], facts: RuleFacts) -> list[int] | None:
    meanings = facts.meanings(sizes)
    if board.in_slot_order:
        return meanings.get(IN_SLOT_ORDER)
    if len(meanings) > 1:
        raise _ambiguous(board, meanings)
    return next(iter(meanings.values()), None)


def _ambiguous(board: Board, meanings: Iterable[str]) -> InputError:
    lines = sizes_in_words(board.sizes, "line")
    return refusal(board.where, f"the {lines} may be {', or '.join(meanings)}: {HOW_TO_SETTLE}")


def _meanings_beside_a_deck(sizes: Sequence[int], facts: RuleFacts) -> list[str]:
    meanings = []
    tableau = _lines_holding(facts.size, sizes)
    if tableau and (found := facts.meanings(sizes[:tableau])):
        meanings += [name for name in found if name != IN_SLOT_ORDER]
        has_waste = stock_start(facts.rules) > facts.size
        if has_waste and facts.rules.stock > 1 and sizes[tableau:] == [facts.rules.stock, 1]:
            meanings.append("a tableau, its stock and then its waste")
    piles = _lines_holding(facts.deck_size - facts.size, sizes[:2])
    if piles and facts.meanings(sizes[piles:]):
        meanings.append("a tableau below its waste or stock")
    return meanings


def _picture(board: Board, facts: RuleFacts) -> Board | None:
    """Try the lines as a whole tableau, then any first waste card, and then the stock."""
    sizes = board.sizes
    tableau = _lines_holding(facts.size, sizes)
    below, waste = board.lines[tableau:], stock_start(facts.rules) - facts.size
    is_all_there = sum(sizes) == cards_in_play(facts.rules)
    if waste and sizes[tableau:][:1] == [1]:
        has_piles = is_all_there or len(below) <= 2
    else:
        has_piles = is_all_there and (len(below) == 1 or not waste)
    if not (tableau and below and has_piles):
        return None
    slots = _only_meaning(board, sizes[:tableau], facts)
    if slots is None:
        return None
    words, rest = dict(zip(slots, _words(board.lines), strict=False)), _words(below)
    piles = {"waste": Pile(below[0].where, rest[:waste])} if waste else {}
    if rest[waste:]:
        piles["stock"] = Pile(below[-1].where, rest[waste:])
    in_order = Pile(board.where, [words[slot] for slot in range(facts.size)])
    return replace(board, lines=[in_order], piles=piles, in_slot_order=True)


def _some_columns(sizes: Sequence[int], facts: RuleFacts) -> list[Sequence[int]]:
    """Give each line the next column that is tall enough. The choice changes no verdict."""
    columns = iter(facts.columns)
    found = [next((column for column in columns if len(column) >= size), None) for size in sizes]
    return [] if None in found else [column for column in found if column]


def _first_rows(sizes: Sequence[int], facts: RuleFacts) -> list[Sequence[int]]:
    is_start = facts.widths[: len(sizes)] == sizes and not facts.columns
    return list(facts.rows[: len(sizes)]) if is_start else []


def _lines_holding(count: int, sizes: Sequence[int]) -> int:
    """Count the first lines that together hold exactly `count` words, or return 0."""
    return next((lines for lines, total in enumerate(accumulate(sizes), 1) if total == count), 0)


def _words(lines: Iterable[Pile]) -> list[str]:
    return list(chain.from_iterable(line.words for line in lines))
