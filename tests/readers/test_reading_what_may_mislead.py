"""Forms that could be taken for another game are read rightly, or with a notice, or refused."""

import json
import pickle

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
    TRIPEAKS,
    columns,
    deals_in,
    dealt,
    in_lines,
    lines,
    notices,
    positions_in,
    ranks_of,
    refusal_of,
)

from golfsolve.jobs.game_files import read_positions
from golfsolve.readers.fitting.cards import as_typed
from golfsolve.solver.model.cards import RANKS
from golfsolve.solver.model.deals.values import Deal, Position

ENDGAME = ["TS JS", "9S", *"-----"]
BASE = " ".join(CARDS[18:28])
HOLE_DECK = dealt(11, BLACK_HOLE)


def has_notice(caplog, text):
    return sum(text in notice for notice in notices(caplog)) == 1


@pytest.mark.parametrize(("count", "size"), [("12", 12), ("7", 7), ("12 cards", 12), ("4S +3", 4)])
@pytest.mark.parametrize("place", [0, 1, 8])
def test_a_stock_counted_on_the_next_line(tmp_path, count, size, place):
    def board(stock):
        texts = ["Waste: 8D", *ENDGAME]
        return lines(*texts[:place], stock, *texts[place:]) * 2

    expected = positions_in(tmp_path, board(f"Stock: {count}"))
    assert len(expected[0].stock) == size
    assert positions_in(tmp_path, board(f"Stock:\n{count}")) == expected


@pytest.mark.parametrize(("waste", "below"), [("8D", "2H AH"), ("8D", "\n12"), ("8", "7")])
def test_any_other_line_under_a_bare_label_gets_a_notice(tmp_path, caplog, waste, below):
    (position,) = positions_in(
        tmp_path, lines(f"Waste: {waste}", "Stock:", below, *ENDGAME[: 7 if "12" in below else 6])
    )
    assert position.stock == ()
    assert has_notice(caplog, "line 2: the stock is read as empty")


@pytest.mark.parametrize("count", ["7.", "7 left", "7 cards remaining", "\uff17", "7\u200b"])
def test_a_count_is_never_taken_for_a_card(tmp_path, count):
    (position,) = positions_in(tmp_path, lines("Waste: 8D", f"Stock: {count}", *ENDGAME))
    assert position.stock == ("??",) * 7


def test_a_waste_on_forgotten_cards(tmp_path, caplog):
    text = lines("KS", "Waste: J", "Stock: 18", "Redeals: 2")
    positions_in(tmp_path, text, PYRAMID)
    assert has_notice(caplog, "as in Waste: J +5")
    (position,) = positions_in(tmp_path, text.replace("J", "J +5"), PYRAMID)
    assert (position.waste, position.buried) == ("JC", ("??",) * 5)


@pytest.mark.parametrize(
    ("waste", "gone", "is_queried"),
    [("4 J", 0, True), ("4 J", 3, True), ("4 J", 4, False), ("J +2", 0, False)],
)
def test_a_waste_of_which_only_the_top_cards_are_typed(tmp_path, caplog, waste, gone, is_queried):
    slots = " ".join(CARDS[: 28 - gone] + ["--"] * gone)
    positions_in(tmp_path, lines(f"Slots: {slots}", f"Waste: {waste}", "Stock: 18"), PYRAMID)
    assert has_notice(caplog, "beneath its top, as in Waste: J +5") == is_queried


def test_made_up_suits_can_be_told_from_typed_ones(tmp_path):
    (position,) = positions_in(tmp_path, lines("Waste: 8D", "Stock: ?? 4", "10 JS", "9"))
    position = pickle.loads(pickle.dumps(position))
    cards = [*filter(None, position.tableau), position.waste, *position.stock]
    assert cards == ["TC", "9C", "JS", "8D", "??", "4C"]
    assert list(map(as_typed, cards)) == ["T", "9", "JS", "8D", "??", "4"]
    (position,) = positions_in(tmp_path, ranks_of(DECK))
    assert " ".join(map(as_typed, position.tableau)) == ranks_of(DECK[:104])


