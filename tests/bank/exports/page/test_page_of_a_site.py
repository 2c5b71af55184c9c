"""The page that `site_html` writes: its name and colours, its links, practice and results."""

import json
import re
from dataclasses import replace
from datetime import timedelta

import pytest
from front_end_kit import HOSTILE_NAME, ONE_WAY
from playwright.sync_api import expect
from support import DATA, ROOT, wait_until

from golfsolve import InputError, replay, rules
from golfsolve.bank.exports.web.site_page import Site, SiteGame, site_html

from .page_kit import (
    EPOCH,
    NOW,
    ONE_WAY_LOSS,
    ONE_WAY_WIN,
    TODAY,
    a_day_passes,
    button,
    clipboard,
    deals_in,
    expect_message,
    expect_notice,
    expect_on_table,
    expect_score,
    fill_storage,
    go_to,
    press,
    rush,
)

HOST = "http://localhost"


@pytest.fixture
def host(page):
    """Stands in for a server. `host.publish` opens a site, and `host.requests` lists the others."""

    class Host:
        def __init__(self):
            self.requests, self.text, self.headers = [], "", {}

        def answer(self, route):
            if route.request.is_navigation_request():
                route.fulfill(body=self.text, content_type="text/html", headers=self.headers)
            else:
                self.requests.append(route.request)
                route.fulfill(status=204, headers={"Access-Control-Allow-Origin": "*"})

        def publish(self, site, fragment=""):
            self.text = site_html(site)
            page.goto("about:blank")
            page.goto(f"{HOST}/{fragment}")

    host = Host()
    with page.route("http://localhost*/**", host.answer):
        yield host
        if host.text:
            page.evaluate("localStorage.clear()")


@pytest.fixture
def tiny(one_way):
    return SiteGame("tiny", ONE_WAY, EPOCH, deals_in(one_way)[:7])


def test_a_site_has_its_name_colours_day_number_and_preview_tags(page, host, tiny):
    theme = {"felt": "#123c69", "accent": "#f00", "card_back": "#0000ff"}
    css = 'h1::after { content: "</style><img src=x>" }'
    host.publish(Site(HOSTILE_NAME, [tiny], theme, css, description=HOSTILE_NAME))
    expect(page.locator("#variant")).to_have_text(HOSTILE_NAME)
    expect(page.locator("#day-number")).to_have_text("#7")
    expect(page.locator("#day-number")).to_have_css("color", "rgb(255, 0, 0)")
    expect(page.locator(".card:not([data-card])")).to_have_css("background-color", "rgb(0, 0, 255)")
    expect(page.locator("body")).to_have_css("background-image", re.compile(r"rgb\(9, 30, 52\)"))
    assert "</style>" in page.evaluate("getComputedStyle(variant.parentNode, '::after').content")
    for tag in ("og:title", "og:description"):
        expect(page.locator(f'[property="{tag}"]')).to_have_attribute("content", HOSTILE_NAME)
    expect(page.locator("img")).to_have_count(0)

    rush(page, ONE_WAY_WIN)
    button(page, "Share").first.click()
    expect_message(page, "copied")
    assert clipboard(page).splitlines() == [
        f"{HOSTILE_NAME} #7 · custom",
        "Par, without help. Nobody can do better.",
        f"{HOST}/#bank=tiny&day=2026-03-03",
    ]
    assert host.requests == []


@pytest.mark.parametrize(
    "url", ["/api/results", pytest.param(f"{HOST}:8000/api/results", marks=pytest.mark.slow)]
)
def test_each_game_that_ends_is_announced_once_and_posted(page, host, tiny, url):
    host.publish(Site("Daily", [tiny], results_url=url))
    listen = "events = []; addEventListener('golfsolve:result', e => events.push(e.detail))"
    page.evaluate(listen)
    rush(page, ONE_WAY_LOSS)
    press(page, "Try again")
    rush(page, ["draw"])
    page.keyboard.press("u")
    rush(page, ONE_WAY_WIN)
    press(page, "Solution")
    press(page, "My game")
    expect_notice(page, "You cleared the table!")

    game = {"game": "tiny", "date": "2026-03-03", "helped": False}
    game |= {"rules": ONE_WAY.to_json(), "cards": tiny.days[6].cards}
    expected = [
        game | {"moves": ONE_WAY_LOSS, "score": 2, "undos": 0, "attempts": 1},
        game | {"moves": ONE_WAY_WIN, "score": 0, "undos": 1, "attempts": 2},
    ]
    assert page.evaluate("events") == expected
    wait_until(lambda: page.evaluate("true") and len(host.requests) >= 2, "both are posted")
    assert [request.post_data_json for request in host.requests] == expected
    assert all(request.url.endswith(url) for request in host.requests)
    assert [replay(ONE_WAY, each["cards"], each["moves"]) for each in expected] == [2, 0]


