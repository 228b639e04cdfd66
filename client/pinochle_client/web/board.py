"""The board for a projector. It follows the list of tables, which holds no card."""

from pinochle_client.model.player import Player
from pinochle_client.model.tournament import Tournament
from pinochle_client.model.visit import Visit
from pinochle_client.net.session import Session
from pinochle_client.profile.settings import Settings
from pinochle_client.web import drawing
from pinochle_client.web.page_socket import PageSocket, Picture
from pinochle_client.web.ways_to_join import Ways

MOST_TABLES = 24


async def show(session: Session, page: PageSocket, ways: Ways) -> Picture:
    player = Player(session, Settings(), only=Tournament)
    [tournament] = player.dialogs
    assert isinstance(tournament, Tournament)

    def draw() -> Picture:
        round_tables = tournament.event.tables if tournament.event else ()
        others = [table for table in session.tables if not (round_tables and table.tournament)]
        tables = {"round_tables": round_tables, "tables": others[: MOST_TABLES - len(round_tables)]}
        away = {seat.name for table in session.tables for seat in table.seats if seat and not seat.connected}
        values = {"player": player, "tournament": tournament, "away": away, **tables}
        return Picture(drawing.parts("board_parts", **values, ways=ways), drawing.root_attributes())

    player.start(session.follow_lobby(True))
    await Visit(player, lambda alert: None).run(lambda: page.redraw(draw))
    return Picture()
