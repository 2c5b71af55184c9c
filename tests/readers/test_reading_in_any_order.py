"""`order` says how a file's cards are arranged, and a notice shows what was assumed without it."""

import json

import pytest
from deal_files import (
    ALL_IN_A_ROW,
    BLACK_HOLE,
    BOARD,
    CARDS,
    DECK,
    GOLF,
    OTHER_DECK,
    PYRAMID,
    SOLVITAIRE,
    TRIPEAKS,
    columns,
    deals_in,
    dealt,
    in_lines,
    lines,
    notices,
    numbered_bank,
    positions_in,
    ranks_of,
    row,
    saved,
)

from golfsolve.bank.exports.export import export
from golfsolve.readers.reader import read_deals
from golfsolve.solver.model.deals.values import Deal
from golfsolve.solver.model.errors import InputError
from golfsolve.solver.model.rules.variants import rules


def backwards(cards):
    return " ".join(cards.split()[::-1])


COLUMNS = columns(DECK, 7, 5)
*ROWS, WASTE, STOCK = in_lines(DECK, [7] * 5 + [1, 16])
*PEAKS, PEAK_WASTE, PEAK_STOCK = in_lines(DECK, [3, 6, 9, 10, 1, 23])
*PYRAMID_ROWS, PYRAMID_STOCK = in_lines(DECK, [*range(1, 8), 24])
PILES = [f"Waste: {WASTE}", f"Stock: {STOCK}"]
BY_COLUMN = " ".join([*COLUMNS, WASTE, backwards(STOCK)])
FLAT = {"tableau": " ".join(COLUMNS).split(), "waste": WASTE, "stock": backwards(STOCK).split()}

ARRANGED = {
    "a deck": (GOLF, "columns,stock-last", BY_COLUMN),
    "a list of words": (GOLF, ["Stock_Last", "columns"], BY_COLUMN),
    "a wrapped deck": (GOLF, "columns, stock-last", lines(*in_lines(BY_COLUMN, [13] * 4))),
    "a line a pile": (GOLF, "columns", lines(*COLUMNS, WASTE, STOCK)),
    "a cell a pile": (GOLF, "columns", row(*COLUMNS, WASTE, STOCK)),
    "a counted stock": (GOLF, "columns", lines(" ".join(COLUMNS), 16, STOCK, WASTE)),
    "a board": (GOLF, "columns,stock-last", BOARD.replace(STOCK, backwards(STOCK))),
    "a tableau on a line": (GOLF, "columns", lines(" ".join(COLUMNS), *PILES)),
    "golf from the base": (GOLF, "base-first", lines(*ROWS[::-1], *PILES)),
    "flat json": (GOLF, "columns,stock-last", json.dumps(FLAT)),
    "solvitaire is not turned twice": (GOLF, "columns,stock-last", json.dumps(SOLVITAIRE)),
    "places": (GOLF, "51-0", backwards(DECK)),
    "places from python": (GOLF, [*range(1, 52), 0], " ".join([CARDS[-1], *CARDS[:-1]])),
    "places for a board": (GOLF, "0-35 51-36", BOARD.replace(STOCK, backwards(STOCK))),
    "places over lines": (GOLF, "0-51", lines(*in_lines(DECK, [5] * 11))),
    "only columns": (ALL_IN_A_ROW, "columns", " ".join(columns(DECK, 13, 4))),
    "peaks": (TRIPEAKS, "base-first", lines(*PEAKS[::-1], PEAK_WASTE, PEAK_STOCK)),
    "a pyramid": (
        PYRAMID,
        "base-first,stock-last",
        " ".join([*PYRAMID_ROWS[::-1], backwards(PYRAMID_STOCK)]),
    ),
    "cards out of play stay last": (
        rules(stock=3),
        "stock-last",
        " ".join([*CARDS[:36], *CARDS[38:35:-1], *CARDS[39:]]),
    ),
}


@pytest.mark.parametrize("name", ARRANGED)
def test_each_arrangement_gives_the_same_deal_without_a_notice(tmp_path, caplog, name):
    game, order, text = ARRANGED[name]
    assert list(read_deals(saved(tmp_path, text), game, order=order)) == [Deal(DECK)]
    assert notices(caplog) == []
    assert positions_in(tmp_path, text, game, order=order) == positions_in(tmp_path, DECK, game)


