"""What the board for a projector shows. It follows the list of tables, which holds no card."""

from collections.abc import Sequence
from typing import NamedTuple

from pinochle_client.model.blocks import Block, Paragraph
from pinochle_client.model.history.honours import Ratings, Tonight
from pinochle_client.model.lobby.screen import state_of
from pinochle_client.model.tournament.page import Tournament
from pinochle_client.text import sides, standings_text, words
from pinochle_client.text.i18n import _
from pinochle_client.text.scale import points
from pinochle_protocol.standings import RoundTable, Standings
from pinochle_protocol.view import Listing


class BoardSide(NamedTuple):
    people: Sequence[tuple[str, bool]]  # each name, and whether they are here
    note: str


class BoardTable(NamedTuple):
    id: str
    name: str
    state: str
    sides: Sequence[BoardSide]
    awaited: bool = False


class Tables(NamedTuple):
    tables: Sequence[BoardTable]


Section = Sequence[Block | Tables]  # of any length: a front cuts it into pages


class BoardScreen(NamedTuple):
    banner: str
    sections: Sequence[Section]


def _round_table(standings: Standings, table: RoundTable) -> BoardTable:
    shown = [
        BoardSide([(name, name not in standings.away) for name in table.seats[side::2]], label)
        for side, label in enumerate(standings_text.side_names())
    ]
    state = _("Paused") if standings.paused else standings_text.progress(standings, table)
    is_awaited = table in standings_text.awaited(standings)
    return BoardTable(str(table.number), _("Table {id}", id=table.number), state, shown, is_awaited)


def _note(table: Listing, side: int) -> str:
    if table.forfeit is not None:
        return _("forfeit") if side == table.forfeit else ""
    return points(table.options.rules, table.scores[side]) if table.scores else ""


def _table(table: Listing) -> BoardTable:
    shown = []
    for side, seats in enumerate(sides.seats_by_side(table.sides)):
        occupants = (table.seats[seat] for seat in seats)
        people = [(each.name, each.connected) if each else (_("free"), False) for each in occupants]
        shown.append(BoardSide(people, _note(table, side)))
    return BoardTable(str(table.number), words.table_title(table.number), state_of(table), shown)


def screen(
    tournament: Tournament, tonight: Tonight | None = None, ratings: Ratings | None = None
) -> BoardScreen:
    player = tournament.player
    standings = tournament.standings
    tables = [_round_table(standings, table) for table in standings.tables] if standings else []
    tables += [_table(table) for table in player.known.tables if not table.tournament]
    sections: list[Section] = []
    if standings:
        sections.append(tournament.blocks())
    if tables:
        sections.append([Tables(tables)])
    nothing = [Paragraph(_("No tables yet. Scan the code to open the first."), "heading")]
    sections = sections or [nothing]
    if tonight and tonight.reply and tonight.reply.honours and not tonight.reply.over:
        sections += tonight.sections(tonight.reply)
    if ratings and ratings.reply and ratings.reply.players:
        sections.append([Paragraph(ratings.title, "heading"), *ratings.blocks()])
    return BoardScreen(player.banner, sections)
