"""Lines that the rules give one meaning are read, and those with two are refused."""

import pytest
from deal_files import (
    ALL_IN_A_ROW,
    BLACK_HOLE,
    CARDS,
    DECK,
    GOLF,
    LEVELS,
    OTHER_DECK,
    PYRAMID,
    SAMPLES,
    TRIPEAKS,
    columns,
    deals_in,
    dealt,
    in_lines,
    lines,
    notices,
    refusal_of,
)

from golfsolve.readers.reader import read_deals
from golfsolve.solver.model.deals.values import Deal
from golfsolve.solver.model.rules.variants import rules

*PEAK_ROWS, PEAK_WASTE, PEAK_STOCK = in_lines(DECK, [3, 6, 9, 10, 1, 23])
*PYRAMID_ROWS, PYRAMID_STOCK = in_lines(DECK, [*range(1, 8), 24])


@pytest.mark.parametrize(
    ("name", "game", "number"),
    [("two-lines", GOLF, 11), ("picture", TRIPEAKS, 1), ("base-first", TRIPEAKS, 1)],
)
def test_reported_files(name, game, number):
    assert list(read_deals(SAMPLES / "reported" / f"{name}.txt", game)) == [Deal(dealt(number))]


@pytest.mark.parametrize("width", [1, 2, 4, 7, 10, 13, 17, 26, 51])
@pytest.mark.parametrize("line_end", ["\n", ",\n", "\n\n"])
def test_decks_over_several_lines(tmp_path, caplog, width, line_end):
    texts = [filter(None, in_lines(deck, [width] * 52)) for deck in (DECK, OTHER_DECK)]
    text = "".join(line + line_end for each in texts for line in each)
    assert deals_in(tmp_path, text) == [Deal(DECK), Deal(OTHER_DECK)]
    (notice,) = notices(caplog)
    assert notice.startswith("line 1: the cards are read in slot order")


def test_a_short_deck_does_not_borrow_from_the_next(tmp_path):
    text = lines(DECK[:77], DECK[78:-3], OTHER_DECK[:77], OTHER_DECK[78:])
    assert refusal_of(tmp_path, text) == "line 1: the deck has 51 cards, not 52, and AH is missing"


def test_columns_that_are_a_whole_deck_stay_columns(tmp_path):
    assert deals_in(tmp_path, lines(*columns(DECK, 13, 4)), ALL_IN_A_ROW) == [Deal(DECK)]


TWO_MEANINGS = [
    ("a column a line", GOLF, [*columns(DECK, 7, 5), CARDS[35], DECK[108:]]),
    ("a column a line", GOLF, in_lines(DECK, [5] * 11)),
    ("a column a line", BLACK_HOLE, in_lines(dealt(11, BLACK_HOLE), [3] * 18)),
    ("rows with the base first", TRIPEAKS, [*PEAK_ROWS[::-1], PEAK_WASTE, PEAK_STOCK]),
    ("a tableau, its stock and then its waste", TRIPEAKS, [*PEAK_ROWS, PEAK_STOCK, PEAK_WASTE]),
    ("a tableau below its waste or stock", TRIPEAKS, [PEAK_WASTE, PEAK_STOCK, *PEAK_ROWS]),
    ("a tableau below its waste or stock", PYRAMID, [PYRAMID_STOCK, *PYRAMID_ROWS]),
]


@pytest.mark.parametrize(("meaning", "game", "texts"), TWO_MEANINGS)
def test_two_meanings_are_named_with_the_labels_that_settle_it(tmp_path, meaning, game, texts):
    assert refusal_of(tmp_path, lines(*texts), game).endswith(
        f"may be one deck in slot order, or {meaning}: "
        "label the waste and the stock (Waste:, Stock:), put Slots: above slot order, "
        "or give `order`"
    )
    assert deals_in(tmp_path, lines("Slots:", *texts), game) == [Deal(" ".join(texts))]


@pytest.mark.parametrize(
    "texts",
    [
        [DECK],
        [*PYRAMID_ROWS, "", PYRAMID_STOCK],
        [*PYRAMID_ROWS, f"Stock: {PYRAMID_STOCK}"],
        [f"Talon: {PYRAMID_STOCK}", "Waste: empty", "Redeals: 2", *PYRAMID_ROWS[::-1]],
    ],
)
def test_a_pyramid(tmp_path, texts):
    assert deals_in(tmp_path, lines(*texts, "", *texts), PYRAMID) == [Deal(DECK)] * 2


def test_a_pyramid_is_named_under_other_rules(tmp_path):
    text = lines(*PYRAMID_ROWS, f"Stock: {PYRAMID_STOCK}")
    assert refusal_of(tmp_path, text).endswith("it seems to be pyramid (--variant pyramid)")


def test_a_picture_need_not_show_the_cards_out_of_play(tmp_path):
    text = lines(*PEAK_ROWS[::-1], PEAK_WASTE, PEAK_STOCK[:29])
    (deal,) = deals_in(tmp_path, text, rules("tripeaks", stock=10))
    assert deal.cards.split()[:39] == CARDS[:39]
    stock_first = lines(*PEAK_ROWS, PEAK_STOCK[:29], PEAK_WASTE)
    assert refusal_of(tmp_path, stock_first, rules("tripeaks", stock=10)).startswith("line 1: ")


def test_slots_that_are_listed_in_any_order(tmp_path):
    game = LEVELS["top-first"]
    top, bottom, middle, waste, stock = in_lines(DECK, [4, 7, 6, 1, 12])
    piles = [f"Waste: {waste}", f"Stock: {stock}"]
    for tableau in ([top, bottom, middle], ["Slots:", bottom, middle, top], [DECK[:50]]):
        (deal,) = deals_in(tmp_path, lines(*tableau, *piles), game)
        assert deal.cards.startswith(" ".join(tableau).removeprefix("Slots: "))
    message = refusal_of(tmp_path, lines(bottom, middle, top, *piles), game)
    assert "may be in slot order, or a picture, a row a line" in message
