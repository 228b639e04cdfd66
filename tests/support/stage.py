"""The client's screens in this process, on a pyte screen, with views made by the server's own code."""

import asyncio
import contextvars
import io

from msgspec import convert, to_builtins
from prompt_toolkit.application import create_app_session
from prompt_toolkit.application.current import set_app
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output
from pyte import Stream

from pinochle_client.model.player import Player
from pinochle_client.net import decoding
from pinochle_client.net.link import Link
from pinochle_client.net.session import Session
from pinochle_client.profile.settings import Settings
from pinochle_client.terminal.controller import Controller
from pinochle_client.text import i18n
from pinochle_protocol import requests
from pinochle_protocol.address import Address
from pinochle_protocol.view import View
from pinochle_server.requests.player import reference
from tests.support.tables import view_message
from tests.support.terminal import Display

REFERENCE = reference()


class Wire:
    """Stands in for the connection. It keeps the requests, and answers those that `replies` has."""

    def __init__(self):
        self.sent, self.replies = [], {requests.List: {"tables": []}, requests.Chat: {}}
        self.replies[requests.Standings] = {"standings": None}
        self.replies[requests.Reference] = REFERENCE
        self.awaited = {}  # by kind of request, the newest reply
        self.refusals = {}  # by kind of request, the errors to give first

    def send(self, request):
        self.sent.append(request)
        reply = self.awaited[type(request)] = asyncio.get_running_loop().create_future()
        if self.refusals.get(type(request)):
            reply.get_loop().call_soon(reply.set_result, self.refusals[type(request)].pop())
        elif type(request) in self.replies:
            asyncio.get_running_loop().call_soon(
                reply.set_result, {"type": "ok", **to_builtins(self.replies[type(request)])}
            )
        return reply

    async def ask(self, request):
        return decoding.reply(request, await self.send(request))

    async def keep_alive(self):
        await asyncio.Event().wait()


def connected(wire):
    session = Session(Link(Address("pi"), "Ann"))
    session.link.connection = wire
    session.known.take_welcome(None, REFERENCE)
    return session


class Stage:
    def __init__(self, table=None, seat=0, size=(80, 24), **settings):
        self.display, self.wire, self._written = Display(*size), Wire(), io.StringIO()
        self._stream, self.seat, self.raw = Stream(self.display), seat, ""
        self.session = connected(self.wire)
        self._loop, self._context = asyncio.new_event_loop(), contextvars.copy_context()
        self._loop.time = lambda: 0  # so that a timer with a delay runs only by `fire`
        self._context.run(i18n.begin, settings.get("language", "en"))
        self._task = self._loop.create_task(self._run(Settings(**settings)), context=self._context)
        self._is_watched = not table
        self._do(lambda: None)
        self._is_watched = True
        if table:
            self.show(table)

    async def _run(self, settings):
        def size():
            return Size(self.display.lines, self.display.columns)

        output = Vt100_Output(self._written, size, "xterm", ColorDepth.DEPTH_8_BIT, enable_cpr=False)
        with create_pipe_input() as keys, create_app_session(keys, output):
            self.player = Player(self.session, settings)
            controller = Controller(self.player)
            self.shell = controller.shell
            render = self.shell.app.renderer.render  # the lobby on the way in, and the last frame, go unseen
            self.shell.app.renderer.render = lambda *how, **more: self._is_watched and render(*how, **more)
            controller.visit._warn_of_the_clock = lambda: None  # as if they had come by the seating screen
            await controller.run()

    def _do(self, action):
        async def settle():
            with set_app(self.shell.app):
                action()
                self.shell.app.invalidate()  # a test may have changed something behind the model's back
                quiet_turns = 0
                while quiet_turns < 8:  # a frame may ask the server for what the next one shows
                    await asyncio.sleep(0)
                    quiet_turns = 0 if self.shell.app.invalidated else quiet_turns + 1

        self._loop.run_until_complete(self._loop.create_task(settle(), context=self._context))
        self.raw += (fresh := self._written.getvalue()[len(self.raw) :])
        # pyte cannot attach these marks to a cell as terminals do, and drops the rest of the line.
        self._stream.feed(fresh.translate(dict.fromkeys(map(ord, "\u2067\u2069\u200e"))))
        return self.text

    @property
    def text(self):
        return self.display.text

    @property
    def moves(self):
        return [request for request in self.wire.sent if isinstance(request, requests.Move)]

    @property
    def running(self):
        return not self._task.done()

    def push(self, message):
        return self._do(lambda: self.session._receive(message))

    def message_of(self, table):
        return view_message(table, self.seat)

    def view_of(self, table):
        return convert(self.message_of(table), View)

    def show(self, table):
        return self.push(self.message_of(table))

    def type(self, keys):
        def press():
            processor = self.shell.app.key_processor
            Vt100Parser(processor.feed).feed_and_flush(keys)
            processor.process_keys()

        return self._do(press)

    def click(self, wanted):
        return self.type(self.display.click_on(wanted))

    def resize(self, width, height):
        self.display.resize(height, width)
        return self._do(self.shell.app._on_resize)

    def fire(self, timer):
        """Run one of the model's timers now, and return the seconds for which it was set."""
        handle = self.player.timers[timer]
        seconds = handle.when() - self._loop.time()
        self._do(handle._run)
        return seconds

    def close(self):
        self._is_watched = False
        self._context.run(self.shell.exit)
        self._loop.run_until_complete(self._task)
        self._loop.close()
