"""One client's socket: frames in, and frames out without ever making the sender wait."""

import errno
import math
import socket
from contextlib import suppress
from operator import itemgetter

import trio

from pinochle_protocol import HEARTBEAT_SECONDS, VERSION, pushes
from pinochle_protocol.errors import Refusal
from pinochle_protocol.framing import CLIENT_FRAME_LIMIT, BadFrame, Decoder, Message, frame
from pinochle_server.engine.link import Topic
from pinochle_server.net import limits, tcp

LINGER_SECONDS = 1
PROBE_SECONDS = 0.5
MISSED_BEAT_SECONDS = HEARTBEAT_SECONDS + 1.5
SILENT_SECONDS = 12
LEAST_REFUNDED_SECONDS = 5  # enough to make a move after coming back

_NONE = frozenset[str]()
PROBE = frame(pushes.Probe())


class Connection:
    def __init__(self, sock: socket.socket, address: str, nursery: trio.Nursery) -> None:
        self.address = self.origin = address
        self.version = VERSION
        self.moves = _NONE
        self.scope = trio.CancelScope()  # around all that reads from this connection
        self._socket = sock
        self._nursery = nursery
        self._decoder = Decoder(CLIENT_FRAME_LIMIT)
        self._outbox: list[tuple[bytes, Topic | None]] = []
        self._draining: trio.Event | None = None  # exists only while the reader lags
        self.heartbeat = False  # the client has promised to ping, and to answer a probe
        self._heard_at = trio.current_time()
        self._wrote = False  # since all was last seen to be acknowledged
        self._dead_seconds = 0.0

    async def receive(self, deadline: float = math.inf) -> Message:
        """The next message. Raises EOFError at the end, and Refusal for a bad or overdue frame."""
        if self._draining is not None:
            await self._draining.wait()  # whoever does not read their replies gets no more of them
        try:
            while (message := self._decoder.next()) is None:
                if self._decoder.mid_frame:
                    deadline = min(deadline, trio.current_time() + limits.FRAME_SECONDS)
                self._decoder.feed(await (self._read() if deadline == math.inf else self._read_by(deadline)))
        except BadFrame as error:
            raise Refusal("malformed", "Bad request: {problem}.", problem=str(error)) from None
        return message

    async def _read_by(self, deadline: float) -> bytes:
        with trio.move_on_at(deadline):
            return await self._read()
        raise Refusal("limit", "A hello, or a frame once begun, must arrive within 10 seconds.")

    async def _read(self) -> bytes:
        try:
            while True:
                await trio.lowlevel.wait_readable(self._socket)
                try:
                    data = self._socket.recv(CLIENT_FRAME_LIMIT)
                except BlockingIOError:
                    continue
                if not data:
                    raise EOFError
                self._heard_at = trio.current_time()
                return data
        except OSError as error:
            if error.errno in (errno.ETIMEDOUT, errno.EHOSTUNREACH):
                self._dead_seconds = tcp.KEEPALIVE_SECONDS
            raise EOFError from None

    def send(self, data: bytes, topic: Topic | None = None) -> None:
        if self._draining is not None:
            self._outbox = [entry for entry in self._outbox if not topic or entry[1] != topic]
            if len(self._outbox) >= limits.UNSENT_FRAMES:
                self.close()
                return
        self._outbox.append((data, topic))

    def flush(self) -> None:
        if self._draining is None and (unsent := self._write(self._take_outbox())):
            self._draining = trio.Event()
            self._nursery.start_soon(self._drain, unsent, self._draining)

    def _take_outbox(self) -> bytes:
        data = b"".join(map(itemgetter(0), self._outbox))
        self._outbox.clear()
        return data

    def _write(self, data: bytes) -> bytes:
        """Send what the system takes at once, and return the rest."""
        self._wrote = True
        try:
            return data[self._socket.send(data) :]
        except BlockingIOError:
            return data
        except OSError:
            self.close()
            return b""

    async def _drain(self, unsent: bytes, done: trio.Event) -> None:
        try:
            while unsent:
                with trio.fail_after(limits.STUCK_SECONDS):
                    await trio.lowlevel.wait_writable(self._socket)
                unsent = self._write(unsent) or self._take_outbox()
        except (trio.TooSlowError, trio.ClosedResourceError, OSError, ValueError):
            self.close()
        finally:
            self._draining = None
            done.set()

    def close(self) -> None:
        self.scope.cancel()

    def _silence(self, now: float) -> float:
        if self.heartbeat:
            return now - self._heard_at
        owed = tcp.unacknowledged_for(self._socket) if self._wrote else None
        self._wrote = owed is not None
        return owed or 0

    def close_if_silent(self, now: float) -> None:
        """Keepalive finds a dead link that is idle; this finds the others."""
        suspect = (self._wrote or self.heartbeat) and now - self._heard_at > SILENT_SECONDS
        if suspect and (silence := self._silence(now)) > SILENT_SECONDS:
            self._dead_seconds = silence
            self.close()

    def dead_seconds(self) -> float:
        silence = self._silence(trio.current_time()) if self.heartbeat else 0
        return max(self._dead_seconds, silence if silence > MISSED_BEAT_SECONDS else 0)

    async def probe(self) -> bool:
        """A client that knows only the core will not answer, but its TCP acknowledges."""
        asked = trio.current_time()
        missed_a_beat = self.dead_seconds() > 0
        self._dead_seconds = max(self._dead_seconds, LEAST_REFUNDED_SECONDS)
        self.send(PROBE)
        self.flush()
        with trio.move_on_after(0 if missed_a_beat else PROBE_SECONDS):
            while True:
                await trio.sleep(0.01)
                acknowledged = not self.heartbeat and tcp.unacknowledged_for(self._socket) is None
                if (acknowledged or self._heard_at >= asked) and not self.scope.cancel_called:
                    self._dead_seconds = 0
                    return True
        self.close()
        return False

    async def linger(self) -> None:
        """Let the last frame arrive: closing with unread input would reset the connection and lose it."""
        with trio.move_on_after(LINGER_SECONDS), suppress(EOFError, OSError):
            if self._draining is not None:
                await self._draining.wait()
            self._socket.shutdown(socket.SHUT_WR)
            while True:
                await self._read()

    def release(self) -> None:
        trio.lowlevel.notify_closing(self._socket)
        self._socket.close()
