"""Helpers that act on the page as a player does, and check what it shows."""

from datetime import UTC, date, datetime

from playwright.sync_api import expect
from support import wait_until

from golfsolve.bank.bank_file import read_bank, read_header
from golfsolve.solver.model.rules.rule_set import repeated_cards

EPOCH = date(2026, 2, 25)
NOW = datetime(2026, 3, 3, 1, 30, tzinfo=UTC)
"""The seventh day from EPOCH, while it is still the sixth in the browser's time zone."""
TODAY = "Today\N{RIGHT SINGLE QUOTATION MARK}s deal"
SMALL_PHONE = {"width": 320, "height": 568}
PHONE = {"width": 360, "height": 640}
PHONE_ON_ITS_SIDE = {"width": 740, "height": 360}
DESKTOP = {"width": 1280, "height": 720}
PATIENCE_MS = 120_000
"""Only a test that fails waits this long, so it can allow for a very busy machine."""

ONE_WAY_WIN = ["6C", "7D", "8H", "draw", "3S"]
ONE_WAY_LOSS = ["6C", "draw", "3S"]


def deals_in(bank):
    return list(read_bank(bank))


def solution_of(bank, index=0, field="solution"):
    """Return a deal's moves, with "draw" for each card that Golf takes from the stock."""
    rules, deal = read_header(bank).rules, deals_in(bank)[index]
    words = getattr(deal, field).split()
    if rules.family == "pyramid":
        return words
    plays = set(deal.cards.split()[: len(rules.slots)]) - repeated_cards(rules)
    return [word if word in {*plays, "wild"} or "@" in word else "draw" for word in words]


def selectors(move):
    """Return what to press for a move. The cards' elements are in slot order."""
    if move in ("draw", "redeal"):
        return ["#turn:not([hidden]), #stock[aria-hidden=false]"]
    if move == "wild":
        return ["#hand"]
    if "@" in move:
        return [f".card:nth-child({int(move.partition('@')[2]) + 1})"]
    return [f'[data-card="{card}"]' for card in move.split("+")]


def point_on(page, css):
    """Return a point near the top of an element, where even a covered card shows."""
    return page.evaluate(
        """css => {
            const box = document.querySelector(css).getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 6];
        }""",
        css,
    )


def point_of(page, move):
    return point_on(page, selectors(move)[0])


def click(page, *moves):
    for move in moves:
        for css in selectors(move):
            page.mouse.click(*point_on(page, css))


def rush(page, moves):
    """Make the moves with no pointer, which is much quicker than `click`."""
    everything = [css for move in moves for css in selectors(move)]
    page.evaluate("all => all.forEach(css => document.querySelector(css).click())", everything)


def rush_by_position(page, moves):
    """Like `rush`, but click whatever lies on top of each card, so a hidden card fails."""
    page.evaluate(
        """all => all.forEach(css => {
            const box = document.querySelector(css).getBoundingClientRect();
            const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 6);
            onTop.closest("button").click();
        })""",
        [css for move in moves for css in selectors(move)],
    )


def drag(page, card, target="#waste"):
    page.mouse.move(*point_of(page, card))
    page.mouse.down()
    page.mouse.move(*point_on(page, target))
    page.mouse.up()


class Fingers:
    """A touch screen. Time passes on the page's fake clock, so a busy machine changes nothing."""

    def __init__(self, page):
        self.page, self.screen = page, page.context.new_cdp_session(page)
        self.touching = {}

    def _send(self, kind, points):
        touches = [{"id": finger, "x": x, "y": y} for finger, (x, y) in points.items()]
        self.screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def down(self, point, finger=0):
        self.touching[finger] = point
        self._send("touchStart", self.touching)

    def move(self, point, finger=0):
        self.touching[finger] = point
        self._send("touchMove", self.touching)

    def up(self, finger=0):
        self._send("touchEnd", {finger: self.touching.pop(finger)})

    def tap(self, *points, apart_ms=250):
        for point in points:
            self.down(point)
            self.up()
            self.page.clock.run_for(apart_ms)

    def tap_while_stalled(self, *points):
        """Block the page for 800 ms of real time, and tap meanwhile.

        `send` waits until the page has handled an event. Listeners run side by side, so each event
        gets its own, and none waits for the one before it.
        """
        for point in points:
            self.page.once("console", lambda _, point=point: self._send("touchStart", {0: point}))
            self.page.once("console", lambda _: self._send("touchEnd", {}))
        self.page.evaluate(
            """() => {
                const realTime = () => new File([], "").lastModified;
                console.debug("stalled");
                for (const end = realTime() + 800; realTime() < end; );
            }"""
        )

    def swipe(self, start, *path):
        self.down(start)
        for point in path:
            self.move(point)
        self.up()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def link(page, name):
    return page.get_by_role("link", name=name)


def a_day_passes(page):
    page.clock.fast_forward(24 * 60 * 60 * 1000)


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


def fill_storage(page, entries):
    page.evaluate("entries => void Object.assign(localStorage, entries)", entries)
    page.reload()


def press(page, name):
    button(page, name).click()


def lose(page):
    """Draw to the end of a Golf game's stock, and play whatever fits until nothing does."""
    page.evaluate(
        """() => {
            for (let draw = 0; draw < 16; draw++) document.querySelector("#stock").click();
            for (let round = 0; round < 35; round++) {
                if (!document.querySelector("#notice-title").hidden) return;
                document.querySelectorAll(".free").forEach(card => card.click());
            }
        }"""
    )
    expect(page.locator("#notice-title")).to_have_text("No more moves")


def go_to(page, fragment):
    page.evaluate(
        """fragment => new Promise(arrived => {
            addEventListener("hashchange", () => arrived(), { once: true });
            location.hash = fragment;
        })""",
        fragment,
    )


def resize(page, size):
    """The page's own observer of sizes was made first, so it has run when this one does."""
    page.set_viewport_size(size)
    page.evaluate("new Promise(done => new ResizeObserver(() => done()).observe(felt))")


def boxes(page, css):
    return page.eval_on_selector_all(css, "all => all.map(each => each.getBoundingClientRect())")


def figure(number):
    return f"{number:,}".replace("-", "\N{MINUS SIGN}")


def expect_score(page, score):
    expect(page.locator("#score")).to_have_text(figure(score))


def expect_stock(page, count):
    expect(page.locator("#stock-count")).to_have_text(str(count))


def expect_message(page, text):
    expect(page.locator("#message")).to_contain_text(text)


def expect_notice(page, title, text=""):
    expect(page.locator("#notice-title")).to_have_text(title)
    expect(page.locator("#notice-text")).to_contain_text(text)


def wait_for(page, expression):
    """Poll from outside, as the page's policy forbids the `eval` that Playwright's polling uses."""
    wait_until(lambda: page.evaluate(expression), expression)


def expect_on_table(page, deal):
    """Wait for the 36 cards that a deal of Golf starts with face up."""
    shown = """[...document.querySelectorAll("[data-card]")].map(card => card.dataset.card)"""
    wait_for(page, f"{shown}.join() === '{','.join(deal.cards.split()[:36])}'")
