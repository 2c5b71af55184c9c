"""Which slot or pile each of a spread's words belongs to, as far as the lines' sizes show.

A shape is read only if it has one meaning under the rules.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, chain

from golfsolve.readers.words.entries import Deck, Notice, Pile, Spread, refusal
from golfsolve.readers.words.shapes import IN_SLOT_ORDER, Shape
from golfsolve.readers.words.spellings import GONE_MARKS, sizes_in_words
from golfsolve.solver.model.errors import InputError
from golfsolve.solver.model.rules.rule_set import cards_in_play, stock_start

LONGEST_BUILT_IN_ROW = 17
HOW_TO_SETTLE = "label the waste and the stock (Waste:, Stock:), or put Slots: above slot order"


def with_labels(spread: Spread, shape: Shape, notice: Notice) -> Spread | Deck:
    """Lines without any label may be a tableau alone, a deck, or a picture with its piles below."""
    sizes, words = spread.sizes, _words(spread.lines)
    if spread.is_labelled or (sum(sizes) <= shape.size and _is_tableau(spread, shape)):
        return spread
    if len(words) == shape.deck_size and GONE_MARKS.isdisjoint(words):
        if not spread.in_slot_order and (others := _meanings_beside_a_deck(sizes, shape)):
            raise _ambiguous(spread, ["one deck in slot order", *others])
        notice(spread.where, "the lines are read as one deck, in slot order")
        return Deck(spread.where, words)
    if picture := _picture(spread, shape):
        notice(spread.where, "the cards below the tableau are read as the waste and the stock")
        return picture
    longest = max(LONGEST_BUILT_IN_ROW, *shape.heights, *shape.widths)
    has_no_tableau = max([*sizes, len(sizes)]) > longest
    return Deck(spread.where, words) if has_no_tableau and not spread.in_slot_order else spread


def slots_of_lines(
    spread: Spread, shape: Shape, notice: Notice, may_omit_lines: bool
) -> Sequence[Sequence[int]]:
    """For each line of the tableau, the slots that it fills from the first."""
    sizes = spread.sizes
    in_columns = bool(shape.columns) and not spread.in_slot_order
    if in_columns and len(sizes) == len(shape.columns):
        for number, (line, height) in enumerate(zip(spread.lines, shape.heights, strict=True), 1):
            if (size := len(line.words)) > height:
                fault = f"column {number} has {size} cards, but {shape}"
                raise refusal(line.where, fault + shape.other_reading(sizes))
        return shape.columns
    if not in_columns and (slots := _only_meaning(spread, sizes, shape)):
        return [slots[end - size : end] for size, end in zip(sizes, accumulate(sizes), strict=True)]
    unit = "column" if in_columns else "line"
    fault = f"the board has {sizes_in_words(sizes, unit)}, but {shape}"
    some = _some_columns(sizes, shape) if in_columns else _first_rows(sizes, shape)
    if some and may_omit_lines:
        if spread.doubt:
            raise refusal(spread.where, f"{fault}; {spread.doubt}")
        notice(spread.where, f"the {unit}s left out are read as empty")
        return some
    cause = spread.doubt or (f"a {unit} is missing" if some else None)
    raise refusal(
        spread.where, fault + (shape.other_reading(sizes) or (f"; {cause}" if cause else ""))
    )


def _is_tableau(spread: Spread, shape: Shape) -> bool:
    if shape.columns and not spread.in_slot_order:
        return len(spread.lines) == len(shape.columns)
    return bool(shape.meanings(spread.sizes))


def _only_meaning(spread: Spread, sizes: Sequence[int], shape: Shape) -> list[int] | None:
    meanings = shape.meanings(sizes)
    if spread.in_slot_order:
        return meanings.get(IN_SLOT_ORDER)
    if len(meanings) > 1:
        raise _ambiguous(spread, meanings)
    return next(iter(meanings.values()), None)


def _ambiguous(spread: Spread, meanings: Iterable[str]) -> InputError:
    lines = sizes_in_words(spread.sizes, "line")
    return refusal(spread.where, f"the {lines} may be {', or '.join(meanings)}: {HOW_TO_SETTLE}")


def _meanings_beside_a_deck(sizes: Sequence[int], shape: Shape) -> list[str]:
    meanings = []
    tableau = _lines_holding(shape.size, sizes)
    if tableau and (found := shape.meanings(sizes[:tableau])):
        meanings += [name for name in found if name != IN_SLOT_ORDER]
        has_waste = stock_start(shape.rules) > shape.size
        if has_waste and shape.rules.stock > 1 and sizes[tableau:] == [shape.rules.stock, 1]:
            meanings.append("a tableau, its stock and then its waste")
    piles = _lines_holding(shape.deck_size - shape.size, sizes[:2])
    if piles and shape.meanings(sizes[piles:]):
        meanings.append("a tableau below its waste or stock")
    return meanings


def _picture(spread: Spread, shape: Shape) -> Spread | None:
    """A whole tableau, the first waste card if the rules have one, and then the stock."""
    sizes = spread.sizes
    tableau = _lines_holding(shape.size, sizes)
    below, waste = spread.lines[tableau:], stock_start(shape.rules) - shape.size
    is_all_there = sum(sizes) == cards_in_play(shape.rules)
    if waste and sizes[tableau:][:1] == [1]:
        has_piles = is_all_there or len(below) <= 2
    else:
        has_piles = is_all_there and (len(below) == 1 or not waste)
    if not (tableau and below and has_piles):
        return None
    slots = _only_meaning(spread, sizes[:tableau], shape)
    if slots is None:
        return None
    words, rest = dict(zip(slots, _words(spread.lines), strict=False)), _words(below)
    piles = {"waste": Pile(below[0].where, rest[:waste])} if waste else {}
    if rest[waste:]:
        piles["stock"] = Pile(below[-1].where, rest[waste:])
    in_order = Pile(spread.where, [words[slot] for slot in range(shape.size)])
    return replace(spread, lines=[in_order], piles=piles, in_slot_order=True)


def _some_columns(sizes: Sequence[int], shape: Shape) -> list[Sequence[int]]:
    """Each line takes the next column that is tall enough. Which one changes no verdict."""
    columns = iter(shape.columns)
    found = [next((column for column in columns if len(column) >= size), None) for size in sizes]
    return [] if None in found else [column for column in found if column]


def _first_rows(sizes: Sequence[int], shape: Shape) -> list[Sequence[int]]:
    is_start = shape.widths[: len(sizes)] == sizes and not shape.columns
    return list(shape.rows[: len(sizes)]) if is_start else []


def _lines_holding(count: int, sizes: Sequence[int]) -> int:
    """How many of the first lines hold exactly this many words; 0 if none do."""
    return next((lines for lines, total in enumerate(accumulate(sizes), 1) if total == count), 0)


def _words(lines: Iterable[Pile]) -> list[str]:
    return list(chain.from_iterable(line.words for line in lines))
