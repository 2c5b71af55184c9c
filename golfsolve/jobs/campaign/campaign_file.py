"""This module reads a campaign file, and refuses a bad one before any work is done."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from golfsolve.jobs.campaign.levels import Request
from golfsolve.jobs.job_files import check_keys, naming, path_at, read_toml, tables_at
from golfsolve.solver.model.cards import MOST_CARDS
from golfsolve.solver.model.errors import InputError, name_among, quoted, whole_number
from golfsolve.solver.model.grading.grades import Player
from golfsolve.solver.model.rules.options import FamilyName
from golfsolve.solver.model.rules.rule_set import Rules, rules_of_play
from golfsolve.solver.model.rules.variants import rules as rules_from_options

DEFAULTS = {"player": Player.PLANNER, "deals": 50, "max_nodes": 20_000}
CAMPAIGN_KEYS = (*DEFAULTS, "levels")
RULE_KEYS = ("variant", "level", "draw")
LEVEL_KEYS = ("rules", *RULE_KEYS, "win_rate", "stock", "near_miss")
MOST_DEALS = 5000


@dataclass(frozen=True)
class LevelSettings:
    rules: Rules
    """These are as the designer gave them, with their name and labels."""
    rule_file: Path | None
    request: Request


def read_campaign_file(path: Path) -> list[LevelSettings]:
    table = read_toml(path)
    with naming(str(path)):
        check_keys(table, CAMPAIGN_KEYS, required=("levels",))
        settings = DEFAULTS | table
        shared = {
            "player": name_among((Player.PLANNER, Player.CASUAL), settings["player"], "player"),
            "deals": whole_number(settings["deals"], "deals", 1, MOST_DEALS),
            "max_nodes": whole_number(settings["max_nodes"], "max_nodes", 1),
        }
        levels, twins = [], Counter[Request]()
        for number, entry in enumerate(tables_at(table, "levels"), 1):
            with naming(f"level {number}"):
                level = _level(entry, path.parent, shared)
            request = replace(level.request, twins_before=twins[level.request])
            levels.append(replace(level, request=request))
            twins[level.request] += 1
        return levels


def _level(table: dict[str, Any], folder: Path, shared: dict[str, Any]) -> LevelSettings:
    for key in table:
        if key in DEFAULTS:
            raise InputError(f"{key} belongs at the top of the file, above every [[levels]]")
    check_keys(table, LEVEL_KEYS, required=("win_rate",))
    rule_file = path_at(table, "rules", folder)
    if rule_file is None and "variant" not in table:
        raise InputError("rules is missing: name a rule file, or give a variant instead")
    with naming("rules"):
        options = {key: table[key] for key in RULE_KEYS if key in table}
        rules = rules_from_options(file=rule_file, **options)
        if rules.family is not FamilyName.GOLF:
            raise InputError(
                f"a campaign cannot have the {rules.family} family, "
                "because a pack's moves cannot hold its pairs of cards"
            )
    stocks = _stocks(table.get("stock", rules.stock))
    with naming(f"stock {stocks[-1]}"):
        largest = replace(rules_of_play(rules), variant="level", stock=stocks[-1])
    near_miss = _share(table, "near_miss") if "near_miss" in table else None
    request = Request(largest, stocks, _share(table, "win_rate"), near_miss, **shared)
    return LevelSettings(rules, rule_file, request)


def _stocks(given: object) -> tuple[int, ...]:
    sizes = given if isinstance(given, list) else [given]
    if isinstance(given, str):
        span = re.fullmatch(r"\s*([0-9]{1,3})\s*(?:-\s*([0-9]{1,3})\s*)?", given)
        sizes = list(range(int(span[1]), int(span[2] or span[1]) + 1)) if span else []
    if not sizes:
        raise InputError(
            'stock must be a number of cards, a rising range such as "8-24", '
            f"or a list such as [8, 12, 16], not {quoted(given)}"
        )
    return tuple(sorted({whole_number(size, "stock", 0, MOST_CARDS) for size in sizes}))


def _share(table: dict[str, Any], key: str) -> float:
    share = table[key]
    if type(share) not in (int, float) or not 0 <= share <= 1:
        raise InputError(
            f"{key} must be a number from 0 to 1, such as 0.35 for 35%, not {quoted(share)}"
        )
    return float(share)
