"""A server for a daily site, with a leaderboard that replays each result before it counts.

    python leaderboard.py SITE_FILE [PORT]

The site file needs `results_url = "/api/results"`. The server keeps the site up to date itself.
GET /api/results?game=classic&date=2027-01-04 gives that day's ten best results.
"""

import json
import sqlite3
import sys
import threading
from datetime import UTC, date, datetime
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import golfsolve

SITE_FILE, PORT = Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 8000
LONGEST_POST = 100_000
BEST = "SELECT score, helped FROM results WHERE cards = ? ORDER BY 1, 2 LIMIT 10"

lock = threading.Lock()  # One request at a time may use the site and the database.
database = sqlite3.connect(SITE_FILE.with_suffix(".sqlite"), check_same_thread=False)
database.execute("CREATE TABLE IF NOT EXISTS results (cards, score, helped)")


@lru_cache(maxsize=1)
def site_on(day: date, _edited: float) -> golfsolve.PublishedSite:
    return golfsolve.site(SITE_FILE, day)


def current_site() -> golfsolve.PublishedSite:
    return site_on(datetime.now(UTC).date(), SITE_FILE.stat().st_mtime)


def cards_of(site: golfsolve.PublishedSite, game: str, day: str) -> str | None:
    """Results go by their cards, so that those of a withdrawn deal leave with it."""
    days = site.days.get(game, [])
    return next((each.deal.cards for each in days if str(each.date) == day), None)


def checked(result: dict, site: golfsolve.PublishedSite) -> tuple[str, int, bool]:
    """Replay the moves on the site's own deal and rules, whatever the result says those are."""
    cards = cards_of(site, result["game"], result["date"])
    if cards is None or cards != result["cards"]:
        raise ValueError("that is not the deal of that day")
    score = golfsolve.replay(site.rules[result["game"]], cards, result["moves"])
    if score != result["score"]:
        raise ValueError(f"those moves score {score}")
    return cards, score, bool(result["helped"])


class Handler(BaseHTTPRequestHandler):
    timeout = 10

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        query = dict(parse_qsl(url.query))
        with lock:
            site = current_site()
            cards = cards_of(site, query.get("game", ""), query.get("date", ""))
            page, rows = site.page.read_bytes(), database.execute(BEST, [cards]).fetchall()
        if url.path == "/api/results":
            best = [{"score": score, "helped": bool(helped)} for score, helped in rows]
            self.reply(200, json.dumps(best).encode(), "application/json")
        else:
            self.reply(*(200, page, "text/html") if url.path == "/" else (404, b"not found"))

    def do_POST(self) -> None:
        with lock:
            site = current_site()
        try:
            length = int(self.headers["Content-Length"])
            if self.path != "/api/results" or not 0 < length <= LONGEST_POST:
                raise ValueError("that is no result")
            result = json.loads(self.rfile.read(length))
            if result["date"] is not None:  # A practice game has no date, and no leaderboard.
                row = checked(result, site)
                with lock, database:
                    database.execute("INSERT INTO results VALUES (?, ?, ?)", row)
        except (golfsolve.CheckError, ValueError, KeyError, TypeError, RecursionError) as error:
            self.reply(400, f"refused: {error}".encode(errors="replace"))
        else:
            self.reply(200, b"accepted")

    def reply(self, status: int, body: bytes, kind: str = "text/plain") -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Cache-Control", "no-cache")
        self.end_headers()
        self.wfile.write(body)


current_site()
with ThreadingHTTPServer(("127.0.0.1", PORT), Handler) as server:
    print(f"Serving http://127.0.0.1:{server.server_port}/", flush=True)
    server.serve_forever()
