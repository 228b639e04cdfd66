"""The board for a projector."""

from pinochle_client.model import projector
from pinochle_client.model.history.honours import Ratings, Tonight
from pinochle_client.model.player import Player
from pinochle_client.model.tournament.page import Tournament
from pinochle_client.model.visit import Visit
from pinochle_client.net.session import Session
from pinochle_client.profile.settings import Settings
from pinochle_client.web import board_pages, drawing
from pinochle_client.web.page_socket import PageSocket, Picture
from pinochle_client.web.ways_to_join import Ways

PAGE_SECONDS = 10
NOTICE_SECONDS = 120


def markup(screen: projector.BoardScreen, notice: str, turns: int) -> str:
    """Of the page that lies open after so many turns."""
    pages = board_pages.pages(screen.sections, [screen.banner, notice])
    index = turns % len(pages)
    return drawing.markup("projector.main", screen.banner, notice, pages[index], index + 1, len(pages))


async def show(session: Session, page: PageSocket, ways: Ways) -> Picture:
    session.venue.web_address = ways.link
    player = Player(session, Settings(), sole_page=Tournament)
    visit = Visit(player, lambda alert: None)
    [tournament] = player.dialogs
    assert isinstance(tournament, Tournament)
    tonight = Tonight(player)
    ratings = Ratings(player)
    notice = ""
    turns = 0

    def draw() -> Picture:
        main = markup(projector.screen(tournament, tonight, ratings), notice, turns)
        return Picture(
            {"ways": drawing.markup("bits.ways_to_join", ways), "main": main}, drawing.root_attributes()
        )

    def follow() -> None:
        visit.follow_lobby(True)
        tonight.refresh()
        ratings.refresh()
        page.redraw(draw)

    def post(text: str) -> None:
        nonlocal notice
        notice = text
        player.timers.set("notice", NOTICE_SECONDS if text else None, lambda: post(""))
        page.redraw(draw)

    def turn() -> None:
        nonlocal turns
        turns += 1
        player.timers.set("page", PAGE_SECONDS, turn)
        page.redraw(draw)

    session.say = post
    player.timers.set("page", PAGE_SECONDS, turn)
    await visit.run(follow)
    return Picture()
