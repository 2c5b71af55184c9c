"""The finished levels are kept beside the pack, each under a digest of what was asked of it.

Line 1 names the format and the campaign file. Each further line is a checksum, a tab and a level.
Lines are appended as levels finish. One that a kill cut short fails its checksum, and is left out.
"""

import json
import os
import zlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from golfsolve.bank.bank_file import json_line
from golfsolve.bank.files import is_same_path, open_input, real_path, replacing, writing
from golfsolve.jobs.campaign.levels import Fit, FittedDeal, Request
from golfsolve.solver.families import family_of
from golfsolve.solver.model.errors import InputError

FORMAT, VERSION = "golfsolve-campaign-levels", 1


class SavedLevels:
    def __init__(self, path: Path, campaign_file: Path, force: bool) -> None:
        self._path, self._campaign_file = path, campaign_file
        self._fits: dict[str, Fit] = {}
        if path.exists():
            self._read(force)
        self._rewrite()

    def get(self, request: Request) -> Fit | None:
        return self._fits.get(_key(request))

    def add(self, request: Request, fit: Fit) -> None:
        self._fits[_key(request)] = fit
        with writing(self._path), self._path.open("ab") as file:
            file.write(_line(_key(request), fit))

    def keep_only(self, requests: Iterable[Request]) -> None:
        self._fits = {key: self._fits[key] for key in map(_key, requests)}
        self._rewrite()

    def _read(self, force: bool) -> None:
        with open_input(self._path) as file:
            if (objection := self._objection(file.readline())) and not force:
                raise InputError(f"{self._path} {objection}: choose another `out`, or use `force`")
            for line in file:
                checksum, _, body = line.rstrip().partition(b"\t")
                if checksum == b"%08x" % zlib.crc32(body) and not objection:
                    level = json.loads(body)
                    deals = [FittedDeal(**deal) for deal in level["deals"]]
                    self._fits[level["key"]] = Fit(level["stock"], deals)

    def _objection(self, first_line: bytes) -> str | None:
        with suppress(ValueError, KeyError, TypeError, RecursionError):
            header = json.loads(first_line)
            if header["format"] == FORMAT:
                if header["version"] > VERSION:
                    return "was saved by a newer golfsolve"
                owner = real_path(self._path).parent / header["campaign"]
                # A campaign file that is gone was renamed or moved, and this may well be it.
                is_ours = is_same_path(owner, self._campaign_file) or not owner.exists()
                return None if is_ours else f"and its pack belong to {real_path(owner)}"
        return "is in the way of the campaign's saved levels"

    def _rewrite(self) -> None:
        campaign = str(real_path(self._campaign_file))
        with suppress(ValueError):  # On Windows no relative path leads to another drive.
            campaign = os.path.relpath(campaign, real_path(self._path).parent)
        with replacing(self._path) as file:
            file.write(json_line({"format": FORMAT, "version": VERSION, "campaign": campaign}))
            file.writelines(_line(key, fit) for key, fit in self._fits.items())


def _key(request: Request) -> str:
    """A player that has changed would have other win chances, so its versions are in the key.

    The size of the stock can decide which version plays.
    """
    version_of = family_of(request.rules).grader_version
    versions = {version_of(replace(request.rules, stock=stock)) for stock in request.stocks}
    return "-".join([request.digest(), *map(str, sorted(versions))])


def _line(key: str, fit: Fit) -> bytes:
    body = json.dumps({"key": key, **asdict(fit)}).encode()
    return b"%08x\t%s\n" % (zlib.crc32(body), body)