def test_unknown_keys_are_named_once(tmp_path, caplog):
    deals = [{"cards": DECK, "drawPile": [], "moves": 23}] * 2 + [
        {"cards": DECK, "moves": 1, "x": 1}
    ]
    assert len(deals_in(tmp_path, json.dumps({"deals": deals, "order": "columns"}))) == 3
    assert [each for each in notices(caplog) if "ignored" in each] == [
        "line 1, item 1: the keys 'drawPile', 'moves' are ignored.",
        "line 1, item 3: the key 'x' is ignored.",
        "line 1: the key 'order' is ignored.",
    ]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"tableau": CARDS[:35], "waste": "7C", "stock": 16, "moves": ["draw"]}),
        json.dumps({"position": {"cards": DECK}, "moves": ["draw"]}),
        lines("cards,moves", f"{DECK},draw"),
        lines("number,moves", "11,draw"),
        BOARD + "Moves: draw",
    ],
)
def test_moves_that_are_not_played_get_a_notice(tmp_path, caplog, text):
    (position,) = positions_in(tmp_path, text)
    assert len(position.stock) == 16
    assert any("moves" in notice and "ignored" in notice for notice in notices(caplog))


@pytest.mark.parametrize("text", ["12,345", "12 345", "12'345", "number\n12,345"])
def test_a_separator_of_thousands_gets_a_notice(tmp_path, caplog, text):
    assert [deal.number for deal in deals_in(tmp_path, text)] == [12, 345]
    assert has_notice(caplog, "are read as two deal numbers")


@pytest.mark.parametrize(
    "title", ["Q 4", "A 1", "H2 S3", "Q 4\n7", "K Q J 10", "A2345", "A 1\nQ 4"]
)
@pytest.mark.parametrize(
    ("game", "text"),
    [
        (GOLF, lines(DECK)),
        (GOLF, BOARD),
        (GOLF, lines(*BOARD.splitlines()[2:], *BOARD.splitlines()[:2])),
        (BLACK_HOLE, lines(*columns(HOLE_DECK, 17, 3))),
        (ALL_IN_A_ROW, lines(*columns(DECK, 13, 4))),
    ],
)
def test_a_title_of_loose_cards_beside_a_deal_with_suits(tmp_path, game, text, title):
    found = deals_in(tmp_path, lines(title) + text + lines(title) + text + lines("", title), game)
    assert found == [Deal(dealt(11, game))] * 2


@pytest.mark.parametrize("title", ["A2345", "AAA", "QA 23", "2345"])
def test_a_title_is_not_taken_for_ranks_without_spaces(tmp_path, title):
    text = ranks_of(BOARD)
    assert deals_in(tmp_path, (lines(title) + text) * 2) == deals_in(tmp_path, text * 2)


def test_a_title_of_loose_cards_over_a_header(tmp_path):
    assert deals_in(tmp_path, lines("Q 4", "id,cards,note", f"a,{DECK},b")) == [Deal(DECK, id="a")]


@pytest.mark.parametrize(
    "texts", [[BASE, "Waste: AS"], ["Stock: 23", "Waste: AS", BASE], [BASE, "AS"]]
)
def test_a_new_deal_as_its_visible_row(tmp_path, texts):
    expected = Position(["??"] * 18 + CARDS[18:28], "AS", 23)
    assert positions_in(tmp_path, lines(*texts), TRIPEAKS) == [expected]


def card_objects(cards, rank_key="rank"):
    names = "Ace Two Three Four Five Six Seven Eight Nine Ten Jack Queen King".split()  # noqa: SIM905
    suits = {"C": "CLUBS", "D": "diamond", "H": "♥", "S": "s"}
    return [
        {rank_key: names[RANKS.index(rank)], "suit": suits[suit], "faceUp": True}
        for rank, suit in cards.split()
    ]


@pytest.mark.parametrize("rank_key", ["rank", "Value"])
def test_cards_as_objects(tmp_path, caplog, rank_key):
    cards = card_objects(DECK, rank_key)
    for value in (cards, [cards], {"deck": cards}):
        assert deals_in(tmp_path, json.dumps(value)) == [Deal(DECK)]
    assert not any("ignored" in notice for notice in notices(caplog))
    cards[0]["removed"] = True
    deals_in(tmp_path, json.dumps(cards))
    assert has_notice(caplog, "the key 'removed' is ignored")


