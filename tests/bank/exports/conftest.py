import json
from functools import cache

import pytest
from front_end_kit import HOSTILE_IDS, HOSTILE_NAME, ONE_WAY, OWN_LAYOUTS
from support import DATA

import golfsolve
from golfsolve.bank.bank_file import BankDeal, json_line, write_bank
from golfsolve.bank.checker import Referee
from golfsolve.bank.recipe import FromNumbers, Recipe


@pytest.fixture(scope="session")
def bank(tmp_path_factory):
    """Generates a bank of a variant, a level's file or one of OWN_LAYOUTS, once for each call."""

    @cache
    def generate(name="golf", level=None, draw=None, count=12, **options):
        folder = tmp_path_factory.mktemp("bank")
        if name in OWN_LAYOUTS:
            (folder / f"{name}.toml").write_text(OWN_LAYOUTS[name])
            rules = golfsolve.rules(None, level, draw, file=folder / f"{name}.toml")
        elif (DATA / "levels" / name).exists():
            rules = golfsolve.rules(None, level, draw, file=DATA / "levels" / name)
        else:
            rules = golfsolve.rules(name, level, draw)
        if options.get("secret") is True:
            options["secret"] = folder / "key"
        golfsolve.generate(rules, count=count, out=folder / "bank.jsonl", jobs=1, **options)
        return folder / "bank.jsonl"

    return generate


@pytest.fixture(scope="session")
def empty_bank(tmp_path_factory):
    """What `generate` leaves when its source ends before any deal has passed."""
    path = tmp_path_factory.mktemp("bank") / "empty.jsonl"
    write_bank(path, golfsolve.rules(), Recipe(FromNumbers("mulberry32", 1)), 0, [])
    return path


@pytest.fixture(scope="session")
def fair_bank(tmp_path_factory):
    """One deal, whose fair solution parts from its solution at the first move."""
    path = tmp_path_factory.mktemp("bank") / "fair.jsonl"
    cards = Referee(ONE_WAY.to_json()).deal(1)
    deal = BankDeal(1, cards, 0, "6C 7D 8H 2S 3S", fair_solution="8H 7D 6C 2S 3S")
    recipe = Recipe(FromNumbers("mulberry32", 1), expert=1)
    write_bank(path, ONE_WAY, recipe, 1, [json_line(deal.to_json())])
    return path


@pytest.fixture(scope="session")
def hostile_bank(tmp_path_factory):
    """Winnable deals from a file, whose ids and rule set's name look like code."""
    folder = tmp_path_factory.mktemp("bank")
    (folder / "rules.toml").write_text(
        f"name = {json.dumps(HOSTILE_NAME)}\ncolumns = [2, 2, 2, 2, 2, 2, 2]"
    )
    rules = golfsolve.rules(file=folder / "rules.toml")
    dealer = Referee(rules.to_json())
    deals = [{"id": name, "cards": dealer.deal(number)} for number, name in enumerate(HOSTILE_IDS)]
    (folder / "deals.json").write_text(json.dumps(deals))
    path = folder / "bank.jsonl"
    golfsolve.generate(rules, count=len(deals), out=path, deals_from=folder / "deals.json", jobs=1)
    return path
