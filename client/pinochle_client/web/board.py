"""The board for a projector."""

from pinochle_client.model import board
from pinochle_client.model.player import Player
from pinochle_client.model.tournament.page import Tournament
from pinochle_client.model.visit import Visit
from pinochle_client.net.session import Session
from pinochle_client.profile.settings import Settings
from pinochle_client.web import drawing
from pinochle_client.web.page_socket import PageSocket, Picture
from pinochle_client.web.ways_to_join import Ways


async def show(session: Session, page: PageSocket, ways: Ways) -> Picture:
    session.venue.web_address = ways.link
    player = Player(session, Settings(), sole_page=Tournament)
    visit = Visit(player, lambda alert: None)
    [tournament] = player.dialogs
    assert isinstance(tournament, Tournament)

    def draw() -> Picture:
        main = drawing.markup("projector.main", board.screen(tournament))
        return Picture(
            {"ways": drawing.markup("bits.ways_to_join", ways), "main": main}, drawing.root_attributes()
        )

    def follow() -> None:
        visit.follow_lobby(True)
        page.redraw(draw)

    await visit.run(follow)
    return Picture()
