"""This module reads a site file, and refuses a bad one before any work is done."""

import re
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from golfsolve.bank.exports.web.site_page import Site
from golfsolve.bank.recipe import FromKey, Recipe
from golfsolve.jobs.generate.recipes import recipe_for
from golfsolve.jobs.job_files import (
    check_keys,
    naming,
    path_at,
    read_bytes,
    read_toml,
    tables_at,
    text_at,
)
from golfsolve.solver.model.errors import InputError, quoted
from golfsolve.solver.model.grading.difficulty import ANY, parse_difficulty
from golfsolve.solver.model.rules.rule_set import Rules
from golfsolve.solver.model.rules.variants import rules as rules_from_options
from golfsolve.solver.model.text import decode

PAGE_KEYS = ("title", "description", "url", "image", "results_url")
SITE_KEYS = (*PAGE_KEYS, "first_day", "out", "theme", "games")
RULE_KEYS = ("variant", "level", "draw", "passes", "stock_top", "stock", "points")
LIMIT_KEYS = ("max_left", "max_nodes")
GAME_KEYS = (
    *("id", "title", "rules", *RULE_KEYS),
    *("fair", "week", *LIMIT_KEYS, "first_day", "withdrawn", "history"),
)
DAYS_IN_A_WEEK = 7

_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}")


@dataclass(frozen=True)
class GameSettings:
    id: str
    title: str | None
    rules: Rules
    first_day: date
    week: tuple[Recipe, ...]
    """Each weekday, from Monday, has the recipe that its deal must meet."""
    withdrawn: frozenset[date]
    history: Path | None


@dataclass(frozen=True)
class SiteFile:
    path: Path
    out: Path
    page: Site
    """This has the page's title and looks, and no games yet."""
    games: tuple[GameSettings, ...]


def read_site_file(path: Path) -> SiteFile:
    table = read_toml(path)
    with naming(str(path)):
        check_keys(table, SITE_KEYS, required=("title", "first_day", "games"))
        folder, first_day = path.parent, _date(table["first_day"], "first_day")
        out = path_at(table, "out", folder) or folder / "public"
        page, games = _page(table, folder), _games(tables_at(table, "games"), first_day, folder)
        return SiteFile(path, out, page, games)


def _page(table: dict[str, Any], folder: Path) -> Site:
    theme = table.get("theme", {})
    if not isinstance(theme, dict):
        raise InputError(f"theme must be a table under [theme], not {quoted(theme)}")
    css = ""
    if css_file := path_at(theme, "css", folder):
        with naming("css"):
            css = decode(read_bytes(css_file))
    colours = {name: colour for name, colour in theme.items() if name != "css"}
    texts: dict[str, Any] = {key: text_at(table, key) for key in PAGE_KEYS}
    return Site(games=(), theme=colours, css=css, **texts)


def _games(tables: list[dict[str, Any]], first_day: date, folder: Path) -> tuple[GameSettings, ...]:
    games: dict[str, GameSettings] = {}
    for number, table in enumerate(tables, 1):
        with naming(f"game {quoted(table.get('id', number))}"):
            game = _game(table, first_day, folder)
            if other := games.get(game.id.lower()):
                raise InputError(f"an earlier game has the id {other.id}, and case does not count")
        games[game.id.lower()] = game
    return tuple(games.values())


def _game(table: dict[str, Any], first_day: date, folder: Path) -> GameSettings:
    for key in table:
        if key in SITE_KEYS and key not in GAME_KEYS:
            raise InputError(f"{key} belongs at the top of the file, above every [table]")
    check_keys(table, GAME_KEYS, required=("id",))
    if not (isinstance(table["id"], str) and _ID.fullmatch(table["id"])):
        raise InputError(
            "id goes into links, so it must be text of up to 40 ASCII letters, digits, - and _, "
            "which starts with a letter or a digit"
        )
    options = {key: table[key] for key in RULE_KEYS if key in table}
    rules = rules_from_options(file=path_at(table, "rules", folder), **options)
    first_day = _date(table.get("first_day", first_day), "first_day")
    return GameSettings(
        id=table["id"],
        title=text_at(table, "title"),
        rules=rules,
        first_day=first_day,
        week=_week(table, rules),
        withdrawn=_withdrawn(table.get("withdrawn", []), first_day),
        history=path_at(table, "history", folder),
    )


def _week(table: dict[str, Any], rules: Rules) -> tuple[Recipe, ...]:
    week, fair = table.get("week", ANY), table.get("fair", False)
    if not isinstance(fair, bool):
        raise InputError(f"fair must be true or false, with no quotes, not {quoted(fair)}")
    entries = week.split(",") if isinstance(week, str) else week
    if not isinstance(entries, list) or len(entries) not in (1, DAYS_IN_A_WEEK):
        given = len(entries) if isinstance(entries, list) else quoted(week)
        raise InputError(
            f"week must list 7 difficulties, Monday to Sunday, or one for every day, not {given}"
        )
    with naming("week"):
        bands = parse_difficulty(entries) * (DAYS_IN_A_WEEK // len(entries))
    limits = {key: table[key] for key in LIMIT_KEYS if key in table}
    any_key = FromKey("")  # The filters do not depend on the source.
    return tuple(
        recipe_for(rules, any_key, fair=fair, difficulty=band.name, **limits) for band in bands
    )


def _withdrawn(listed: object, first_day: date) -> frozenset[date]:
    if not isinstance(listed, list):
        raise InputError("withdrawn must be a list of dates in brackets, such as [2027-01-09]")
    days = frozenset(_date(day, "each day in withdrawn") for day in listed)
    if days and min(days) < first_day:
        raise InputError(f"withdrawn has {min(days)}, which is before first_day, {first_day}")
    return days


def _date(value: object, what: str) -> date:
    if type(value) is not date:
        given = value.isoformat() if isinstance(value, date) else quoted(value)
        raise InputError(
            f"{what} must be a date such as 2027-01-04, with no quotes and no time, not {given}"
        )
    return value
