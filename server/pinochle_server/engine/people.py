"""Who is known to the server. A person is here (they have a link), away, or else gone and not listed."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from pinochle_protocol.errors import Refusal
from pinochle_protocol.pushes import News
from pinochle_protocol.text import name_key, typed_key
from pinochle_server.engine.job_result import Step
from pinochle_server.engine.journal import Journal
from pinochle_server.engine.link import Link
from pinochle_server.storage import players
from pinochle_server.storage.players import Guest, Person

MOST_UNREAD = 10
LATELY_SENT = 500
DEPARTED_REMEMBERED = 1000


class DeviceRequest(NamedTuple):
    """Someone's word that they are this person, until another confirms it."""

    secret_hash: bytes
    code: int
    confirmers: frozenset[str]
    asked_at: float


class _Sent(NamedTuple):
    at: float
    player: str | None  # None for everyone
    news: News


class People:
    def __init__(self, journal: Journal, step: Callable[[], Step]) -> None:
        self._journal = journal
        self._step = step
        # By player:
        self.guests: dict[str, Guest] = {}
        self.links: dict[str, Link] = {}
        self.away_since: dict[str, float] = {}
        self.device_requests: dict[str, DeviceRequest] = {}
        # By link:
        self.players: dict[Link, str] = {}
        self.onlookers: dict[Link, bool] = {}  # a set, kept as a dict for the journal
        # By the key of a name:
        self.names: dict[str, str] = {}
        self.departed: dict[str, Guest] = {}  # the latest to go, since a ban may follow
        self._lately_sent = deque[_Sent](maxlen=LATELY_SENT)

    def on(self, link: Link) -> Person:
        if link in self.onlookers:
            raise Refusal("not_allowed", "An onlooker cannot take part.")
        if link not in self.players:
            raise Refusal("not_allowed", "This connection has been replaced by a newer one.")
        return self.guests[self.players[link]].person

    def called(self, name: str) -> Person | None:
        player = self.names.get(typed_key(name))
        return self.guests[player].person if player else None

    def put(self, guest: Guest) -> None:
        """It is not saved until `save` is called, so that a full disk keeps nobody from coming back."""
        self._release_name(guest.person.id)
        self._journal.put(self.guests, guest.person.id, guest)
        if (key := name_key(guest.person.name)) not in self.names:
            self._journal.put(self.names, key, guest.person.id)

    def save(self, player: str) -> None:
        if guest := self.guests.get(player):
            step = self._step()
            step.writes.append(players.save(guest, step.now - self.away_since.get(player, step.now)))

    def change_visit(self, player: str, **changes: object) -> None:
        guest = self.guests[player]
        self._journal.put(self.guests, player, replace(guest, visit=replace(guest.visit, **changes)))

    def drop(self, player: str) -> None:
        """They are gone. They must have no link."""
        guest = self.guests[player]
        self._release_name(player)
        self._journal.put(self.guests, player, None)
        self._journal.put(self.away_since, player, None)
        self._journal.put(self.departed, name_key(guest.person.name), guest)
        if len(self.departed) > DEPARTED_REMEMBERED:
            self._journal.put(self.departed, next(iter(self.departed)), None)
        self._step().writes.append(players.mark_gone(player))

    def cancel_token(self, player: str) -> None:
        self._step().writes.append(players.forget(player))

    def _release_name(self, player: str) -> None:
        if (guest := self.guests.get(player)) and self.names.get(
            key := name_key(guest.person.name)
        ) == player:
            self._journal.put(self.names, key, None)

    def add_link(self, player: str, link: Link) -> None:
        """They get what was kept for them."""
        self._journal.put(self.links, player, link)
        self._journal.put(self.players, link, player)
        self._journal.put(self.away_since, player, None)
        for news in self.guests[player].visit.unread:
            self._step().tell(link, news)
        self.change_visit(player, unread=(), has_quit=False)

    def remove_link(self, player: str) -> None:
        """What was sent to the link after it had died is kept for them."""
        link = self.links[player]
        now = self._step().now
        self._journal.put(self.players, link, None)
        self._journal.put(self.links, player, None)
        self.mark_away(player, now)
        if dead_seconds := link.dead_seconds():
            for sent in self._lately_sent:
                if sent.player in (None, player) and sent.at >= now - dead_seconds:
                    self._keep(player, sent.news)

    def mark_away(self, player: str, since: float) -> None:
        self._journal.put(self.away_since, player, since)

    def set_onlooker(self, link: Link, looking: bool) -> None:
        self._journal.put(self.onlookers, link, True if looking else None)

    def set_device_request(self, player: str, request: DeviceRequest | None) -> None:
        self._journal.put(self.device_requests, player, request)

    def tell(self, player: str, news: News) -> None:
        """Now, or when they are back."""
        if link := self.links.get(player):
            self._step().tell(link, news)
            self._note_sent(player, news)
        elif player in self.guests:
            self._keep(player, news)
            self.save(player)

    def tell_everyone(self, news: News) -> None:
        self._step().tell_all([*self.players, *self.onlookers], news)
        self._note_sent(None, news)
        for player in self.away_since:
            self.tell(player, news)

    def _keep(self, player: str, news: News) -> None:
        self.change_visit(player, unread=(*self.guests[player].visit.unread, news)[-MOST_UNREAD:])

    def _note_sent(self, player: str | None, news: News) -> None:
        step = self._step()
        step.afterwards.append(partial(self._lately_sent.append, _Sent(step.now, player, news)))
