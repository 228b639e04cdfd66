"""The link to one server: who this client says that it is, and the connection on which it has said so."""

import asyncio
from collections.abc import Callable
from contextlib import closing

from msgspec.structs import replace

from pinochle_client.net.connection import CONNECT_SECONDS, Connection, dial
from pinochle_client.text.errors import Dropped, ExplainedError, Garbled, Refused, Unreachable
from pinochle_client.text.i18n import _
from pinochle_protocol import RELEASE, VERSIONS, replies, requests
from pinochle_protocol.address import Address
from pinochle_protocol.framing import Message
from pinochle_protocol.messages import R_co, Request

MOVES = frozenset({"give", "throw_in"})
ASK_AGAIN_SECONDS = 1  # slow enough that the refusals never add up to a flood
TRIES = 10


def _numbers(release: str) -> list[int]:
    return [int(part) for part in release.split(".") if part.isdecimal()]


async def checked_reference(connection: Connection) -> replies.Reference:
    """The figures that explain the game, from a server that is at least as new as this client."""
    too_old = ExplainedError(
        _("The server is older than this client ({release}). Ask the host to upgrade it.", release=RELEASE)
    )
    try:
        reference = await connection.ask(requests.Reference(usual=True))
    except Refused as refused:
        raise too_old if refused.code == "malformed" else refused from None
    if _numbers(reference.release) < _numbers(RELEASE):
        raise too_old
    return reference


class Link:
    def __init__(
        self, address: Address, name: str, password: str | None = None, token: str | None = None
    ) -> None:
        self.address = address
        self.name = name
        self.password = password
        self.token = token
        self.onlooker = False  # it only looks, so the server counts no player; set before connecting
        self.connection: Connection | None = None
        self.expert_questions = 0  # that await their answers, behind which most requests would wait
        self.on_push: Callable[[Message], None] = lambda message: None
        self.on_connect: Callable[[replies.Welcome, replies.Reference], None] = lambda *answers: None

    def hello(self) -> requests.Hello:
        who = self.name, self.password, self.token
        return requests.Hello(
            [*VERSIONS], *who, heartbeat=True, moves=MOVES, onlooker=self.onlooker, keep_name=True
        )

    async def dial(self) -> Connection:
        return await dial(self.address, self.on_push)

    async def say_that_is_me(self) -> replies.Unconfirmed | None:
        """Get the token of whoever has this name. Until it is confirmed, calling again says how it stands."""
        with closing(await self.dial()) as connection:
            try:
                async with asyncio.timeout(CONNECT_SECONDS):
                    welcome = await connection.ask(replace(self.hello(), that_is_me=True))
            except TimeoutError:
                raise Dropped from None
        self.name = welcome.name
        self.token = welcome.token
        return welcome.unconfirmed

    async def connect(self) -> None:
        """A player who is at a table has its view by the time that this returns."""
        connection = await self.dial()
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                welcome = await connection.ask(self.hello())
                self.name = welcome.name
                self.token = welcome.token
                reference = await checked_reference(connection)
        except BaseException as error:
            connection.close()
            if isinstance(error, Refused) and error.code == "token":
                self.token = None
                return await self.connect()
            if isinstance(error, Refused):
                raise Refused(error.error, self._advice(error)) from None
            if isinstance(error, Dropped | TimeoutError | Garbled):
                text = _(
                    "{address} does not answer as a pinochle server does. Check the port.",
                    address=self.address,
                )
                raise Unreachable(text) from None
            raise
        self.connection = connection
        return self.on_connect(welcome, reference)

    def _advice(self, refused: Refused) -> str | None:
        match refused.code:
            case "password" if self.password:
                return _("That password is wrong. Ask the host for it, and give it with --password.")
            case "password":
                return _("This server needs a password. Ask the host for it, and give it with --password.")
            case "version":
                return _(
                    "The server speaks another version of the protocol. Install the host's pinochle-lan."
                )
            case "name":
                return _("{problem} Choose another with --name.", problem=refused)
        return None

    async def keep_alive(self, connection: Connection) -> None:
        """Send the heartbeat, and return once the connection has closed."""
        await connection.keep_alive()

    def answer_probe(self) -> None:
        if self.connection:
            self.connection.send(requests.Ping())

    async def ask(self, request: Request[R_co]) -> R_co:
        """It waits and asks again if requests come too fast, or if the expert's answer gave way to a move."""
        for_expert = isinstance(request, requests.FOR_EXPERT)
        tries = 0
        while self.connection:
            tries += 1
            self.expert_questions += for_expert
            try:
                return await self.connection.ask(request)
            except Refused as refused:
                gave_way = for_expert and refused.code == "unavailable"
                if tries == TRIES or not (gave_way or refused.error.cause == "too_fast"):
                    raise
            finally:
                self.expert_questions -= for_expert
            await self._wait_to_ask_again()
        raise Dropped

    async def _wait_to_ask_again(self) -> None:
        await asyncio.sleep(ASK_AGAIN_SECONDS)

    def close(self) -> None:
        if self.connection:
            self.connection.close()