@pytest.mark.slow
def test_the_documented_policy_allows_all_that_the_page_does(page, host, tiny):
    """The `page` fixture fails a test in which the browser reports a violation."""
    guide = (ROOT / "docs/site.md").read_text()
    [policy] = re.findall(r"^    Content-Security-Policy: (.*)", guide, re.MULTILINE)
    host.headers = {"Content-Security-Policy": policy}
    host.publish(Site("Daily", [tiny], results_url="results"))
    expect(page.locator("body")).to_have_css("display", "grid")
    with page.expect_request(f"{HOST}/results"):
        rush(page, ONE_WAY_LOSS)
    press(page, "Review")
    expect_notice(page, "Move 2 lost the deal")


@pytest.mark.slow
def test_a_site_keeps_the_links_and_the_progress_of_an_exported_page(page, host, tiny, bank_of):
    """Its days are of two recipes: the first five have no grades."""
    old = deals_in(DATA / "version-1/golf.jsonl")
    graded = deals_in(bank_of(rules(), 2, start=100, grade=True))
    classic = SiteGame("classic", rules(), EPOCH, [*old, *graded])
    host.publish(Site("Daily", [tiny, classic]), "#bank=golf-classic&day=2026-02-26")
    fill_storage(page, json.loads((DATA / "version-2/local-storage.json").read_text()))
    expect_score(page, 32)
    expect(page.locator("#tier")).to_be_hidden()
    go_to(page, "#bank=classic")
    expect_on_table(page, graded[1])
    expect(page.locator("#tier")).to_have_text(graded[1].grade.difficulty)


@pytest.mark.slow
def test_a_withdrawn_day_starts_afresh_and_breaks_no_streak(page, host, tiny, one_way):
    host.publish(Site("Daily", [tiny]))
    for day in (5, 6, 7):
        go_to(page, f"#game={day}")
        rush(page, ONE_WAY_WIN)
    days = [*tiny.days[:5], deals_in(one_way)[11], tiny.days[6]]
    withdrawn = replace(tiny, days=days, withdrawn=[EPOCH + timedelta(5)])
    host.publish(Site("Daily", [withdrawn]), "#game=6")
    expect_score(page, 4)
    expect(page.locator("#own-best")).to_have_text("\N{EN DASH}")
    press(page, "Statistics")
    expect(page.locator("#totals dd")).to_have_text(["2", "100%", "2", "2"])


@pytest.mark.slow
def test_practice_lasts_until_the_first_day(page, host, tiny):
    first_day = NOW.date() + timedelta(1)
    game = replace(tiny, first_day=first_day, days=[], practice=tiny.days[:2])
    host.publish(Site("Daily", [game]))
    expect(page.locator("#day-number")).to_have_text("Practice")
    expect_message(page, "The daily deals start on 4 Mar 2026.")
    rush(page, ONE_WAY_WIN)
    press(page, "Another deal")
    expect(page).to_have_url(f"{HOST}/#bank=tiny&practice=2")
    rush(page, ["6C"])

    host.text = site_html(Site("Daily", [replace(game, days=tiny.days[2:3], practice=[])]))
    a_day_passes(page)
    expect_notice(page, "A new day has begun", "Practice is over.")
    expect_score(page, 3)
    press(page, TODAY)
    expect(page.locator("#day-number")).to_have_text("#1")
    expect_score(page, 4)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"theme": {"cloth": "#123"}}, "no colour 'cloth': choose from felt, felt_edge"),
        ({"theme": {"felt": "red; } body { display: none"}}, "felt must be a colour such as"),
        ({"theme": {"felt": 123}}, "felt must be a colour such as"),
        *(
            ({"results_url": url}, "results_url must be a path")
            for url in ["", "javascript:f()", "//localhost/a", 'http://a";b/', "/a b", "/\\a"]
        ),
    ],
)
def test_a_bad_setting_is_refused(fields, cause):
    with pytest.raises(InputError, match=cause):
        Site("Daily", [], **fields)
