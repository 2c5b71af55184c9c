"""A site keeps its key and its record in a private folder, beside the site file.

A run writes the record, then the key if it is new, and the page last, each whole or not at all. So
no kill leaves a key without a record, or a page that is ahead of it. Either means that the record
was lost, and dealing those days again might change them.
"""

import logging
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path

from golfsolve.bank.files import locked, open_input, real_path, replacing, writing
from golfsolve.jobs.site.record import SiteRecord, read_record, write_record
from golfsolve.jobs.site.site_file import SiteFile
from golfsolve.solver.model.errors import InputError
from golfsolve.sources.secret import KEY_BYTES, SecretSource
from golfsolve.work.batches import SourceOffset

REVISION_COMMENT = "<!-- golfsolve site, revision {} -->"
"""The page ends with this, which holds the record's revision."""

log = logging.getLogger("golfsolve")


class PrivateFolder:
    def __init__(self, site: SiteFile) -> None:
        self._site = site
        self.path = site.path.with_name(f"{site.path.stem}.private")
        self.key, self._record = self.path / "secret.key", self.path / "days.jsonl"
        self._refuse_publishing_secrets()

    @contextmanager
    def opened(self, page: Path, today: date, force: bool) -> Iterator[SiteRecord]:
        """Keep other runs out, and yield the record. `force` goes on after a file was lost."""
        with writing(self.path):
            self.path.mkdir(mode=0o700, exist_ok=True)
        with locked(self._record):
            record = read_record(self._record) if self._record.exists() else SiteRecord()
            if not force:
                self._refuse_lost_days(record, page, today)
            self._match_key(record, force)
            yield record

    def save(self, record: SiteRecord) -> None:
        write_record(self._record, record)

    def _refuse_publishing_secrets(self) -> None:
        site = self._site
        histories = [game.history for game in site.games if game.history]  # They hold later days.
        for secret in (site.path, self.path, *histories):
            if _is_within(secret, site.out):
                raise InputError(
                    f"{site.path}: out would publish {secret}: give the page a folder of its own"
                )
        if _is_within(site.out, self.path):
            raise InputError(f"{site.path}: out is within {self.path}, which must stay private")

    def _refuse_lost_days(self, record: SiteRecord, page: Path, today: date) -> None:
        revision = _revision_of(page)
        is_new = not self._record.exists()
        if (is_new and self.key.exists()) or (revision or 0) > record.revision:
            raise InputError(
                f"{self._record}, the record of published days, is "
                f"{'missing' if is_new else f'older than {page}'}: restore it, or deal the lost "
                "days again with `force`, which changes them unless the key, the site file and "
                "golfsolve are as they were"
            )
        # A game that has past days and no history would get them dealt anew.
        begun = [game for game in self._site.games if game.history or game.first_day < today]
        keeps_days = begun and all(game.history for game in begun)
        if page.exists() and revision is None and not (record.games or keeps_days):
            raise InputError(
                f"{page} exists, and is not this site's: name each game's bank as its history "
                "to keep that page's days, or replace it with `force`"
            )

    def _match_key(self, record: SiteRecord, force: bool) -> None:
        key_id = self._key_id() if self.key.exists() else None
        if key_id and key_id == record.key_id:
            return
        if record.key_id and not force:
            raise InputError(
                f"{self.key} is {'not the key of this site' if key_id else 'missing'}: restore "
                "the key, or go on with a new one by `force`, which keeps every published day"
            )
        if key_id is None:
            self.save(record)
            with locked(self.key), replacing(self.key) as file:
                Path(file.name).chmod(0o600)
                file.write(secrets.token_hex(KEY_BYTES).encode() + b"\n")
            log.info("Made a new key in %s. Keep that folder private, and back it up.", self.path)
        record.key_id = self._key_id()
        self.save(record)

    def _key_id(self) -> str:
        return SecretSource(self._site.games[0].rules, self.key).origin(SourceOffset()).key_id


def _revision_of(page: Path) -> int | None:
    if not page.is_file():
        return None
    with open_input(page) as file:
        found = re.search(REVISION_COMMENT.format(r"(\d+)").encode() + rb"\s*\Z", file.read())
    return int(found[1]) if found else None


def _is_within(path: Path, folder: Path) -> bool:
    """Tell whether `path` is `folder` or lies under it, even on a disk that ignores case."""
    path, folder = real_path(path), real_path(folder)
    for each in (path, *path.parents):
        with suppress(OSError):
            if each == folder or each.samefile(folder):
                return True
    return False
