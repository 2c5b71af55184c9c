"""Our own banks and exports as a source of deals."""

from dataclasses import replace

import pytest
from deal_files import (
    ALL_IN_A_ROW,
    BLACK_HOLE,
    DECK,
    GOLF,
    LEVELS,
    OTHER_DECK,
    PYRAMID,
    bank_of,
    deals_in,
    dealt,
    numbered_bank,
    refusal_of,
)

from golfsolve.bank.exports.export import export
from golfsolve.bank.recipe import FromFile, FromKey, FromNumbers
from golfsolve.readers.reader import read_deals
from golfsolve.solver.model.deals.pysol import pysol_deal
from golfsolve.solver.model.deals.values import Deal
from golfsolve.solver.model.errors import CheckError
from golfsolve.solver.model.rules.variants import rules

FROM_FILE = FromFile(2)


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_a_bank_keeps_its_numbers_at_another_level(tmp_path, encoding, line_end):
    content = numbered_bank(tmp_path).read_text().replace("\n", line_end).encode(encoding)
    deals = deals_in(tmp_path, content, rules("golf", "strict", "stuck"))
    assert deals == [Deal(DECK, 11), Deal(OTHER_DECK, 12)]


def test_a_bank_of_a_users_deals_keeps_ids_and_numbers(tmp_path):
    bank = bank_of(tmp_path, [(None, DECK, "mine"), (12, OTHER_DECK, None)], source=FROM_FILE)
    assert list(read_deals(bank, GOLF)) == [Deal(DECK, id="mine"), Deal(OTHER_DECK, 12)]


def test_a_pysolfc_number_becomes_an_id(tmp_path):
    cards = pysol_deal("golf", 24)
    bank = bank_of(tmp_path, [(24, cards, None)], source=FromNumbers("pysolfc", 1))
    assert list(read_deals(bank, GOLF)) == [Deal(cards, id="pysolfc-24")]


def test_a_number_is_kept_only_if_it_deals_the_same_cards(tmp_path):
    open_hole = replace(BLACK_HOLE, waste="dealt")
    lucky = next(number for number in range(12, 999) if dealt(number).endswith("AS"))
    deals = [(number, dealt(number, BLACK_HOLE), None) for number in (11, lucky)]
    assert list(read_deals(bank_of(tmp_path, deals, BLACK_HOLE), open_hole)) == [
        Deal(dealt(11, BLACK_HOLE)),
        Deal(dealt(lucky), lucky),
    ]


def test_a_bank_of_another_layout_is_refused(tmp_path):
    assert refusal_of(tmp_path, numbered_bank(tmp_path).read_bytes(), BLACK_HOLE) == (
        "line 1: the bank is of another layout: golf has 7 columns of 5, "
        "but black-hole has 17 columns of 3"
    )


DAMAGE = {
    "line 3: the bank ends after 1 of 2 deals": lambda text: text[: text.rindex("{")],
    "line 3: the line has no end": lambda text: text[:-9],
    "line 1: the line has no end": lambda text: text[:60],
    "line 2, deal 11: the deck has QD more than once": lambda text: text.replace("TS", "QD"),
    "line 1: sha256 does not match": lambda text: text.replace(": 12,", ":12,"),
    "line 1: the bank has version 99": lambda text: text.replace('"version": 1', '"version": 99'),
}


@pytest.mark.parametrize("message", DAMAGE)
def test_a_damaged_bank_is_refused(tmp_path, message):
    text = DAMAGE[message](numbered_bank(tmp_path).read_text())
    assert refusal_of(tmp_path, text, error=CheckError).startswith(message)


def test_a_reformatted_bank_does_not_pass_unchecked(tmp_path):
    text = numbered_bank(tmp_path).read_text().replace("{", "{\n")
    assert refusal_of(tmp_path, text).startswith("line 1: a bank's header must be the file's first")


@pytest.mark.parametrize("form", ["json", "csv", "boards"])
@pytest.mark.parametrize("game", [GOLF, BLACK_HOLE, ALL_IN_A_ROW], ids=lambda game: game.variant)
def test_exports_read_back(tmp_path, form, game):
    export(numbered_bank(tmp_path, game), form, out=tmp_path / "export", solutions=True)
    deals = list(read_deals(tmp_path / "export", game))
    assert deals == [Deal(dealt(11, game)), Deal(dealt(12, game))]


@pytest.mark.parametrize("form", ["json", "csv", "numbers"])
@pytest.mark.parametrize(
    "game",
    [PYRAMID, *(game for game in LEVELS.values() if not game.points)],
    ids=lambda game: game.variant,
)
def test_banks_and_exports_of_any_rules_read_back(tmp_path, form, game):
    bank = numbered_bank(tmp_path, game)
    export(bank, form, out=tmp_path / "export")
    deals = [Deal(dealt(number, game), number) for number in (11, 12)]
    assert list(read_deals(bank, game)) == deals
    assert [deal.cards for deal in read_deals(tmp_path / "export", game)] == [
        d.cards for d in deals
    ]


def test_a_number_is_not_kept_under_another_order_of_dealing(tmp_path):
    deals = read_deals(numbered_bank(tmp_path), rules("golf", order="51-0"))
    assert list(deals) == [Deal(DECK), Deal(OTHER_DECK)]


def test_a_secret_bank_has_no_numbers(tmp_path):
    bank = bank_of(tmp_path, [(None, DECK, None)], source=FromKey("0" * 16, 1))
    assert list(read_deals(bank, GOLF)) == [Deal(DECK)]


@pytest.mark.parametrize("form", ["json", "csv"])
def test_exports_keep_awkward_ids(tmp_path, form):
    ids = ["=1+1", "'quoted'", '#1, "a"', "AS KS", "♠ é", "-"]
    deals = [(None, dealt(number), deal_id) for number, deal_id in enumerate(ids)]
    export(bank_of(tmp_path, deals, source=FROM_FILE), form, out=tmp_path / "export")
    assert [deal.id for deal in read_deals(tmp_path / "export", GOLF)] == ids
