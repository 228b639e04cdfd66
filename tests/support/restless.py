"""Scripted phones that play, and at random lock, change their name and move to another browser."""

import asyncio
import json
import random
from collections import Counter
from contextlib import closing, suppress

from pinochle_protocol.address import parse_address
from tests.support.pages import Page
from tests.support.remote import PATIENCE, Client

MOVES = ("play ", "pass", "bid ", "more to bid", "trump ", "pick ", "lift ")


def order(data, kind, **fields):
    """As the organiser, on a new link, since the server may have been killed. None while it is down."""
    with suppress(OSError, EOFError, ValueError):
        key = json.loads((data / "organiser.json").read_text())
        with closing(Client(parse_address(key["address"]).port)) as organiser:
            if organiser.ask("organise", secret=key["secret"], versions=[1, 2])["type"] == "ok":
                return organiser.do(kind, **fields)
    return None


class RestlessPhone:
    def __init__(self, name, port, data, seed):
        self.name = name
        self.page = Page(port)
        self.wishes = ()  # the actions that it taps when it can, besides moves
        self.restless = True
        self.busy = False
        self.did = Counter()
        self._port = port
        self._data = data
        self._rng = random.Random(seed)
        self._tapped = None

    async def lock(self):
        await asyncio.sleep(self._rng.choice([0, 0.05, 0.3, 1.2]))  # the longest outlasts the grace
        await self.page.open()

    async def rename(self):
        await self.page.join(self.name + "x")
        self.name += "x"

    async def change_browser(self):
        await self.page.http.close()
        self.page = Page(self._port)
        assert "That is me" in (await self.page.post("/join", name=self.name))[1]
        response, _text = await self.page.post("/join", name=self.name, that_is_me="")
        if "confirm" in response.headers["Location"]:
            order(self._data, "allow_device", name=self.name)
        await self.page.open()

    def _next_tap(self):
        page = self.page
        root = page.picture.get("root", {})
        wanted = [*self.wishes, *(MOVES if root.get("data-alert") else ())]
        if "While you were away" in page.parts.get("dialog", ""):
            wanted = ["yes"]
        elif root.get("data-place") == "game":
            wanted.append("take_over")
        return next((name for start in wanted for name in page.offers(start, playable=True)), None)

    async def run(self):
        while True:
            await self.page.read()
            tap = self._next_tap()
            if tap is None or self._tapped == (self.page.socket, self.page.picture.get("screen"), tap):
                continue
            if self.restless and self._rng.random() < 0.08:
                habit = self._rng.choice([self.lock, self.lock, self.rename, self.change_browser])
                self.did[habit.__name__] += 1
                await self.page.socket.close()
                self.busy = True
                await habit()
                self.busy = False
            else:
                self._tapped = self.page.socket, self.page.picture.get("screen"), tap
                await self.page.send(action=tap)


class Party:
    def __init__(self, data, port, tasks):
        self.phones = []
        self._data = data
        self._port = port
        self._tasks = tasks
        self._running = []

    async def arrive(self, name, wish=""):
        phone = RestlessPhone(name, self._port, self._data, seed=len(self.phones))
        self.phones.append(phone)
        await phone.page.join(name, wish)
        self._running.append(self._tasks.create_task(phone.run()))
        return phone

    def wish(self, *actions):
        for phone in self.phones:
            phone.wishes = actions

    async def until(self, kind, wanted):
        """Gives the first reply to that order which is as wanted."""
        async with asyncio.timeout(4 * PATIENCE):
            while not ((reply := order(self._data, kind)) and wanted(reply)):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        return reply

    async def while_calm(self, upset):
        """A form sent to a dead server is refused, so none is sent until the server answers again."""
        for phone in self.phones:
            phone.restless = False
        await self.until("ping", lambda reply: not any(phone.busy for phone in self.phones))
        upset()
        await self.until("ping", lambda reply: True)
        for phone in self.phones:
            phone.restless = True

    async def aclose(self):
        for task in self._running:
            task.cancel()
        for phone in self.phones:
            await phone.page.http.close()
