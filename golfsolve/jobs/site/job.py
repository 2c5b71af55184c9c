"""`site` deals the days that a site lacks, records them, and then writes its page."""

import logging
import os
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from golfsolve.bank.daily import DailyDeal, check_date
from golfsolve.bank.exports.web.site_page import SiteGame, site_html
from golfsolve.bank.files import locked, output_path, replacing, writing
from golfsolve.jobs.job_files import naming
from golfsolve.jobs.site.calendar import Calendar
from golfsolve.jobs.site.dealer import Dealer
from golfsolve.jobs.site.private_folder import REVISION_COMMENT, PrivateFolder
from golfsolve.jobs.site.record import SiteRecord
from golfsolve.jobs.site.site_file import SiteFile, read_site_file
from golfsolve.solver.model.progress import Progress, ProgressReport
from golfsolve.solver.model.rules.rule_set import Rules

SAVE_SECONDS = 10
"""A long run saves the record this often, so that a kill loses little work."""

log = logging.getLogger("golfsolve")


@dataclass(frozen=True)
class PublishedSite:
    """This is what a site's page holds. `rules` and `days` have an entry for each game's id."""

    page: Path
    rules: dict[str, Rules]
    days: dict[str, list[DailyDeal]]
    added: int
    """This run added this many deals."""

    def to_json(self) -> list[dict[str, Any]]:
        """Return each day of each game as plain data."""
        return [{"game": game, **day.to_json()} for game in self.days for day in self.days[game]]


def site(
    file: str | os.PathLike[str],
    day: date | None = None,
    *,
    force: bool = False,
    progress: ProgressReport | None = None,
) -> PublishedSite:
    """Bring the site that `file` describes up to `day`, by default today in UTC.

    A published day keeps its deal unless the file withdraws it. `force` goes on although the key or
    the record of days was lost, or a page of another origin is in the way.
    """
    today = today_in_utc()
    last_day = today if day is None else check_date(day, "the day")
    settings = read_site_file(Path(file))
    folder = PrivateFolder(settings)
    with writing(settings.out):
        settings.out.mkdir(parents=True, exist_ok=True)
    page = output_path(settings.out / "index.html")
    with folder.opened(page, today, force) as record:
        calendars = _calendars(settings, record, last_day, today)
        added = _fill(calendars, record, folder, progress)
        games = [_page_game(calendar) for calendar in calendars]
        html = site_html(replace(settings.page, games=games))
        with locked(page), replacing(page) as out:
            out.write(f"{html}{REVISION_COMMENT.format(record.revision)}\n".encode())
    return PublishedSite(
        page=page,
        rules={game.id: game.rules for game in games},
        days={calendar.game.id: _published_days(calendar) for calendar in calendars},
        added=added,
    )


def today_in_utc() -> date:
    return datetime.now(UTC).date()


def _calendars(
    settings: SiteFile, record: SiteRecord, last_day: date, today: date
) -> list[Calendar]:
    calendars, is_running = [], record.revision > 0
    for game in settings.games:
        with naming(f"{settings.path}: game {game.id!r}"):
            calendar = Calendar(game, record, last_day, today)
        if is_running and not calendar.record.days and calendar.length > 1:
            log.info("The game %s is new, and gets every day from %s.", game.id, game.first_day)
        calendars.append(calendar)
    return calendars


def _fill(
    calendars: Sequence[Calendar],
    record: SiteRecord,
    folder: PrivateFolder,
    progress: ProgressReport | None,
) -> int:
    """Deal and save whatever is missing, and return how many deals that was."""
    histories = (deal.cards for calendar in calendars for deal in calendar.history)
    dealer = Dealer(folder.key, [*record.used_cards(), *histories])
    total = sum(calendar.count_missing() for calendar in calendars)
    report, done, saved_at = progress or (lambda _: None), 0, time.monotonic()
    report(Progress(done, total, done, total))
    for calendar in calendars:
        for _ in calendar.fill(dealer):
            done += 1
            if time.monotonic() - saved_at >= SAVE_SECONDS:
                folder.save(record)
                saved_at = time.monotonic()
            report(Progress(done, total, done, total))
    if done:
        folder.save(record)
    return done


def _page_game(calendar: Calendar) -> SiteGame:
    game, record = calendar.game, calendar.record
    return SiteGame(
        id=game.id,
        title=game.title,
        rules=game.rules,
        first_day=game.first_day,
        days=record.days[: calendar.length],
        practice=record.practice if calendar.has_practice else (),
        withdrawn=record.withdrawn.keys(),
    )


def _published_days(calendar: Calendar) -> list[DailyDeal]:
    record = calendar.record
    return [DailyDeal(record.date_of(i), record.days[i]) for i in range(calendar.length)]
