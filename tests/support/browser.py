"""A real web gateway on loopback, and Chromium as a phone, at an origin that is not a secure context."""

import asyncio
import atexit
import json
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest

from tests.support.launching import launch
from tests.support.remote import PATIENCE
from tests.support.terminal import home_environment

HOST = "party.test"
# The first costs far less to run.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
SIZES = {"phone": (360, 640), "sideways": (640, 360), "laptop": (1280, 720)}
_FEATURES_OFF = (
    # Each window would load the address bar's own pages and a spare renderer: half of its cost.
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
    "WebUIReloadButton",
    # This list takes the place of Playwright's, of which these matter here.
    "AimEnabled",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
)
_HELPERS = Path(__file__).with_name("phone.js").read_text("utf-8")
_UNSEEN_AND_UNHEARD = """
    const unpainted = new CSSStyleSheet();
    unpainted.replaceSync("html { opacity: 0 } body { background: none !important } use { display: none }");
    document.adoptedStyleSheets = [unpainted];
    navigator.wakeLock = { request: async () => ({ release() {} }) };
    window.AudioContext = class { state = "suspended"; resume = () => new Promise(() => {}); };
"""
_NO_PAUSES = """
    const later = setTimeout;
    window.setTimeout = (work, delay) => later(work, [350, 1000].includes(delay) ? 0 : delay);
"""


class WebGateway:
    def __init__(self, server, folder, *flags):
        self.server, self.folder, self.flags, self.port = server, folder, flags, 0
        self.start()

    def start(self):
        place = ["--server", self.server.address, "--server-data", self.server.data, "--host", "127.0.0.1"]
        place += ["--port", self.port, "--data", self.folder / "web", *self.flags]
        with (self.folder / "web.log").open("a") as log:
            self.process = launch(
                [sys.executable, "-m", "pinochle_client.web", *map(str, place)],
                env=home_environment(self.folder / "host"),
                stdout=subprocess.PIPE,
                stderr=log,
            )
        banner = self.process.stdout.readline()
        assert banner, self.log
        self.port = int(re.search(r":(\d+)$", banner)[1])

    @property
    def log(self):
        return (self.folder / "web.log").read_text("utf-8", "replace")

    @property
    def address(self):
        return f"http://{HOST}:{self.port}"

    def close(self):
        if self.process.poll() is None:
            self.process.kill()
            self.process.communicate()


@cache
def _launched():
    """The one Chromium of this process, and Playwright's event loop."""
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if program is None:
        pytest.skip("needs Chromium on the path")
    playwright = pytest.importorskip("playwright.sync_api").sync_playwright().start()
    flags = [
        f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
        f"--disable-features={','.join(_FEATURES_OFF)}",
        "--disable-gpu",
        "--disable-audio-output",
        "--disable-quic",
    ]
    try:
        browser = playwright.chromium.launch(executable_path=program, args=flags)
    except BaseException:
        playwright.stop()
        raise
    loop = asyncio.get_running_loop()
    atexit.register(playwright.stop)
    atexit.register(asyncio._set_running_loop, loop)
    return browser, loop


@contextmanager
def chromium():
    """Playwright keeps an event loop running in this thread, so no asyncio test can run meanwhile.

    Afterwards that loop is set aside, and the browser is kept for the next use.
    """
    browser, loop = _launched()
    asyncio._set_running_loop(loop)
    try:
        yield browser
    finally:
        try:
            for context in browser.contexts:
                context.close()
        finally:
            asyncio._set_running_loop(None)


def control(action):
    return f'[data-action^="{action}"]:not([inert] *)'


class Phone:
    def __init__(self, browser, gateway, size="phone", lifelike=True, **options):
        """Unless it is `lifelike`, the page is laid out but not painted, and plays no sound or video."""
        width, height = SIZES[size]
        self.gateway, self.by_touch = gateway, size != "laptop"
        self.context = browser.new_context(
            viewport={"width": width, "height": height},
            has_touch=self.by_touch,
            is_mobile=self.by_touch,
            **options,
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.add_init_script(_HELPERS)
        if not lifelike:
            self.context.add_init_script(_UNSEEN_AND_UNHEARD)
        self.complaints = []
        self.page = self.new_tab()

    def hurried(self):
        """Without the pauses that guard against slips, which have tests of their own."""
        self.context.add_init_script(_NO_PAUSES)
        return self

    def new_tab(self):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("console", lambda line: "Content Security" in line.text and self.complaints.append(line.text))
        return page

    def join(self, name, password=None, path="/", button="form button:not([name])"):
        self.page.goto(self.gateway.address + path)
        self.fill("[name=name]", name)
        if password:
            self.fill("[name=password]", password)
        self._touch(button)
        self.shows("body.online, .problem")
        return self

    def until(self, expression):
        """Gives its value. It is asked again of the next page, if this one is left meanwhile."""
        from playwright.sync_api import Error

        try:
            found = self.page.evaluate(f"phone.until(() => {expression}, {PATIENCE * 1000})")
        except Error as error:
            if "context was destroyed" not in error.message:
                raise
            return self.until(expression)
        assert found, f"still waiting for {expression}:\n{self.page.inner_text('body')}"
        return found

    def shows(self, selector):
        self.see("", within=selector)

    def lacks(self, selector):
        self.until(f"!document.querySelector({json.dumps(selector)})")

    def see(self, words, within="body > :not(#spoken)"):
        """Whatever spaces and marks of direction stand between them."""
        self.until(f"phone.shows({json.dumps(within)}, {json.dumps(words)})")

    def fill(self, field, text):
        self.shows(field)
        self.page.evaluate("field => document.querySelector(field).select()", field)
        self.page.keyboard.insert_text(text)

    def offers(self, action):
        self.shows(control(action))

    def control(self, action):
        return self.page.locator(control(action)).first

    def tap(self, action):
        """The control whose action's name starts so."""
        self.press(control(action))

    def press(self, selector, nth=0):
        """Once a tap can be meant."""
        self._touch(f"body.online:not(.settling) {selector}", nth)

    def _touch(self, selector, nth=0):
        place = self.until(f"phone.placeOf({json.dumps(selector)}, {nth})")
        (self.page.touchscreen.tap if self.by_touch else self.page.mouse.click)(**place)

    def bid(self):
        """The lowest that is allowed."""
        self.tap("more to bid")
        self.tap("bid ")

    def play(self, card):
        self.tap(f"lift {card}")
        self.tap(f"play {card}")

    def close(self):
        self.context.close()
