"""A smoke test in Firefox, which Playwright cannot drive. Its own protocol, Marionette, can."""

import json
import socket
import subprocess
from contextlib import contextmanager

import pytest
from support import program, wait_until

from golfsolve import export, rules

from .page_kit import selectors, solution_of

PREFERENCES = {
    "marionette.port": 0,  # Any that is free.
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "ui.prefersReducedMotion": 1,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}


class Marionette:
    """Each message is its length, a colon, and JSON."""

    def __init__(self, stream):
        self.stream = stream
        self.receive()
        self.call("NewSession")

    def receive(self):
        length = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(length)))

    def call(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        assert error is None, error
        return result.get("value")

    def find(self, css):
        [identifier] = self.call("FindElement", using="css selector", value=css).values()
        return identifier

    def click(self, css):
        self.call("ElementClick", id=self.find(css))

    def wait_for(self, css, text):
        wait_until(lambda: text in self.call("GetElementText", id=self.find(css)), text)


@contextmanager
def firefox(profile):
    profile.mkdir()
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items()]
    (profile / "user.js").write_text("\n".join(lines))
    flags = ["--headless", "--offline", "--no-remote", "--marionette", "--profile", profile]
    port = profile / "MarionetteActivePort"
    with subprocess.Popen([program("firefox-esr", "firefox"), *flags]) as process:
        try:
            wait_until(lambda: port.exists() and port.read_text(), "Firefox listens")
            address = ("127.0.0.1", int(port.read_text()))
            with socket.create_connection(address, 300) as link, link.makefile("rwb") as stream:
                yield Marionette(stream)
        finally:
            process.terminate()


@pytest.mark.slow
def test_a_deal_is_played_hinted_reloaded_and_won(tmp_path, bank_of):
    small = bank_of(rules(columns=[2] * 4, stock=10), 2)
    pyramid = bank_of(rules("pyramid"))
    assert solution_of(pyramid)[:3] != ["draw"] * 3, "the hint must need the worker"
    export([small, pyramid], out=tmp_path / "game.html")
    first, *rest = solution_of(small)
    with firefox(tmp_path / "profile") as browser:
        browser.call("Navigate", url=(tmp_path / "game.html").as_uri())
        browser.click(*selectors(first))
        browser.call("Refresh")
        for move in rest:
            browser.click(*selectors(move))
        browser.wait_for("#notice-title", "You cleared the table!")
        browser.click("#show-deals")
        browser.click("#deal-grid a.new")
        browser.wait_for("#deal-name", "Game 2")
        browser.click("#banks a:last-child")
        for _ in range(3):
            browser.click("#turn")
        browser.click("#hint")
        browser.wait_for("#message", "Hint: ")
