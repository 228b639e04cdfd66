"""The organiser's console: the evening, kept current."""

from functools import partial

from pinochle_client.model.action import Action
from pinochle_client.model.blocks import Block, Paragraph, paragraphs
from pinochle_client.model.organiser import orders
from pinochle_client.model.organiser.order_menu import OrderMenu, OrderQuestion
from pinochle_client.model.page import Page
from pinochle_client.model.player import Player
from pinochle_client.net.organiser import prove_organiser, until_stopped
from pinochle_client.text.errors import ExplainedError
from pinochle_client.text.i18n import _
from pinochle_client.text.organiser_status import Evening, sections
from pinochle_protocol import requests
from pinochle_protocol.messages import Ok

LOOK_SECONDS = 1


class OrganiserConsole(Page):
    hides_turn = True
    fills_screen = True

    def __init__(self, player: Player) -> None:
        self.title = _("Organiser")
        self._player = player
        self._evening: Evening | None = None
        self._why_empty = _("One moment...")
        self._due = True

    def refresh(self) -> None:
        if self._due and self.loading is None:
            self._due = False
            self.loading = self._player.start(self._look())

    def reload(self) -> None:
        self._due = True
        self.refresh()

    def stop(self) -> None:
        self._player.timers.set("console", None, self.reload)
        if self.loading:
            self.loading.cancel()

    async def _look(self) -> None:
        session = self._player.session
        try:
            await prove_organiser(session)
            self._evening = await orders.look(session, session.known.reference)
        except ExplainedError as error:
            self._evening = None
            self._why_empty = str(error)
        self.loading = None
        self._player.timers.set("console", LOOK_SECONDS, self.reload)
        session.changed()

    async def _give(self, order: requests.Order[Ok]) -> None:
        session = self._player.session
        await prove_organiser(session)
        session.has_quit = isinstance(order, requests.Stop)  # so that the end of the link is no surprise
        outcome = await orders.give(session, order)
        if session.has_quit:
            await until_stopped(session)
            self._player.quit()
        else:
            session.say(outcome)
            self.stop()  # a look that is under way may be from before the order
            self.loading = None
            self.reload()

    def blocks(self) -> list[Block]:
        if self._evening is None:
            return [Paragraph(self._why_empty)]
        blocks: list[Block] = []
        for section in sections(self._evening):
            blocks += [Paragraph(section.title, "heading"), *paragraphs(*section.lines)]
        return blocks

    def news(self) -> list[str]:
        standings = self._evening.standings if self._evening else None
        names = standings.latecomers if standings else ()
        return [_("Asking for a place: {names}", names=name) for name in names]

    def menu(self) -> OrderQuestion:
        own_name = self._player.session.link.name
        listed = OrderMenu(self._evening, own_name, self._give).all() if self._evening else []
        return OrderQuestion(_("Which order?"), listed)

    def actions(self) -> list[Action]:
        return [Action("order", _("Give an order"), self.menu, ("enter",))]


def open_console(player: Player) -> list[Action]:
    """No move or card has its keys."""
    if player.session.venue.server_data is None:
        return []
    return [Action("admin", _("Organiser"), partial(OrganiserConsole, player), ("!", "f8"))]
