"""A game's calendar sets what the site file asks for against what is published already."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from golfsolve.bank.bank_file import BankDeal, read_bank, read_header
from golfsolve.jobs.job_files import naming
from golfsolve.jobs.site.dealer import Dealer
from golfsolve.jobs.site.record import GameRecord, SiteRecord
from golfsolve.jobs.site.site_file import GameSettings
from golfsolve.solver.model.errors import InputError
from golfsolve.solver.model.rules.rule_set import Rules, rules_of_play

PRACTICE_DEALS = 3


class Calendar:
    """This brings one game's part of the record up to `last_day`. It refuses to change the past."""

    def __init__(self, game: GameSettings, site: SiteRecord, last_day: date, today: date) -> None:
        self.game = game
        self.record = site.games[game.id.lower()] = _record_for(game, site)
        self.history = self._checked_history()

        def days_through(day: date) -> int:
            return max((day - game.first_day).days + 1, 0)

        # A day that players have had stays on the page, even if `last_day` is before it.
        self.length = max(days_through(last_day), min(days_through(today), len(self.record.days)))
        """The page gets this many days."""
        self.has_practice = min(last_day, today) < game.first_day

    def count_missing(self) -> int:
        return len(self._missing_practice()) + len(self._missing_days())

    def fill(self, dealer: Dealer) -> Iterator[None]:
        """Add the missing deals to the record, and yield after each, when it may be saved."""
        game, record = self.game, self.record
        for index in self._missing_practice():
            record.practice.append(dealer.deal(game, f"practice {index + 1}", game.week[index]))
            yield
        for index in self._missing_days():
            day = record.date_of(index)
            recipe, old_deal = game.week[day.weekday()], self._settled_deal(index)
            if day in game.withdrawn:
                deal = dealer.deal(game, f"{day} (withdrawn)", recipe)
                record.withdrawn[day] = old_deal.cards if old_deal else None
            else:
                deal = old_deal or dealer.deal(game, str(day), recipe)
            record.days[index : index + 1] = [deal]
            yield

    def _missing_practice(self) -> range:
        return range(len(self.record.practice), PRACTICE_DEALS if self.has_practice else 0)

    def _missing_days(self) -> list[int]:
        """List the indices of the new days, and of those that are newly withdrawn."""
        withdrawn = self.game.withdrawn - self.record.withdrawn.keys()
        indices = {(day - self.game.first_day).days for day in withdrawn}
        indices.update(range(len(self.record.days), self.length))
        return sorted(index for index in indices if index < self.length)

    def _settled_deal(self, index: int) -> BankDeal | None:
        """Return the deal that the record or the history has for a day, if either has one."""
        for deals in (self.record.days, self.history):
            if index < len(deals):
                return deals[index]
        return None

    def _checked_history(self) -> list[BankDeal]:
        path, record = self.game.history, self.record
        if path is None:
            return []
        with naming("history"):
            _require_same_play(read_header(path).rules, self.game.rules, f"{path} has other rules")
            deals = list(read_bank(path))
            for index, (deal, published) in enumerate(zip(deals, record.days, strict=False)):
                day = record.date_of(index)
                if deal.cards != published.cards and day not in record.withdrawn:
                    raise InputError(
                        f"{path} has another deal for {day} than the one that was published: "
                        "take history out, or give the game a new id"
                    )
        return deals


def _record_for(game: GameSettings, site: SiteRecord) -> GameRecord:
    """Until a game's first day is published, anything about it may change."""
    record = site.games.get(game.id.lower())
    if record is None or not (record.days or _plays_alike(record.rules, game.rules)):
        return GameRecord(game.rules, game.first_day)
    if record.days:
        way_out = "change that back, or give the game a new id"
        _require_same_play(
            record.rules, game.rules, "its days were published under other rules", way_out
        )
        if record.first_day != game.first_day:
            raise InputError(
                f"first_day is {game.first_day}, but its published days start on "
                f"{record.first_day}: {way_out}"
            )
    return replace(record, rules=game.rules, first_day=game.first_day)


def _plays_alike(one: Rules, other: Rules) -> bool:
    return not _differences(one, other)


def _differences(old: Rules, new: Rules) -> list[str]:
    """Name the keys in which the rules differ, but for their name and their labels."""
    before, after = (rules_of_play(rules).to_json() | {"variant": ""} for rules in (old, new))
    return [key for key in before | after if before.get(key) != after.get(key)]


def _require_same_play(
    old: Rules, new: Rules, fault: str, way_out: str = "give the game those rules"
) -> None:
    if keys := _differences(old, new):
        raise InputError(f"{fault}, which differ in {', '.join(keys)}: {way_out}")
