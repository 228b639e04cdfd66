"""Pages to read, and answers from the server that are kept current so that drawing never has to ask."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from pinochle_client.model.action import Action, Dialog
from pinochle_client.model.blocks import Block, Paragraph
from pinochle_client.model.player import Player
from pinochle_client.model.questions import Question
from pinochle_client.text.errors import Dropped, ExplainedError
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.messages import Ok, Request

R = TypeVar("R", bound=Ok)


class Page(Dialog):
    fills_screen = False
    loading: "asyncio.Task[None] | None" = None
    slow = False  # it waits for the expert

    def blocks(self) -> Sequence[Block]:
        raise NotImplementedError

    def reload(self) -> None:
        """Look again now, if it would otherwise do so only after a while."""

    def menu(self) -> Question | None:
        """A page that has one is a place to work from, so it stays open."""
        return None

    def news(self) -> Sequence[str]:
        """What a listener must hear of while it is open."""
        return ()


class SimplePage(Page):
    def __init__(self, title: str, blocks: Callable[[], Sequence[Block]]) -> None:
        self.title = title
        self._blocks = blocks

    def blocks(self) -> Sequence[Block]:
        return self._blocks()


class Wanted(NamedTuple, Generic[R]):
    """It is asked anew when any of these changes. Only a new subject hides the last answer meanwhile."""

    request: Request[R]
    subject: object = None
    version: object = None


class Query(Page, Generic[R]):
    """It need not be open as a page to be kept current."""

    def __init__(self, player: Player, title: str = "") -> None:
        self.player = player
        self.title = title
        self.reply: R | None = None
        self._error = ""
        self._asked: Wanted[R] | None = None
        self._subject: object = None

    def wanted(self) -> Wanted[R] | None:
        raise NotImplementedError

    def blocks_of(self, reply: R) -> Sequence[Block]:
        raise NotImplementedError

    def blocks(self) -> Sequence[Block]:
        return self.blocks_of(self.reply) if self.reply else [Paragraph(self.why_empty)]

    @property
    def why_empty(self) -> str:
        return self._error or _("One moment...")

    def refresh(self) -> None:
        wanted = self.wanted()
        if wanted is None or wanted.subject != self._subject:
            self._forget()
            self._asked = None
            self._subject = wanted.subject if wanted else None
        if wanted and wanted != self._asked and self.loading is None and self.player.session.online:
            self._asked = wanted
            self.slow = isinstance(wanted.request, requests.FOR_EXPERT)
            self.loading = self.player.start(self._load(wanted))

    def _forget(self, error: str = "") -> None:
        self.reply = None
        self._error = error

    async def fetch(self, request: Request[R]) -> R:
        return await self.player.session.ask(request)

    async def _load(self, wanted: Wanted[R]) -> None:
        try:
            self.reply = await self.fetch(wanted.request)
        except Dropped:
            self._asked = None  # it is asked again with the next change
            return
        except ExplainedError as error:
            self._forget(str(error))
        finally:
            self.loading = None
        if self._subject != wanted.subject:
            self._forget()
        self.player.session.changed()

    def stop(self) -> None:
        if self.loading:
            self.loading.cancel()


class PagedQuery(Query[R]):
    """For a list that the server gives a page at a time."""

    fills_screen = True
    number = 1

    def turn_to(self, number: int) -> None:
        self.number = number
        self.player.session.changed()

    def actions(self) -> list[Action]:
        actions = []
        if self.number > 1:
            actions.append(Action("earlier", _("Back"), partial(self.turn_to, self.number - 1), ("left",)))
        if getattr(self.reply, "more", False):
            actions.append(Action("later", _("More"), partial(self.turn_to, self.number + 1), ("right",)))
        return actions
