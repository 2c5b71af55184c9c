"""Seeded fuzzing: whatever a file holds, a parser gives sound values or one line of our own."""

import hashlib
import json

import pytest
from deal_files import (
    ALL_IN_A_ROW,
    BLACK_HOLE,
    BOARD,
    CARDS,
    DECK,
    GOLF,
    LEVELS,
    NUMBERED,
    PYRAMID,
    SAMPLES,
    SOLVITAIRE,
    TRIPEAKS,
    columns,
    dealt,
    in_lines,
    lines,
    numbered_bank,
    ranks_of,
    respelled,
    row,
    saved,
)
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from golfsolve.bank import checker
from golfsolve.bank.bank_file import read_bank
from golfsolve.readers.reader import read_deals, read_positions
from golfsolve.readers.words.shapes import Shape
from golfsolve.solver.model.deals.positions import check_position, starting_position
from golfsolve.solver.model.errors import GolfsolveError
from golfsolve.solver.model.rules.rule_file import format_rule_file
from golfsolve.solver.model.rules.settings import KEYS
from golfsolve.solver.model.rules.variants import rules

GAMES = [GOLF, BLACK_HOLE, ALL_IN_A_ROW, TRIPEAKS, PYRAMID, *LEVELS.values()]
PEAKS = ("base-first", "face-down", "picture")
FILES = [
    *((GOLF, path.read_bytes()) for path in sorted((SAMPLES / "good").iterdir())),
    *(
        (TRIPEAKS if path.stem in PEAKS else GOLF, path.read_bytes())
        for path in sorted((SAMPLES / "reported").iterdir())
    ),
    *((game, dealt(11, game).encode()) for game in LEVELS.values()),
    (LEVELS["tutorial"], ranks_of(dealt(11, LEVELS["tutorial"])).encode()),
    (GOLF, ranks_of(BOARD).encode()),
    (GOLF, lines(*CARDS).encode()),
    (GOLF, lines("Week 1", "7", "2", "4", "5", "100").encode()),
    (GOLF, lines("id,number,note", 'a,11,"b', 'c"', "d,12,").encode()),
    (PYRAMID, lines("?", "K --", "Waste: 5 ?? 2", "Stock: 3", "Redeals: 1", "Removed: Q").encode()),
    (LEVELS["streaks"], lines("Streak: 2", "Waste: 5D", "Stock: 0", "?? 4C").encode()),
    (GOLF, lines("id,cards,note", f'a,{DECK},"b"').encode()),
    (GOLF, json.dumps({"deals": [{"id": 1, "cards": DECK}]}).encode()),
    (GOLF, BOARD.encode("utf-16")),
    (BLACK_HOLE, lines(*columns(dealt(11, BLACK_HOLE), 17, 3)).encode()),
    (ALL_IN_A_ROW, lines("Foundations: -", *columns(DECK, 13, 4)).encode()),
    (TRIPEAKS, lines(f"Slots: {DECK[:83]}", "Waste: AS", f"Stock: {DECK[87:]}").encode()),
]
FRAGMENTS = [
    *"\n\r\t ,;|:#\"'[]{}-=.\\\0\ufeff♠",
    *("AS", "10h", "1X", "--", "Talon:", "Waste:", "Slots:", "id", "cards", "null", "1e999", "-1"),
    *(
        "??",
        "7",
        "0",
        "13",
        "K",
        "S10",
        "JK",
        "Stock:",
        "Removed:",
        "Redeals:",
        "Streak:",
        "number",
    ),
]
JSON_KEYS = ["cards", "deals", "id", "tableau", "tableau piles", "stock", "hole", "waste", "rules"]
JSON_KEYS += ["number", "position", "buried", "removed", "redeals", "streak"]

fuzz = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=200,
    suppress_health_check=list(HealthCheck),
)
fragments = st.sampled_from(FRAGMENTS)
insertions = fragments.map(str.encode) | st.binary(max_size=3)
edits = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 8), insertions), min_size=1, max_size=4)
scalars = st.one_of(st.none(), st.booleans(), st.integers(), st.floats(), fragments, st.just(DECK))
values = st.recursive(
    scalars,
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from([*JSON_KEYS, "slots"]), inner, max_size=4)
    ),
    max_leaves=8,
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz")


