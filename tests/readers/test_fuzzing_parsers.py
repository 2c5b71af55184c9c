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
    lines,
    numbered_bank,
    ranks_of,
    row,
    saved,
)
from hypothesis import example, given, settings
from hypothesis import strategies as st

from golfsolve.bank import checker
from golfsolve.bank.bank_file import read_bank
from golfsolve.jobs.game_files import read_positions
from golfsolve.readers.reader import read_deals
from golfsolve.solver.model.deals.positions import check_position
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
        if path.stem != "numbered-cards"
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
JSON_KEYS += [
    "number",
    "position",
    "buried",
    "removed",
    "redeals",
    "streak",
    "moves",
    "rank",
    "suit",
]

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


def test_the_files_to_be_edited_are_read_as_they_stand(folder):
    """Otherwise, a reader that refused everything would pass the tests that edit them."""
    for game, content in FILES:
        assert list(read_positions(saved(folder, content), game))
    for game in GAMES:
        for text in (json.dumps(game.to_json()), format_rule_file(game)):
            assert rules(file=saved(folder, text)) == game
    assert [deal.number for deal in read_deals(numbered_bank(folder), GOLF)] == [11, 12]


@settings(max_examples=25)
@given(st.sampled_from(FILES), edits)
def test_edited_files(folder, file, changes):
    game, content = file
    check_both_readers(saved(folder, edited(content, changes)), game)


@pytest.mark.slow
@given(st.sampled_from(GAMES), st.lists(fragments | st.sampled_from([DECK, BOARD])))
def test_jumbled_text(folder, game, parts):
    check_both_readers(saved(folder, "".join(parts)), game)


@pytest.mark.slow
@given(st.data())
def test_json_with_wrong_values(folder, data):
    sound = [
        SOLVITAIRE,
        [CARDS],
        {"deals": [{"id": "a", "cards": CARDS}], "rules": GOLF.to_json()},
        {"tableau": CARDS[:35], "waste": CARDS[35], "stock": CARDS[36:]},
        [10, 11, 13],
        [{"number": 11}],
        {"seeds": [11]},
        {"number": 11, "moves": ["6D", "draw"], "rules": GOLF.to_json()},
        json.loads((SAMPLES / "public" / "card-objects.json").read_text()),
    ]
    pyramid = {"tableau": CARDS[:28], "waste": CARDS[28:30], "stock": 9, "removed": ["AH"]}
    ending = {"tableau": ["??", *[None] * 23], "waste": ["7"], "stock": 0, "streak": 1}
    positions = [(PYRAMID, pyramid | {"redeals": 1}), (LEVELS["streaks"], {"position": ending})]
    game, value = data.draw(st.sampled_from([*((GOLF, each) for each in sound), *positions]))
    assert list(read_positions(saved(folder, json.dumps(value)), game))
    value = with_one_value_replaced(data, value)
    check_both_readers(saved(folder, json.dumps(value)), game)


@settings(max_examples=40)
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
@example(BOARD * 2, "TS", "10S")
def test_a_typo_in_the_first_of_two_deals_is_never_passed_over(folder, text, card, typo):
    path = saved(folder, text.replace(card, typo, 1))
    found = [deal.cards for deal in read_or_refuse(lambda: read_deals(path, GOLF))]
    spelled = typo.replace("10", "T").replace("0", "T")
    if spelled == card:
        assert found == [DECK, DECK]
    elif found and spelled not in (card[::-1], card[0]):  # Only a suit can be wrong.
        assert card[0] in spelled
        assert (ranks_of(found[0]), found[1:]) == (ranks_of(DECK), [DECK])
    else:
        assert found in ([], [DECK, DECK])


def check_rule_file(folder, content):
    for game in read_or_refuse(lambda: [rules(file=saved(folder, content))]):
        assert checker.Referee(game.to_json()).size == len(game.slots)
        assert rules(file=saved(folder, format_rule_file(game))) == game
        assert rules(file=saved(folder, json.dumps(game.to_json()))) == game


@pytest.mark.slow
@given(st.sampled_from(GAMES), st.booleans(), edits)
def test_edited_rule_files(folder, game, in_json, changes):
    text = json.dumps(game.to_json()) if in_json else format_rule_file(game)
    check_rule_file(folder, edited(text.encode(), changes))


@pytest.mark.slow
@given(st.sampled_from(KEYS), values | st.text("#?. \n"))
def test_rule_files_with_wrong_values(folder, key, value):
    layout = "" if key in ("columns", "grid", "slots") else "columns = [2, 2]"
    check_rule_file(folder, lines(layout, f"{key} = {json.dumps(value)}"))


@pytest.mark.slow
@given(st.sampled_from(GAMES), st.data())
def test_json_rule_files_with_wrong_values(folder, game, data):
    check_rule_file(folder, json.dumps(with_one_value_replaced(data, game.to_json())))


@pytest.mark.slow
@given(edits)
def test_edited_banks(folder, changes):
    bank = numbered_bank(folder)
    path = saved(folder, edited(bank.read_bytes(), changes))
    assert read_or_refuse(lambda: read_bank(path)) in ([], list(read_bank(bank)))
    check_both_readers(path, GOLF)


@pytest.mark.slow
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
