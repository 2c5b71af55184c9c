"""`site --new` writes this site file to start from."""

import json
import os
from datetime import date
from pathlib import Path

from golfsolve.bank.files import new_output_path, replacing, writing

# No band reaches down to 0, so the planner sometimes wins each day's deal.
WEEK = ["0.8-1", "0.6-0.9", "0.4-0.7", "0.3-0.6", "0.2-0.5", "0.1-0.3", "0.4-0.7"]

STARTER = """\
# Run `golfsolve site` on this file each day. Paths are relative to this file.
title = "Daily Solitaire"
first_day = {first_day}  # This cannot change once a day is published.
out = "public"  # Publish this folder, and nothing else.
# results_url = "/api/results"  # The page posts each finished game here.

[theme]
# felt = "#123c69"
# css = "site.css"

# fair: a player who sees no hidden card can win each deal.
# week: how often a careful model player wins the deal, from Monday to Sunday.
# withdrawn: these days get another deal. No other published day ever changes.
"""
GAME = """
[[games]]
id = "{id}"
title = "{title}"
variant = "{variant}"
level = "{level}"
fair = true
week = {week}
withdrawn = []
"""
GAMES = (
    ("Classic", "golf", "classic"),
    ("Relaxed", "golf", "relaxed"),
    ("TriPeaks", "tripeaks", "relaxed"),
    ("Pyramid", "pyramid", "classic"),
)


def write_starter(name: str | os.PathLike[str], first_day: date, force: bool) -> None:
    games = (
        GAME.format(id=title.lower(), title=title, variant=game, level=level, week=json.dumps(WEEK))
        for title, game, level in GAMES
    )
    with writing(Path(name)):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
    with replacing(new_output_path(name, force)) as file:
        file.write((STARTER.format(first_day=first_day) + "".join(games)).encode())
