"""Who gets in: the version, the password, and a name or a token."""

import ipaddress
import secrets
from collections.abc import Sequence
from functools import partial

import trio

from pinochle_protocol import VERSIONS
from pinochle_protocol.allowance import Allowance
from pinochle_protocol.errors import Refusal
from pinochle_protocol.framing import Message
from pinochle_protocol.replies import Welcome
from pinochle_protocol.requests import KINDS, Hello
from pinochle_protocol.text import checked_name, name_key, typed_key
from pinochle_server.engine.event_log import log
from pinochle_server.engine.job import Job
from pinochle_server.engine.loop import Engine
from pinochle_server.net import limits
from pinochle_server.net.connection import Connection
from pinochle_server.storage import passwords, players
from pinochle_server.storage.players import Person
from pinochle_server.storage.store import Write


def _checked_address(text: str) -> str:
    try:
        return str(ipaddress.ip_address(text[:64].partition("%")[0]))
    except ValueError:
        raise Refusal("malformed", "Bad request: {problem}.", problem="address must be numeric") from None


def _banned() -> Refusal:
    return Refusal("not_allowed", "The organiser has banned you from this server.")


class Login:
    def __init__(self, engine: Engine, password: str | None) -> None:
        self.engine = engine
        self.organiser_secret = secrets.token_urlsafe(24)
        self.gateway_secret = secrets.token_urlsafe(24)
        self.addresses: list[str] = []  # at which friends can join, best first
        self.stopping = trio.Event()
        engine.state.restore_policies(passwords.at_start(engine.state.policies, password or ""))
        self._guesses: dict[str, Allowance] = {}

    def check_version(self, message: Message) -> None:
        """Before any other field, which a later version may have changed."""
        offered = message.get("versions")
        if isinstance(offered, list) and all(type(each) is int for each in offered):
            self.shared_version(offered)

    def shared_version(self, offered: Sequence[int]) -> int:
        if shared := set(VERSIONS).intersection(offered):
            return max(shared)
        ours = {"versions": VERSIONS, "addresses": tuple(self.addresses)}
        raise Refusal("version", "This server speaks versions 1 and 2 of the protocol.", **ours)

    async def admit(self, connection: Connection, hello: Hello, request_id: int | None) -> Job:
        """The job that lets this client in."""
        connection.version = self.shared_version(hello.versions)
        connection.heartbeat = hello.heartbeat
        if hello.moves:
            connection.moves = hello.moves.intersection(KINDS)
        if hello.address and players.same_secret(hello.gateway or "", self.gateway_secret):
            connection.origin = _checked_address(hello.address)
        if hello.onlooker:
            self._check_bans(connection.origin, hello, None)
            if not players.same_secret(hello.password or "", self.organiser_secret):
                self._check_password(connection.origin, hello.password or "", None)
            return Job(partial(self._let_look, connection, checked_name(hello.name)), connection, request_id)
        known = None
        if hello.token is not None:
            known = await self.engine.store.read(partial(players.find, token=hello.token))
        self._check_bans(connection.origin, hello, known)
        self._check_password(connection.origin, hello.password or "", known)
        if hello.token is None:
            return Job(partial(self._enrol, connection, checked_name(hello.name)), connection, request_id)
        if known is None:
            raise Refusal("token", "This server does not know that token.")
        welcome_back = partial(self._welcome_back, connection, known, hello.name, hello.token)
        return Job(welcome_back, connection, request_id)

    def check_organiser(self, secret: str) -> None:
        if not players.same_secret(secret, self.organiser_secret):
            raise Refusal("password", "That is not the organiser's secret.")

    @property
    def locked(self) -> bool:
        return passwords.is_set(self.engine.state.policies)

    def _check_bans(self, address: str, hello: Hello, known: Person | None) -> None:
        """An address shuts out neither this machine, nor someone at a table: two may share a hotspot."""
        state, player = self.engine.state, (hello.token or "").partition(".")[0]
        spared = address in self.addresses or (known and known.id in state.places)
        by_address = "" if spared else address
        if typed_key(known.name if known else hello.name) in state.bans or any(
            ban.player == player or ban.address == by_address for ban in state.bans.values()
        ):
            raise _banned()

    def _check_password(self, address: str, given: str, known: Person | None) -> None:
        right = passwords.accepts(self.engine.state.policies, given, has_token=known is not None)
        if right and (known or not self.locked):
            return  # a neighbour's wrong guesses must not keep a player from their game
        if not given:  # asking whether one is needed is no guess
            raise Refusal("password", "The password is wrong.")
        now = trio.current_time()
        guesses = self._guesses.get(address) or Allowance(limits.GUESS_BURST, limits.GUESS_RATE, now)
        if guesses.left(now) < 1:
            raise Refusal("limit", "Too many wrong passwords. Wait a few seconds.")
        if not right:
            guesses.spend(now)
            self._guesses = {a: g for a, g in self._guesses.items() if g.left(now) < limits.GUESS_BURST}
            self._guesses[address] = guesses
            log.info("wrong password from %s", address)
            raise Refusal("password", "The password is wrong.")

    def _let_look(self, connection: Connection, name: str) -> Welcome:
        state = self.engine.state
        state.journal.put(state.onlookers, connection, True)
        return Welcome(connection.version, name, token="", addresses=tuple(self.addresses))

    def _enrol(self, connection: Connection, name: str) -> Welcome:
        person, token, write = players.enrol(name)
        self.engine.state.step.writes.append(write)
        return self._let_in(connection, person, token)

    def _welcome_back(self, connection: Connection, person: Person, name: str, token: str) -> Welcome:
        state = self.engine.state
        if state.names.get(name_key(person.name), person.id) != person.id:
            person = Person(person.id, checked_name(name))  # their name was taken meanwhile
            if name_key(person.name) in state.bans:
                raise _banned()
            state.step.writes.append(players.seen(person))
        state.step.afterwards.append(partial(self._note_seen, person))
        return self._let_in(connection, person, token)

    def _let_in(self, connection: Connection, person: Person, token: str) -> Welcome:
        state = self.engine.state
        state.connect(connection, person)
        state.log("%r joined from %s", person.name, connection.origin)
        table = state.places.get(person.id)
        return Welcome(connection.version, person.name, token, table, tuple(self.addresses))

    def _note_seen(self, person: Person) -> None:
        """In a job of its own, so that a full disk keeps nobody out."""
        self.engine.submit(Job(lambda: self.engine.state.step.writes.append(players.seen(person))))

    def token_upkeep(self) -> list[Write]:
        return players.forget_unused(in_use=[*self.engine.state.links, *self.engine.state.places])

    async def forget_unused_tokens(self) -> None:
        while True:
            await trio.sleep(3600)
            self.engine.submit(Job(lambda: self.engine.state.step.writes.extend(self.token_upkeep())))

    def log_out(self, connection: Connection) -> None:
        state = self.engine.state

        def disconnect() -> None:
            state.journal.put(state.onlookers, connection, None)
            if person := state.people.get(connection):
                state.disconnect(connection)
                state.log("%r disconnected", person.name)

        self.engine.table_list.follow(connection, False)
        self.engine.submit(Job(disconnect, until_saved=True))
