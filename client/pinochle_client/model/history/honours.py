"""The leaderboard, and the night's summary."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from pinochle_client.model.action import Action
from pinochle_client.model.blocks import Block, Grid, Line, Paragraph, grid
from pinochle_client.model.history.replay import Replay
from pinochle_client.model.page import PagedQuery, Query, Wanted
from pinochle_client.model.player import Player
from pinochle_client.text import honours
from pinochle_client.text.i18n import _
from pinochle_protocol import replies, requests
from pinochle_protocol.honours import Honour
from pinochle_protocol.messages import Request

R = TypeVar("R", replies.Ratings, replies.Tonight)


async def caught_up(ask: Callable[[Request[R]], Awaitable[R]], request: Request[R]) -> R:
    """A server with a long history works through a part of it for each request."""
    while (reply := await ask(request)).catching_up:
        pass
    return reply


def _results_so_far(player: Player) -> object:
    """It changes whenever a game or a tournament's deal may have ended."""
    playing = {table.table for table in player.known.tables if table.phase not in ("waiting", "over")}
    return player.known.standings_changes, playing


class Ratings(PagedQuery[replies.Ratings]):
    def __init__(self, player: Player) -> None:
        super().__init__(player, _("Ratings"))

    def wanted(self) -> Wanted[replies.Ratings]:
        return Wanted(requests.Ratings(self.number), self.number, _results_so_far(self.player))

    async def fetch(self, request: Request[replies.Ratings]) -> replies.Ratings:
        return await caught_up(super().fetch, request)

    def blocks_of(self, reply: replies.Ratings) -> list[Block]:
        if not reply.players:
            return [Paragraph(_("No finished games."))]
        heads, *rows = honours.ratings_table(reply)
        return [grid(rows, heads, [0, 2]), Paragraph(honours.anchors(reply), "faint")]


class Tonight(Query[replies.Tonight]):
    fills_screen = True

    def __init__(self, player: Player) -> None:
        super().__init__(player, _("The night's summary"))

    def wanted(self) -> Wanted[replies.Tonight]:
        return Wanted(requests.Tonight(), version=_results_so_far(self.player))

    async def fetch(self, request: Request[replies.Tonight]) -> replies.Tonight:
        return await caught_up(super().fetch, request)

    def _line(self, number: int, honour: Honour) -> Line:
        if honour.game is None:
            return Line(honours.row(honour))
        replay = partial(Replay, self.player, honour.game, honour.hand)
        return Line(honours.row(honour), Action(f"honour {number}", _("Replay"), replay))

    def sections(self, reply: replies.Tonight) -> list[list[Block]]:
        blocks: list[Block] = [Paragraph(honours.title(reply), "heading")]
        blocks.append(Paragraph(honours.extent(reply), "faint"))
        if reply.honours:
            blocks.append(Grid([self._line(*each) for each in enumerate(reply.honours, 1)]))
        if not reply.movers:
            return [blocks]
        movers = grid(honours.movers_table(reply), figures=[1, 2])
        return [blocks, [Paragraph(_("Ratings that moved most"), "heading"), movers]]

    def blocks_of(self, reply: replies.Tonight) -> list[Block]:
        return [block for section in self.sections(reply) for block in section]


def open_ratings(player: Player) -> Action:
    return Action("ratings", _("Ratings"), partial(Ratings, player), ("a",), harmless=True)


def open_tonight(player: Player) -> Action:
    return Action("tonight", _("Tonight"), partial(Tonight, player), ("g",), harmless=True)