def edited(content, changes):
    for share, length, insertion in changes:
        place = int(share * len(content))
        content = content[:place] + insertion + content[place + length :]
    return content


def with_one_value_replaced(data, value):
    if not isinstance(value, dict | list) or not value or data.draw(st.integers(0, 5)) == 5:
        return data.draw(values)
    key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    copy = value.copy()
    copy[key] = with_one_value_replaced(data, value[key])
    return copy


def read_or_refuse(read):
    """What was read; or nothing, after a refusal that is one printable line."""
    try:
        return list(read())
    except GolfsolveError as error:
        message = str(error)
    assert message.isprintable()
    assert len(message) < 500
    return []


def check_both_readers(path, game):
    referee = checker.Referee(game.to_json())
    for deal in read_or_refuse(lambda: read_deals(path, game)):
        assert referee.replay(deal.cards, "") == len(game.slots)
        assert deal.number is None or referee.deal(deal.number) == deal.cards
    for position in read_or_refuse(lambda: read_positions(path, game)):
        check_position(game, position)


@fuzz
@given(st.sampled_from(FILES), edits)
def test_edited_files(folder, file, changes):
    game, content = file
    check_both_readers(saved(folder, edited(content, changes)), game)


@fuzz
@given(st.sampled_from(GAMES), st.lists(fragments | st.sampled_from([DECK, BOARD])))
def test_jumbled_text(folder, game, parts):
    check_both_readers(saved(folder, "".join(parts)), game)


@fuzz
@given(st.data())
def test_json_with_wrong_values(folder, data):
    sound = [
        SOLVITAIRE,
        [CARDS],
        {"deals": [{"id": "a", "cards": CARDS}], "rules": GOLF.to_json()},
        {"tableau": CARDS[:35], "waste": CARDS[35], "stock": CARDS[36:]},
        [10, 11, 13],
        [{"number": 11}],
    ]
    pyramid = {"tableau": CARDS[:28], "waste": CARDS[28:30], "stock": 9, "removed": ["AH"]}
    ending = {"tableau": ["??", *[None] * 23], "waste": ["7"], "stock": 0, "streak": 1}
    positions = [(PYRAMID, pyramid | {"redeals": 1}), (LEVELS["streaks"], {"position": ending})]
    game, value = data.draw(st.sampled_from([*((GOLF, each) for each in sound), *positions]))
    value = with_one_value_replaced(data, value)
    check_both_readers(saved(folder, json.dumps(value)), game)


@fuzz
@given(
    st.sampled_from(
        [
            lines(DECK, DECK),
            lines(f"a {DECK}", f"b {DECK}"),
            lines(row(*CARDS), row(*CARDS)),
            lines(row("id", *NUMBERED), row("a", *CARDS), row("b", *CARDS)),
            BOARD * 2,
        ]
    ),
    st.sampled_from([CARDS[0], CARDS[-1]]) | st.sampled_from(CARDS),
    st.text("0123456789ATJQKCDHSXO?", max_size=4),
)
def test_a_typo_in_the_first_of_two_deals_is_never_passed_over(folder, text, card, typo):
    path = saved(folder, text.replace(card, typo, 1))
    found = [deal.cards for deal in read_or_refuse(lambda: read_deals(path, GOLF))]
    spelled = typo.replace("10", "T").replace("0", "T")
    if spelled == card:
        assert found == [DECK, DECK]
    else:
        assert found in ([], [DECK, DECK] if spelled in (card[::-1], card[0]) else [])


SPELLINGS = [
    lambda rank, suit: rank + suit,
    lambda rank, suit: rank.replace("T", "0") + suit.lower(),
    lambda rank, suit: suit + rank.replace("T", "10"),
    lambda rank, _: rank.replace("T", "10"),
    lambda rank, _: rank + "S",
]
TITLES = ["", "", "", "Deal 7", "# a note", "-----"]


