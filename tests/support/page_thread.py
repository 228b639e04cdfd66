"""A `Page` that reads its pictures on a thread, for tests that block. It costs far less than Chromium."""

import asyncio
import html
import re
import threading
import time

from tests.support.pages import Page
from tests.support.remote import PATIENCE

SETTLE_SECONDS = 0.15  # as in a browser, no tap closely follows another or a new screen


def _letters(text):
    return re.sub(r"[\s\u2068\u2069]", "", text)


class PageThread:
    def __init__(self, gateway):
        self.alerts = 0
        self._first_page = ""
        self._reading = None
        self._unsettled_at = 0
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

        async def make():
            return Page(gateway.port)

        self.page = self._run(make())

    def _start(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    def _run(self, work):
        return self._start(work).result(PATIENCE)

    def join(self, name, **form):
        self._reading = self._start(self._visit(name, form))
        self.until(lambda: self._first_page or self.page.parts)
        return self

    async def _visit(self, name, form):
        response, text = await self.page.post("/join", name=name, **form)
        if response.status != 303:
            self._first_page = text
            return
        address = response.headers["Location"]
        while "data-waiting" in (text := (await self.page.get(address))[1]):
            self._first_page = text
            await asyncio.sleep(0.5)
        self._first_page = ""
        await self.page.open(f"/stream{address.removeprefix('/')}")
        while True:
            screen = self.page.picture.get("screen")
            self.alerts += "alert" in await self.page.read()
            if self.page.picture.get("screen") != screen:
                self._unsettled_at = time.monotonic()

    async def _look(self, wanted):
        return wanted()

    def until(self, wanted):
        give_up = time.monotonic() + PATIENCE
        while not (found := self._run(self._look(wanted))):
            assert time.monotonic() < give_up, (self._reading, self.text)
            time.sleep(0.02)
        return found

    @property
    def text(self):
        return html.unescape(re.sub("<[^>]*>", "", self._first_page or self.page.markup))

    def see(self, words):
        self.until(lambda: _letters(words) in _letters(self.text))

    def press(self, find):
        """The first of the actions that `find` gives."""
        actions = self.until(lambda: time.monotonic() - self._unsettled_at > SETTLE_SECONDS and find())
        self.send(action=html.unescape(actions[0]))
        self._unsettled_at = time.monotonic()

    def tap(self, start):
        self.press(lambda: self.page.offers(start))

    def send(self, **fields):
        self._run(self.page.send(**fields))

    def enter(self, field, text):
        self.until(lambda: f'data-entry="{field}"' in self.page.parts["dialog"])
        self.send(action=field, value=text)

    def close(self):
        if self._reading:
            self._reading.cancel()
        self._run(self.page.http.close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
