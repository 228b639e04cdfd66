"""A full room on the web gateway: python -m tests.benchmarks.browsers [GUESTS]"""

import asyncio
import multiprocessing
import random
import re
import sys
import tempfile
import time
from contextlib import AsyncExitStack, closing, suppress
from pathlib import Path

import aiohttp

from pinochle_client.web.gateway import REQUEST_RATE, STREAM_COST
from pinochle_protocol.allowance import Allowance
from tests.benchmarks.measures import cpu_seconds, resident_mb
from tests.support.browser import WebGateway
from tests.support.pages import Page
from tests.support.remote import Server

WARM_SECONDS, SECONDS = 15, 35
THINKING, LIFTED = (1.0, 3.0), (0.4, 0.7)  # seconds before the first tap, and between the two
FLOOD_STREAMS = 8  # all that one address may have


class Table:
    """Times each move, from its tap until all four pages have a picture that shows it."""

    def __init__(self, delays):
        self.delays, self.awaited, self.mark, self.tapped_at = delays, set(), None, 0

    def expect(self, mark):
        assert not self.awaited, "a move never reached a page"
        self.awaited, self.mark, self.tapped_at = set(range(4)), mark, time.perf_counter()

    def shown(self, seat, picture):
        if seat in self.awaited and re.search(self.mark, picture.get("parts", {}).get("main", "")):
            self.awaited.remove(seat)
            if not self.awaited:
                self.delays.append(time.perf_counter() - self.tapped_at)


async def watch(page, table, seat):
    while True:
        table.shown(seat, await page.read())


async def play(page, table, rng):
    while True:
        await asyncio.sleep(rng.uniform(0.1, 0.3))
        if "data-action" not in page.parts["panel"] and not page.picture["root"]["data-alert"]:
            continue
        await asyncio.sleep(rng.uniform(*THINKING))
        legal = re.findall(
            r'<button(?![^>]*dimmed)[^>]*data-action="(?:lift|play) ([^"]+)"', page.parts["hand"]
        )
        if steps := page.offers("(?:ready|rematch|trump )") or page.offers("pick "):
            await page.send(action=steps[0])
        elif calls := page.offers("pass") or page.offers("bid ") or page.offers("more to bid"):
            await page.send(action=calls[0])
        elif legal and page.picture["root"]["data-alert"]:
            await page.send(action=f"lift {(card := rng.choice(legal))}")
            await asyncio.sleep(rng.uniform(*LIFTED))
            if plays := page.offers("play "):
                table.expect(f'id="played-[^"]*-{card.split()[0]}"[^>]*(?:{page.name}|You)')
                await page.send(action=plays[0])


async def shows(page, words):
    while words not in page.markup:  # noqa: ASYNC110
        await asyncio.sleep(0.01)


async def seat_four(server, gateway, stack, number, start_watching):
    with closing(server.join(f"opener {number}")) as opener:
        table, pages = opener.do("create", turn_seconds=600)["table"], []
        for seat in range(4):
            page = await stack.enter_async_context(Page(gateway.port))
            page.name = f"guest {number}.{seat}"
            await page.join(page.name, f"table={table}")
            start_watching(page, seat)
            await shows(page, "mine")
            pages.append(page)
        opener.do("start")
    for page in pages:
        await shows(page, "felt")
    return pages


async def flood(port):
    """Keys that each need a new drawing, as fast as they go, on new streams as often as an address may."""
    allowance = Allowance(STREAM_COST, REQUEST_RATE, time.monotonic())

    async def one(number):
        async with Page(port) as page:
            await page.join(f"flood {number}")
            while True:
                with suppress(aiohttp.ClientError, ConnectionError, TimeoutError):
                    await page.socket.send(*['{"key": "o"}', '{"key": "escape"}'] * 200)
                    async with asyncio.timeout(2):
                        while True:
                            await page.read()
                await page.socket.close()
                while not allowance.spend(time.monotonic(), STREAM_COST):  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
                await page.open()

    await asyncio.gather(*map(one, range(FLOOD_STREAMS)))


def flooder(port):
    asyncio.run(flood(port))


async def first_page(port):
    """With all that it loads, and then the table's page with the script, which follows."""
    async with Page(port) as page:
        loaded, weights = {}, []
        for name in ("first", "play"):
            async with page.http.get("/") as response:
                loaded[name] = await response.read()
            for path in re.findall(rb'"(/static/[^"]+)"', loaded[name]):
                async with page.http.get(path.decode()) as response:
                    loaded[path] = await response.read()
            weights.append(sum(map(len, loaded.values())) / 1000)
            await page.post("/join", name="scales")
    print(f"first page: {weights[0]:.0f} kB; with the table's page and its script: {weights[1]:.0f} kB")


async def measure(label, delays, pid):
    delays.clear()
    cpu = cpu_seconds(pid)
    await asyncio.sleep(SECONDS)
    median, slow, worst = (1000 * sorted(delays)[(len(delays) - 1) * each // 100] for each in (50, 99, 100))
    print(
        f"{label}: {len(delays)} cards tapped, to all four pages in median {median:.0f} ms, "
        f"99th percentile {slow:.0f} ms, worst {worst:.0f} ms; "
        f"gateway {resident_mb(pid):.0f} MB, {(cpu_seconds(pid) - cpu) / SECONDS:.0%} of a core"
    )


async def run(server, gateway, guests):
    await first_page(gateway.port)
    delays, rng, tasks, seated = [], random.Random(1), [], []
    async with AsyncExitStack() as stack, asyncio.TaskGroup() as group:
        for number in range(guests // 4):
            table = Table(delays)

            def start_watching(page, seat, table=table):
                tasks.append(group.create_task(watch(page, table, seat)))

            seated += [
                (page, table) for page in await seat_four(server, gateway, stack, number, start_watching)
            ]
        tasks += [group.create_task(play(page, table, rng)) for page, table in seated]
        await asyncio.sleep(WARM_SECONDS)
        await measure(f"{guests} guests", delays, gateway.process.pid)
        flooding = multiprocessing.get_context("spawn").Process(target=flooder, args=(gateway.port,))
        flooding.start()
        stack.callback(flooding.kill)
        await measure("beside a flood", delays, gateway.process.pid)
        assert flooding.is_alive()
        for task in tasks:
            task.cancel()


def main():
    with tempfile.TemporaryDirectory() as scratch:
        server = Server(Path(scratch, "data"), "--pace", "1")
        with closing(server), closing(WebGateway(server, Path(scratch))) as gateway:
            asyncio.run(run(server, gateway, int(sys.argv[1]) if sys.argv[1:] else 200))
            assert not gateway.log, gateway.log


if __name__ == "__main__":
    main()