def test_games_in_progress(tmp_path):
    def position(game, order, *texts):
        return positions_in(tmp_path, lines(*texts), game, order=order)

    rows, waste = ["KS -- --", "2C -- -- -- -- --"], "Waste: 5D"
    assert position(TRIPEAKS, "base-first,stock-last", *rows[::-1], waste, "Stock: 9S AH +2") == (
        position(TRIPEAKS, None, *rows, waste, "Stock: AH 9S ?? ??")
    )
    assert position(GOLF, "columns,stock-last", "TS JS", "9S", waste, "Stock: AH 2H --") == (
        position(GOLF, None, "TS JS", "9S", waste, "Stock: 2H AH")
    )


HOLE = dealt(11, BLACK_HOLE)
REFUSED = {
    "unknown `order` 'rows': choose from columns, base-first, stock-last": (GOLF, "rows", DECK),
    "either a list of places, or any of columns": (GOLF, "columns,0-51", DECK),
    "must be either a list": (GOLF, "", DECK),
    "must be text or a list, not 1.5": (GOLF, 1.5, DECK),
    "51 is missing": (GOLF, "0-50", DECK),
    "cannot have both": (GOLF, "columns,base-first", DECK),
    "needs a layout of columns": (TRIPEAKS, "columns", DECK),
    "mixes the piles, so it needs a whole deck": (GOLF, "51-0", BOARD),
    "7 lines of 5, but golf .* do not follow `order`": (GOLF, "base-first", BOARD),
    "5 lines of 7, but golf .* do not follow `order`": (GOLF, "columns", lines(*ROWS, *PILES)),
    "may be one deck, or in slot order": (GOLF, "columns", lines(*ROWS, WASTE, STOCK)),
    "its stock and then its waste": (GOLF, "columns", lines(*COLUMNS, STOCK, WASTE)),
    "7 groups of 1 to 16, which do not follow `order`": (GOLF, "columns", row(*ROWS, WASTE, STOCK)),
    "the deck has 51 cards, not 52, and AH is missing": (GOLF, "columns", DECK[:-3]),
    "AS is card 52, but .* must be card 1$": (BLACK_HOLE, "51-0", HOLE),
    "deal numbers follow the rule key order": (GOLF, "columns", "[11]"),
}


@pytest.mark.parametrize("message", REFUSED)
def test_an_order_that_does_not_fit_is_refused(tmp_path, message):
    game, order, text = REFUSED[message]
    with pytest.raises(InputError, match=message):
        list(read_deals(saved(tmp_path, text), game, order=order))


@pytest.mark.parametrize("form", ["bank", "json", "csv"])
def test_our_own_outputs_need_no_notice_and_take_no_order(tmp_path, caplog, form):
    path = numbered_bank(tmp_path)
    if form != "bank":
        export(path, form, out=(path := tmp_path / "export"))
    assert [deal.cards for deal in read_deals(path, GOLF)] == [DECK, OTHER_DECK]
    assert notices(caplog) == []
    with pytest.raises(InputError, match="golfsolve wrote this in slot order"):
        list(read_deals(path, GOLF, order="columns"))


FIRST_CARDS = "the uncovered cards are AS 5D 7S 6D KC AD TC, the waste is 7C, the first draw is 6C"


@pytest.mark.parametrize(
    "text",
    [
        lines(DECK, OTHER_DECK),
        lines(*CARDS, *OTHER_DECK.split()),
        lines("id,cards", f"a,{DECK}", f"b,{OTHER_DECK}"),
        json.dumps({"tableau": CARDS[:35], "waste": WASTE, "stock": CARDS[36:]}) * 2,
        json.dumps({"tableau": [each.split() for each in COLUMNS], "waste": WASTE, "stock": STOCK}),
        lines(11, 12),
        lines("number,note", "11,a", "12,b"),
    ],
)
@pytest.mark.parametrize("read", [deals_in, positions_in])
def test_one_notice_shows_the_first_cards_and_names_the_option(tmp_path, caplog, read, text):
    read(tmp_path, text)
    (notice,) = notices(caplog)
    assert FIRST_CARDS in notice
    assert "`order`" in notice


def test_the_notice_shows_no_made_up_suit(tmp_path, caplog):
    deals_in(tmp_path, ranks_of(DECK))
    assert ranks_of(FIRST_CARDS) in notices(caplog)[-1]


@pytest.mark.parametrize("order", [None, "stock-last"])
def test_the_rule_key_does_not_arrange_a_users_decks(tmp_path, caplog, order):
    (deal,) = read_deals(saved(tmp_path, DECK), rules(order="51-0"), order=order)
    assert deal.cards.split()[:36] == CARDS[:36]
    (notice,) = notices(caplog)
    assert "The rule key order does not apply to your own decks" in notice
