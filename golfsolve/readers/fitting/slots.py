"""The sizes of a board's lines show which slot or pile each word belongs to.

Lines are read only if their sizes have one meaning under the rules.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, chain
from operator import ne

from golfsolve.readers.entries import Board, Deck, Notice, Pile, counted, refusal, sizes_in_words
from golfsolve.readers.fitting.order import CardOrder, lines_holding
from golfsolve.readers.rule_facts import IN_SLOT_ORDER, RuleFacts
from golfsolve.readers.words.spellings import GONE, GONE_WORDS
from golfsolve.solver.model.cards import UNSEEN
from golfsolve.solver.model.errors import InputError, quoted
from golfsolve.solver.model.rules.rule_set import cards_in_play, stock_start

LONGEST_BUILT_IN_ROW = 17
HOW_TO_SETTLE = (
    "label the waste and the stock (Waste:, Stock:), put Slots: above slot order, or give `order`"
)


def with_labels(board: Board, facts: RuleFacts, order: CardOrder) -> Board | Deck:
    """Decide whether unlabelled lines are a tableau, a deck, or a picture with its piles below."""
    has_counted_stock = _has_counted_stock(board, facts)
    if has_counted_stock:
        board = replace(board, lines=[*board.lines[:-2], board.lines[-1], board.lines[-2]])
    sizes, words = board.sizes, _words(board.lines)
    is_deck = len(words) == facts.deck_size and GONE_WORDS.isdisjoint(words)
    is_tableau = len(words) <= facts.size and _is_tableau(board, facts) and not order.is_listed
    if is_deck and not (board.is_labelled or is_tableau or has_counted_stock):
        is_settled = board.in_slot_order or order.is_listed
        if not is_settled and (others := _meanings_beside_a_deck(sizes, facts, order)):
            raise _ambiguous(board, ["one deck" + " in slot order" * (not order.groups), *others])
        return Deck(board.where, words)
    if hidden := _with_hidden_cards(board, facts):
        board = replace(hidden, is_stock_last=order.is_stock_last)
    elif board.is_labelled or len(words) <= facts.size or lines_holding(facts.size, sizes):
        board = order.sorted_board(board)
    if board.is_labelled or (sum(board.sizes) <= facts.size and _is_tableau(board, facts)):
        return board
    if picture := _picture(board, facts):
        return picture
    longest = max(LONGEST_BUILT_IN_ROW, *facts.heights, *facts.widths)
    has_no_tableau = max([*sizes, len(sizes)]) > longest
    return Deck(board.where, words) if has_no_tableau and not board.in_slot_order else board


def _has_counted_stock(board: Board, facts: RuleFacts) -> bool:
    """Say whether a tableau is followed by a count, that many cards of stock, and the waste."""
    sizes = board.sizes
    has_waste = stock_start(facts.rules) > facts.size and sizes[-1:] == [1]
    follows_tableau = board.count_line == len(sizes) - 2 and sum(sizes[:-2]) == facts.size
    return has_waste and follows_tableau and not board.is_labelled


def _with_hidden_cards(board: Board, facts: RuleFacts) -> Board | None:
    """Complete a tableau that is given as its one face-up row, if none of those cards has gone."""
    slots, sizes = facts.rules.slots, board.sizes
    face_up = [slot for row in facts.rows for slot in row if not slots[slot].face_down]
    is_alone = len(sizes) == 1 or (not board.is_labelled and sizes[1:2] == [1] and len(sizes) <= 3)
    if not (is_alone and face_up in facts.rows and sizes[0] == len(face_up) < facts.size):
        return None
    has_other_meaning = lines_holding(facts.size, sizes) or _left_in(board, facts)
    if has_other_meaning or not GONE_WORDS.isdisjoint(board.lines[0].words):
        return None
    cards = dict(zip(face_up, board.lines[0].words, strict=True))
    tableau = Pile(board.lines[0].where, [cards.get(slot, UNSEEN) for slot in range(facts.size)])
    return replace(board, lines=[tableau, *board.lines[1:]], in_slot_order=True)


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
    some = _left_in(board, facts)
    if some and may_omit_lines:
        if board.doubt:
            raise refusal(board.where, f"{fault}; {board.doubt}")
        notice(board.where, f"the {unit}s left out are read as empty")
        return some
    cause = board.doubt or (f"a {unit} is missing" if some else None)
    if ending := facts.suggestion(sizes) or (cause and f"; {cause}"):
        raise refusal(board.where, fault + ending)
    if facts.columns or board.in_slot_order or not sizes:
        raise refusal(board.where, fault)
    raise _wrong_row(board, facts, fault)


def _wrong_row(board: Board, facts: RuleFacts, fault: str) -> InputError:
    """Name the first row of the wrong width, counting from the top or from the base."""
    sizes = board.sizes
    how = f"give every place of a row, with {GONE} where a card is gone and {UNSEEN} if hidden"
    widths = min(facts.widths, facts.widths[::-1], key=lambda each: sum(map(ne, each, sizes)))
    for number, (line, width) in enumerate(zip(board.lines, widths, strict=False), 1):
        if len(line.words) != width and len(sizes) == len(widths):
            has = f"row {number} has {counted(len(line.words), 'card')}, not {width}"
            example = " ".join([*line.words, *[GONE] * width][:width])
            return refusal(line.where, f"{has}: {how}, as in {quoted(example)}")
    return refusal(board.where, f"{fault}: write a row a line, and {how}")


def _left_in(board: Board, facts: RuleFacts) -> list[Sequence[int]]:
    """List the slots of each line, if empty columns or rows at the base may have been left out."""
    if facts.columns and not board.in_slot_order:
        return _some_columns(board.sizes, facts)
    return _first_rows(board.sizes, facts)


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


def _meanings_beside_a_deck(sizes: Sequence[int], facts: RuleFacts, order: CardOrder) -> list[str]:
    meanings = []
    tableau = lines_holding(facts.size, sizes)
    if tableau and ((found := facts.meanings(sizes[:tableau])) or order.groups):
        is_stated = order.groups and order.allows(sizes[:tableau])
        meanings += [name for name in found if not is_stated and name != IN_SLOT_ORDER]
        if order.groups and not is_stated and IN_SLOT_ORDER in found:
            meanings.append(IN_SLOT_ORDER)
        has_waste = stock_start(facts.rules) > facts.size
        if has_waste and facts.rules.stock > 1 and sizes[tableau:] == [facts.rules.stock, 1]:
            meanings.append("a tableau, its stock and then its waste")
    piles = lines_holding(facts.deck_size - facts.size, sizes[:2])
    if piles and facts.meanings(sizes[piles:]):
        meanings.append("a tableau below its waste or stock")
    return meanings


def _picture(board: Board, facts: RuleFacts) -> Board | None:
    """Try the lines as a whole tableau, then any first waste card, and then the stock."""
    sizes = board.sizes
    tableau = lines_holding(facts.size, sizes)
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
    assumption = "the cards below the tableau are read as the waste and the stock"
    return replace(board, lines=[in_order], piles=piles, in_slot_order=True, assumption=assumption)


def _some_columns(sizes: Sequence[int], facts: RuleFacts) -> list[Sequence[int]]:
    """Give each line the next column that is tall enough. The choice changes no verdict."""
    columns = iter(facts.columns)
    found = [next((column for column in columns if len(column) >= size), None) for size in sizes]
    return [] if None in found else [column for column in found if column]


def _first_rows(sizes: Sequence[int], facts: RuleFacts) -> list[Sequence[int]]:
    is_start = facts.widths[: len(sizes)] == sizes and not facts.columns
    return list(facts.rows[: len(sizes)]) if is_start else []


def _words(lines: Iterable[Pile]) -> list[str]:
    return list(chain.from_iterable(line.words for line in lines))
