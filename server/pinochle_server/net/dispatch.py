"""One client's requests, taken one at a time so that each gets one reply, in order."""

import math
from collections.abc import Awaitable
from functools import partial

import trio

from pinochle_protocol import HEARTBEAT_SECONDS, pushes, requests
from pinochle_protocol.allowance import Allowance
from pinochle_protocol.errors import Refusal
from pinochle_protocol.framing import Message, frame
from pinochle_protocol.house import parse_rules
from pinochle_protocol.messages import OK, Ok, Request, error_frame, ok_frame
from pinochle_server.engine.event_log import log
from pinochle_server.engine.job import Job
from pinochle_server.engine.versions import require_readable
from pinochle_server.net import limits
from pinochle_server.net.connection import PROBE, Connection
from pinochle_server.net.login import Login
from pinochle_server.requests.handlers import ACTIONS, ORDERS, QUERIES
from pinochle_server.storage.folder import StorageError

_OPEN_TO_ORGANISER = (
    requests.Ping,
    requests.List,
    requests.Standings,
    requests.Reference,
    requests.Order,
    requests.DealResults,
    requests.Tournaments,
)
STOPPING = frame(pushes.Stopping())
_URGENT = (
    requests.Move,
    requests.MoreTime,
    requests.TakeBack,
    requests.Back,
    requests.HandOver,
    requests.Leave,
    requests.Pause,
)
_URGENT_TYPES = tuple(name for name, kind in requests.KINDS.items() if issubclass(kind, _URGENT))


def _can_wait(early: Message | Exception) -> bool:
    return isinstance(early, dict) and early.get("type") not in _URGENT_TYPES