def ways_to_lay_out(game, cards):
    shape, start = Shape(game), starting_position(game, cards)
    waste, stock = start.waste or "", " ".join(start.stock)
    rows = [" ".join(start.tableau[slot] for slot in slots) for slots in shape.rows]
    piles = [" ".join(start.tableau[slot] for slot in slots) for slots in shape.columns]
    # Where rows and columns look alike, labelled lines are columns.
    tableaux = [*[rows] * (shape.widths != shape.heights), *filter(None, [piles])]
    if shape.widths != shape.widths[::-1]:
        tableaux.append(rows[::-1])
    labelled = [f"Waste: {waste}", f"Stock: {stock}"]
    return [
        *(in_lines(cards, [width] * len(cards)) for width in (1, 2, 3, 5, 7, 13, 26, 500)),
        ["Slots:", " ".join(start.tableau), *labelled],
        *(each + labelled for each in tableaux),
        *(labelled + each for each in tableaux),
        *([*each, waste, stock] for each in tableaux),
        *([*each, stock, waste] for each in tableaux),
        *([stock, waste, *each] for each in tableaux),
    ]


@settings(fuzz, max_examples=300)
@given(st.sampled_from(GAMES), st.sampled_from(SPELLINGS), st.data())
def test_any_spelling_in_any_shape_is_read_rightly_or_refused(folder, game, spell, data):
    deals = [dealt(number, game) for number in (11, 12)]
    way = data.draw(st.sampled_from(range(len(ways_to_lay_out(game, deals[0])))))
    title = data.draw(st.sampled_from(TITLES))
    texts = (lines(title, *filter(None, ways_to_lay_out(game, cards)[way])) for cards in deals)
    path = saved(folder, respelled("".join(texts), spell))

    def in_play(cards):
        return starting_position(game, cards if spell in SPELLINGS[:3] else ranks_of(cards))

    found = [in_play(deal.cards) for deal in read_or_refuse(lambda: read_deals(path, game))]
    assert found in ([], list(map(in_play, deals)))


def check_rule_file(folder, content):
    for game in read_or_refuse(lambda: [rules(file=saved(folder, content))]):
        assert checker.Referee(game.to_json()).size == len(game.slots)
        assert rules(file=saved(folder, format_rule_file(game))) == game
        assert rules(file=saved(folder, json.dumps(game.to_json()))) == game


@fuzz
@given(st.sampled_from(GAMES), st.booleans(), edits)
def test_edited_rule_files(folder, game, in_json, changes):
    text = json.dumps(game.to_json()) if in_json else format_rule_file(game)
    check_rule_file(folder, edited(text.encode(), changes))


@fuzz
@given(st.sampled_from(KEYS), values | st.text("#?. \n"))
def test_rule_files_with_wrong_values(folder, key, value):
    layout = "" if key in ("columns", "grid", "slots") else "columns = [2, 2]"
    check_rule_file(folder, lines(layout, f"{key} = {json.dumps(value)}"))


@fuzz
@given(st.sampled_from(GAMES), st.data())
def test_json_rule_files_with_wrong_values(folder, game, data):
    check_rule_file(folder, json.dumps(with_one_value_replaced(data, game.to_json())))


@fuzz
@given(edits)
def test_edited_banks(folder, changes):
    bank = numbered_bank(folder)
    path = saved(folder, edited(bank.read_bytes(), changes))
    assert read_or_refuse(lambda: read_bank(path)) in ([], list(read_bank(bank)))
    check_both_readers(path, GOLF)


@fuzz
@given(st.data())
def test_banks_with_wrong_values_under_right_digests(folder, data):
    header, *deals = map(json.loads, numbered_bank(folder).read_text().splitlines())
    parts = {"rules": header["rules"], "recipe": header["recipe"], "count": 2, "deal": deals[0]}
    name = data.draw(st.sampled_from(list(parts)))
    parts[name] = with_one_value_replaced(data, parts[name])
    body = lines(json.dumps(parts.pop("deal")), json.dumps(deals[1]))
    header |= parts | {
        "sha256": hashlib.sha256(body.encode()).hexdigest(),
        "recipe_sha256": checker.recipe_digest(parts["rules"], parts["recipe"]),
    }
    path = saved(folder, lines(json.dumps(header)) + body)
    assert [deal.number for deal in read_or_refuse(lambda: read_bank(path))] in ([], [11, 12])
    check_both_readers(path, GOLF)
