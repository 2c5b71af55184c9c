"""The record holds every deal that a site has published. docs/site.md gives its format.

The checker replayed each deal before it came here, and a digest vouches for it from then on. So an
old day costs a run no more than its line on the page does.
"""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from golfsolve.bank.bank_file import BankDeal, json_line
from golfsolve.bank.files import open_input, replacing
from golfsolve.solver.model.errors import CheckError
from golfsolve.solver.model.grading.grades import Difficulty, Grade
from golfsolve.solver.model.rules.rule_set import Rules
from golfsolve.solver.model.rules.settings import rules_from_settings

FORMAT, VERSION = "golfsolve-site", 1


@dataclass
class GameRecord:
    rules: Rules
    first_day: date
    days: list[BankDeal] = field(default_factory=list)
    """Each day from `first_day` on has its deal here."""
    practice: list[BankDeal] = field(default_factory=list)
    withdrawn: dict[date, str | None] = field(default_factory=dict)
    """Each day that has had its new deal maps to the cards that it lost, if it had any yet."""

    def date_of(self, index: int) -> date:
        return self.first_day + timedelta(index)


@dataclass
class SiteRecord:
    key_id: str | None = None
    """This is None until the key is made."""
    games: dict[str, GameRecord] = field(default_factory=dict)
    """The ids are in lower case. A game stays here when it leaves the site file."""

    @property
    def revision(self) -> int:
        """This count rises with each day that is dealt or withdrawn, and never falls."""
        return sum(len(game.days) + len(game.withdrawn) for game in self.games.values())

    def used_cards(self) -> Iterator[str]:
        for game in self.games.values():
            yield from (deal.cards for deal in (*game.practice, *game.days))
            yield from filter(None, game.withdrawn.values())


def write_record(path: Path, record: SiteRecord) -> None:
    body = b"".join(map(json_line, _lines(record)))
    header = {"format": FORMAT, "version": VERSION, "sha256": hashlib.sha256(body).hexdigest()}
    with replacing(path) as file:
        file.write(json_line(header | {"key_id": record.key_id}) + body)


def _lines(record: SiteRecord) -> Iterator[dict[str, Any]]:
    for name, game in record.games.items():
        yield {"game": name, "first_day": str(game.first_day), "rules": game.rules.to_json()}
        for deal in game.practice:
            yield {"game": name, "date": None, **deal.to_json()}
        for index, deal in enumerate(game.days):
            day = game.date_of(index)
            replaces = {"replaces": game.withdrawn[day]} if day in game.withdrawn else {}
            yield {"game": name, "date": str(day), **deal.to_json(), **replaces}


def read_record(path: Path) -> SiteRecord:
    with open_input(path) as file:
        # Git may check the file out with Windows' line ends.
        first_line, _, body = file.read().replace(b"\r\n", b"\n").partition(b"\n")
    record = SiteRecord(_checked_header(path, first_line, body).get("key_id"))
    for line in map(json.loads, body.splitlines()):
        if "rules" in line:
            rules = rules_from_settings(line["rules"])
            record.games[line["game"]] = GameRecord(rules, date.fromisoformat(line["first_day"]))
            continue
        game = record.games[line["game"]]
        (game.days if line["date"] else game.practice).append(_deal(line))
        if "replaces" in line:
            game.withdrawn[date.fromisoformat(line["date"])] = line["replaces"]
    return record


def _checked_header(path: Path, line: bytes, body: bytes) -> dict[str, Any]:
    try:
        header: dict[str, Any] = json.loads(line)
        if header["format"] == FORMAT and header["version"] > VERSION:
            raise CheckError(f"{path} has version {header['version']}: it needs a newer golfsolve")
        if header["sha256"] == hashlib.sha256(body).hexdigest():
            return header
    except (ValueError, KeyError, TypeError):
        pass
    raise CheckError(
        f"{path}, the record of published days, is damaged or was edited: restore it from a backup"
    )


def _deal(line: dict[str, Any]) -> BankDeal:
    known = {each.name: line[each.name] for each in fields(BankDeal) if each.name in line}
    if "difficulty" in line:
        tier = Difficulty(line["difficulty"])
        known["grade"] = Grade(line["win_chance"], line["mean_score"], tier)
    return BankDeal(**known, has_points="best_points" in line)
