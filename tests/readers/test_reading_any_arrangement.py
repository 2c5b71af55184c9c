"""Every spelling is tried in every arrangement of lines, under every kind of layout."""

from itertools import product

import pytest
from deal_files import (
    ALL_IN_A_ROW,
    BLACK_HOLE,
    GOLF,
    LEVELS,
    PYRAMID,
    TRIPEAKS,
    deals_in,
    dealt,
    in_lines,
    lines,
    ranks_of,
    respelled,
)

from golfsolve.readers.rule_facts import RuleFacts
from golfsolve.solver.model.deals.positions import starting_position
from golfsolve.solver.model.errors import InputError
from golfsolve.solver.model.rules.layout import is_grid

GAMES = [GOLF, BLACK_HOLE, ALL_IN_A_ROW, TRIPEAKS, PYRAMID, *LEVELS.values()]
SPELLINGS = [
    lambda rank, suit: rank + suit,
    lambda rank, suit: rank.replace("T", "0") + suit.lower(),
    lambda rank, suit: suit + rank.replace("T", "10"),
    lambda rank, _: rank.replace("T", "10"),
    lambda rank, _: rank + "S",
]
TITLES = ["", "Deal 7", "# a note", "-----"]


def arrangements(game, cards):
    """Yield each way to write a deal as lines, and whether the manual promises to read it."""
    facts, start = RuleFacts(game), starting_position(game, cards)
    waste, stock = start.waste or "", " ".join(start.stock)
    rows = [" ".join(start.tableau[slot] for slot in slots) for slots in facts.rows]
    piles = [" ".join(start.tableau[slot] for slot in slots) for slots in facts.columns]
    # Where rows and columns look alike, labelled lines are columns.
    tableaux = [*[rows] * (facts.widths != facts.heights), *filter(None, [piles])]
    if facts.widths != facts.widths[::-1]:
        tableaux.append(rows[::-1])
    labelled = [f"Waste: {waste}", f"Stock: {stock}"]
    for width in (1, 2, 3, 5, 7, 13, 26, 500):
        yield in_lines(cards, [width] * len(cards)), width == 500
    yield ["Slots:", " ".join(start.tableau), *labelled], True
    for tableau in tableaux:
        is_promised = tableau == piles if piles else is_grid(game.slots)
        yield labelled + tableau, is_promised
        yield tableau + labelled, is_promised
        for texts in ([*tableau, waste, stock], [*tableau, stock, waste], [stock, waste, *tableau]):
            yield texts, False


def check_arrangements(folder, game, styles):
    deals = [dealt(number, game) for number in (11, 12)]
    for way, (first, second) in enumerate(
        zip(*(arrangements(game, d) for d in deals), strict=True)
    ):
        for spell, title in styles(way):
            text = "".join(lines(title, *filter(None, texts)) for texts, _ in (first, second))
            seen = str if spell in SPELLINGS[:3] else ranks_of
            try:
                found = [deal.cards for deal in deals_in(folder, respelled(text, spell), game)]
            except InputError:
                assert not first[1], text
                continue
            assert [starting_position(game, seen(cards)) for cards in found] == [
                starting_position(game, seen(cards)) for cards in deals
            ]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.variant)
def test_promised_arrangements_are_read_and_the_others_never_misread(tmp_path, game):
    turn = GAMES.index(game)
    check_arrangements(tmp_path, game, lambda way: [(SPELLINGS[(way + turn) % 5], TITLES[way % 4])])


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.variant)
def test_every_arrangement_in_every_spelling_and_under_every_title(tmp_path, game):
    check_arrangements(tmp_path, game, lambda _: product(SPELLINGS, TITLES))
