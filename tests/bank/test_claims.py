"""A bank's claims name the right lines, deals and bounds. No search is needed to list them."""

import pytest
from support import DATA

import golfsolve
from golfsolve.bank.claims import Claim, Claims, cards_of


def test_kept_deals_claim_their_scores_and_the_others_claim_to_fail():
    claims = Claims(DATA / "version-1" / "golf.jsonl")
    listed = [(each.name, each.lower_bound) for each in claims.at([0, 1, 8, 9, 10, 11, 16])]
    assert claims.total == 17
    assert listed == [
        ("line 2, deal 1", 0),
        ("deal 2, which was left out", 1),
        ("deal 9, which was left out", 1),
        ("line 3, deal 10", -2),
        ("line 4, deal 11", -4),
        ("deal 12, which was left out", 1),
        ("line 6, deal 17", -4),
    ]


@pytest.mark.parametrize(
    ("bank", "name"),
    [("version-1/own-graded", "line 2, deal 'my-deal'"), ("version-2/secret-week", "line 2")],
)
def test_a_deal_without_a_number_is_named_by_its_id_or_its_line(bank, name):
    assert next(Claims(DATA / f"{bank}.jsonl").at([0])).name == name


@pytest.mark.parametrize("shuffle", ["mulberry32", "pysolfc"])
@pytest.mark.parametrize("variant", ["golf", "black-hole", "pyramid"])
def test_a_number_that_was_left_out_is_dealt_for_the_banks_own_game(variant, shuffle):
    rules = golfsolve.rules(variant)
    cards = cards_of(Claim("", 7, 1, None), rules, shuffle)
    assert cards == golfsolve.deal(rules, 7, shuffle=shuffle).cards