def test_numbered_suits_are_not_guessed(tmp_path):
    cards = [{"rank": RANKS.index(rank) + 1, "suit": "CDHS".index(suit)} for rank, suit in CARDS]
    assert deals_in(tmp_path, json.dumps(cards)) == deals_in(tmp_path, ranks_of(DECK))


@pytest.mark.parametrize("text", [DECK, BOARD, lines(*in_lines(DECK, [35, 17]))])
@pytest.mark.parametrize("ten", ["T", "10"])
def test_ranks_without_spaces(tmp_path, text, ten):
    packed = ranks_of(text).replace(" ", "").replace("T", ten).replace("10alon", "Talon")
    assert deals_in(tmp_path, packed) == deals_in(tmp_path, ranks_of(DECK))


@pytest.mark.parametrize("text", [DECK, BOARD])
def test_a_typo_in_a_suit_is_named(tmp_path, caplog, text):
    (deal,) = deals_in(tmp_path, text.replace("3D", "3C"))
    assert (ranks_of(deal.cards), sorted(deal.cards.split())) == (ranks_of(DECK), sorted(CARDS))
    assert has_notice(caplog, "3C appears twice, and 3D is missing")


HIDDEN_ROWS = [" ".join("X" * width) for width in (3, 6, 9)]
PEAK_PILES = ["Waste: AS", "Stock: 23"]
REFUSED = {
    "line 1: '7A' is not a card": (GOLF, ["Waste: 7A", "Stock: 2", *ENDGAME]),
    "the board has 8 columns": (GOLF, ["Waste: 8D", "Stock: 4 5", "K Q", *ENDGAME]),
    "line 1: 'X' is not a card: write ??": (TRIPEAKS, ["X " * 18 + DECK[54:]]),
    "line 2: '²' is not a card": (GOLF, ["Waste: 8D", "Stock: ²", *ENDGAME]),
    "line 3: 0 is also a ten: write 10, or write ??": (GOLF, ["Waste: 8D", "Stock: 2", "0 9S"]),
    "line 1: 0 is also a ten": (TRIPEAKS, ["0 -- --", "10 -- -- -- -- --", "Waste: 5", "Stock: 0"]),
    "line 3: 'X' is not a card: write ??": (GOLF, ["Waste: 8D", "Stock: 2", "X 9S 4D"]),
    "line 1: 'XX' is not a card: write ??": (GOLF, [DECK.replace("9S", "XX")]),
    "line 3 is read as a title (write ?? for": (
        TRIPEAKS,
        [*HIDDEN_ROWS, BASE[:-2] + "-", *PEAK_PILES],
    ),
    "line 4: row 4 has 9 cards, not 10: give every place of a row, with -- where a card is gone "
    "and ?? if hidden, as in '6H KH 2C JH 2D 8C 4S 3S TD --'": (
        TRIPEAKS,
        [*(each.replace("X", "??") for each in HIDDEN_ROWS), BASE[:-3], *PEAK_PILES],
    ),
    "write a row a line, and give every place": (TRIPEAKS, [BASE[:-2] + "--", *PEAK_PILES]),
    "line 2: 'none' is not a deal number": (GOLF, ["number,note", "none,a", "12,b"]),
    "line 2: 'x' is not a deal number": (GOLF, ["seed,score", "x,3", "12,4"]),
    "line 2: 'x11' is not a deal number": (GOLF, ["number,note", "x11,a"]),
    "line 2: the row has a cell too many": (GOLF, ["id,number", "a,12,345"]),
    "line 1: 0 is not a card's rank": (GOLF, ['[{"rank": 0, "suit": "C"}]']),
    "line 1: 'cups' is not a suit": (GOLF, ['[{"rank": 1, "suit": "cups"}]']),
    "seem to be cards as numbers": (GOLF, [json.dumps({"pile": [*range(51, -1, -1)]})]),
    'line 1: the object has no "cards"': (GOLF, [json.dumps({"seeds": [1], "also": [2]})]),
    "line 2: the board has": (GOLF, [ranks_of(DECK), "K 7", ranks_of(OTHER_DECK)]),
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals_name_the_cause(tmp_path, message):
    game, texts = REFUSED[message]
    assert message in refusal_of(tmp_path, lines(*texts), game, read_positions)