class Dispatcher:
    def __init__(self, connection: Connection, login: Login) -> None:
        self._connection = connection
        self._login = login
        self._engine = login.engine
        self._greeted = self._organiser = False
        self._read_early: list[Message | Exception] = []  # while the expert was thinking
        now = trio.current_time()
        self._requests = Allowance(limits.REQUEST_BURST, limits.REQUEST_RATE, now)
        self._chat = Allowance(limits.CHAT_BURST, limits.CHAT_RATE, now)
        self._excess = Allowance(limits.FLOOD_BURST, limits.FLOOD_RATE, now)

    async def run(self) -> None:
        """Until the client goes, or has been told why it must."""
        hello_by = trio.current_time() + limits.HELLO_SECONDS
        while True:
            try:
                message = await self._next(math.inf if self._greeted or self._organiser else hello_by)
            except Refusal as refusal:
                self._reply(error_frame(refusal, None))
                return
            refused = await self._take(message)
            if refused and message.get("type") in ("hello", "organise"):
                return
            if refused and refused.code == "limit" and not self._excess.spend(trio.current_time()):
                log.info("closed a flood from %s", self._connection.origin)
                return

    async def _next(self, deadline: float) -> Message:
        if not self._read_early:
            return await self._connection.receive(deadline)
        if isinstance(early := self._read_early.pop(0), Exception):
            raise early
        return early

    async def _listen_meanwhile(self, thinking: trio.CancelScope) -> None:
        """Keep the link alive at both ends, and stop the thinking for anything that cannot wait."""
        probe_at = trio.current_time() + HEARTBEAT_SECONDS
        while len(self._read_early) < limits.READ_AHEAD and all(map(_can_wait, self._read_early)):
            with trio.move_on_at(probe_at) as pause:
                try:
                    self._read_early.append(await self._connection.receive())
                except (Refusal, EOFError) as ending:
                    self._read_early.append(ending)
            if pause.cancelled_caught:
                probe_at += HEARTBEAT_SECONDS
                self._reply(PROBE)
        thinking.cancel()

    async def _from_expert(self, question: Awaitable[Ok]) -> Ok:
        outcome: Ok | Refusal = Refusal("unavailable", "The server could not do that. Try again.")
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._listen_meanwhile, nursery.cancel_scope)
            try:
                outcome = await question
            except Refusal as refusal:
                outcome = refusal
            nursery.cancel_scope.cancel()
        if isinstance(outcome, Refusal):
            raise outcome
        return outcome

    async def _take(self, message: Message) -> Refusal | None:
        request_id = requests.request_id(message)
        try:
            job = await self._job_for(message, request_id)
        except (Refusal, StorageError) as error:
            if not isinstance(error, Refusal):
                log.error("cannot read the saved games (%s)", error)
                error = Refusal("unavailable", "The server cannot read its saved games just now.")
            self._reply(error_frame(error, request_id))
            await trio.lowlevel.checkpoint()
            return error
        if job is None:
            await trio.lowlevel.checkpoint()
            return None
        self._engine.submit(job)
        await job.done.wait()
        self._greeted = self._greeted or (message["type"] == "hello" and not job.refusal)
        return job.refusal

    async def _job_for(self, message: Message, request_id: int | None) -> Job | None:
        """The loop's part in a request, or None if it has been answered here."""
        try:
            if message.get("type") == "hello":
                self._login.check_version(message)
            request = requests.parse(message)
        except Refusal:
            self._count()
            raise
        if self._greeted and isinstance(request, requests.Move):
            return Job(partial(self._move, request), self._connection, request_id)
        self._count()
        if isinstance(request, requests.Hello):
            if self._greeted:
                raise Refusal("not_allowed", "You have said hello already.")
            return await self._login.admit(self._connection, request, request_id)
        state = self._engine.state
        listed = self._engine.table_list
        match request:
            case requests.Organise(secret, versions):
                self._login.check_organiser(secret)
                if not self._greeted:
                    self._connection.version = self._login.shared_version(versions)
                self._organiser = True
                self._reply(ok_frame(OK, request_id))
            case requests.Order() if not self._organiser:
                raise Refusal("not_allowed", "Only the organiser can do that.")
            case requests.Stop():
                self._say_that_the_evening_is_over()
                self._reply(ok_frame(OK, request_id))
                self._login.stopping.set()
            case requests.Order() if type(request) in ORDERS:
                if isinstance(request, requests.OpenTournament | requests.SetPlayNow):
                    require_readable(self._connection, parse_rules(request.rules or {}))
                return Job(partial(ORDERS[type(request)], state, request), self._connection, request_id)
            case _ if not (self._greeted or (self._organiser and isinstance(request, _OPEN_TO_ORGANISER))):
                raise Refusal("not_allowed", "Say hello first.")
            case requests.Ping():
                self._reply(ok_frame(OK, request_id))
            case requests.Chat() if not self._chat.spend(trio.current_time()):
                raise Refusal("limit", "Too many messages. Wait a moment.")
            case requests.List(follow):
                listed.follow(self._connection, follow)
                self._reply(listed.reply_frame(self._connection, request_id, len(state.people.links)))
            case _ if query := QUERIES.get(type(request)):
                reply = query(self._engine, self._connection, request)
                if isinstance(request, requests.FOR_EXPERT):
                    reply = self._from_expert(reply)
                self._reply(ok_frame(await reply, request_id))
            case _:
                return Job(partial(self._act, request), self._connection, request_id)
        return None

    def _say_that_the_evening_is_over(self) -> None:
        """Not in a job: the server stops at once, and even if it cannot save."""
        people = self._engine.state.people
        for link in (*people.players, *people.onlookers):
            if link is not self._connection:
                link.send(STOPPING)
                link.flush()

    def _act(self, request: Request[Ok]) -> Ok:
        state = self._engine.state
        return ACTIONS[type(request)](state, state.people.on(self._connection), request)

    def _move(self, request: requests.Move) -> Ok:
        try:
            return self._act(request)
        except Refusal:
            self._count()  # only moves that the rules accept are free
            raise

    def _count(self) -> None:
        if not self._requests.spend(trio.current_time()):
            raise Refusal("limit", "Too many requests. Slow down.", cause="too_fast")

    def _reply(self, data: bytes) -> None:
        self._connection.send(data)
        self._connection.flush()
