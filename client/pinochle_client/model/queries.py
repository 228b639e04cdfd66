"""Answers that are kept current, so that drawing never has to ask."""

import asyncio
from typing import Generic, NamedTuple, TypeVar

from pinochle_client.model.dialogs import Action, Dialog
from pinochle_client.model.player import Player
from pinochle_client.text.i18n import _
from pinochle_client.text.trouble import Dropped, Trouble
from pinochle_protocol.messages import Ok, Request

R = TypeVar("R", bound=Ok)


class Wanted(NamedTuple, Generic[R]):
    """It is asked anew when any of these changes. Only a new subject hides the last answer meanwhile."""

    request: Request[R]
    subject: object = None
    version: object = None


class Query(Dialog, Generic[R]):
    def __init__(self, player: Player) -> None:
        self.player = player
        self.reply: R | None = None
        self._trouble = ""
        self._asked: Wanted[R] | None = None
        self._subject: object = None
        self._task: asyncio.Task[None] | None = None

    def wanted(self) -> Wanted[R] | None:
        raise NotImplementedError

    @property
    def excuse(self) -> str:
        """What to show while there is no reply."""
        return self._trouble or _("One moment...")

    def refresh(self) -> None:
        wanted = self.wanted()
        if wanted is None or wanted.subject != self._subject:
            self.reply, self._trouble, self._asked = None, "", None
            self._subject = wanted.subject if wanted else None
        if wanted and wanted != self._asked and self._task is None and self.player.session.online:
            self._asked, self._task = wanted, self.player.start(self._ask(wanted))

    async def _ask(self, wanted: Wanted[R]) -> None:
        try:
            self.reply, self._trouble = await self.player.session.ask(wanted.request), ""
        except Dropped:
            self._task = self._asked = None  # it is asked again with the next change
            return
        except Trouble as trouble:
            self.reply, self._trouble = None, str(trouble)
        self._task = None
        if self._subject != wanted.subject:
            self.reply, self._trouble = None, ""
        self.player.session.changed()

    def stop(self) -> None:
        if self._task:
            self._task.cancel()


class Picker(Query[R]):
    """A list, of any length, to pick one line from."""

    hides_turn = True
    title = if_empty = ""

    def choices(self) -> list[Action]:
        raise NotImplementedError
