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
    NUMBERED,
    SAMPLES,
    SOLVITAIRE,
    TRIPEAKS,
    columns,
    dealt,
    lines,
    numbered_bank,
    row,
    saved,
)
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from golfsolve.bank import checker
from golfsolve.bank.bank_file import read_bank
from golfsolve.readers.reader import read_deals, read_positions
from golfsolve.solver.model.errors import GolfsolveError, InputError
from golfsolve.solver.model.rule_file import KEYS, format_rule_file, read_rule_file

GAMES = [GOLF, BLACK_HOLE, ALL_IN_A_ROW, TRIPEAKS]
FILES = [
    *((GOLF, path.read_bytes()) for path in sorted((SAMPLES / "good").iterdir())),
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
]
JSON_KEYS = ["cards", "deals", "id", "tableau", "tableau piles", "stock", "hole", "waste", "rules"]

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
    for position in read_or_refuse(lambda: read_positions(path, game)):
        cards = list(filter(None, [*position.tableau, position.waste, *position.stock]))
        assert len(cards) == len(checker.CARDS.intersection(cards))
        assert len(position.tableau) == len(game.slots)
        assert len(position.stock) <= game.stock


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
    ]
    value = with_one_value_replaced(data, data.draw(st.sampled_from(sound)))
    check_both_readers(saved(folder, json.dumps(value)), GOLF)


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
    if typo.replace("10", "T") == card:
        assert [deal.cards for deal in read_deals(path, GOLF)] == [DECK, DECK]
    else:
        with pytest.raises(InputError, match=r": line \d: "):
            list(read_deals(path, GOLF))


def check_rule_file(folder, content):
    for game in read_or_refuse(lambda: [read_rule_file(saved(folder, content))]):
        assert checker.Referee(game.to_json()).size == len(game.slots)
        assert read_rule_file(saved(folder, format_rule_file(game))) == game


@fuzz
@given(st.sampled_from(GAMES), edits)
def test_edited_rule_files(folder, game, changes):
    check_rule_file(folder, edited(format_rule_file(game).encode(), changes))


@fuzz
@given(st.sampled_from(KEYS), values | st.text("#?. \n"))
def test_rule_files_with_wrong_values(folder, key, value):
    layout = "" if key in ("columns", "grid") else "columns = [2, 2]"
    check_rule_file(folder, lines(layout, f"{key} = {json.dumps(value)}"))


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
