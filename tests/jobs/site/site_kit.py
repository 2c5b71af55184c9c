"""A site's owner, who edits the site file and runs the job."""

import json
from datetime import date, timedelta

import golfsolve
from golfsolve.bank.exports.web import packing

MONDAY = date(2026, 1, 5)
"""The sites here start on this day, which is long past."""


def day(index):
    return MONDAY + timedelta(index)


def toml_of(value):
    if isinstance(value, list):
        return f"[{', '.join(map(toml_of, value))}]"
    return str(value) if isinstance(value, date) else json.dumps(value)


class Owner:
    def __init__(self, folder):
        self.folder, self.file = folder, folder / "site.toml"
        self.page = folder / "public/index.html"
        self.key = folder / "site.private/secret.key"
        self.record = folder / "site.private/days.jsonl"
        self.top = {"title": "Daily Golf", "first_day": MONDAY}
        self.game = {"id": "classic"}
        self.games = [self.game]

    def write(self):
        lines = []
        for heading, table in [("", self.top), *(("[[games]]", game) for game in self.games)]:
            lines += [heading, *(f"{key} = {toml_of(value)}" for key, value in table.items())]
        self.file.write_text("\n".join(lines))

    def run(self, last, **options):
        self.write()
        return golfsolve.site(self.file, day(last), **options)

    def deals(self, last, game="classic", **options):
        return [each.deal for each in self.run(last, **options).days[game]]

    def page_has(self, deal):
        return packing._letters(deal.cards) in self.page.read_text(encoding="utf-8")

    def files(self):
        paths = (self.page, self.key, self.record)
        return [path.read_bytes() if path.exists() else None for path in paths]
