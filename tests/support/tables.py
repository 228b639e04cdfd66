"""Tables at any phase, and their views, made by the server's own code."""

import msgpack
from msgspec.structs import replace

from pinochle_protocol.view import Options
from pinochle_server.bots import normal
from pinochle_server.rules import moves
from pinochle_server.rules.deal import by_form
from pinochle_server.rules.game_form import form_of
from pinochle_server.storage import deals_file
from pinochle_server.storage.players import Person
from pinochle_server.table import play
from pinochle_server.table.table import AgreedPause, Presets, Seat, Table
from pinochle_server.table.views import view_frames


def _after_a_step(table):
    if table.rest:
        return play.end_rest(table)
    return play.make(table, normal.choose(table.game.sight(table.to_act)))


def table_at(phase, names=("Ann", "Bo", "Cy", "Di"), words="", deal="demo", **options):
    """A table on which `words` were played, and then bots' moves until seat 0 faces this phase."""
    form = form_of(Options(**options).rules)
    presets = by_form(deals_file.load(deal))[form] * 5
    table = Table(
        id="test",
        name=names[0],
        host="0",
        options=Options(**options),
        seats=tuple(Seat(name, str(seat)) for seat, name in enumerate(names[: form.players])),
        watchers=(Person("None", "watcher"),),
        pace=1,
        presets=Presets(presets, len(presets)),
        now=0,
    )
    if phase == "waiting":
        return table
    table = play.start(table)
    for word in words.split():
        while table.rest:
            table = play.end_rest(table)
        table = play.make(table, moves.read(word))
    if phase == "trick":  # people who win one lead at once, so here a bot's pause is put in
        while not table.game.hand.board.tricks:
            table = _after_a_step(table)
        return replace(table, wait=play.resting(table, "trick"))
    while not (
        (table.rest or table.phase) == phase
        and table.to_act in (0, None)
        and (phase != "play" or words or (table.game.hand.board.tricks and table.game.hand.board.trick))
    ):
        table = _after_a_step(table)
    return table


def view_message(table, seat):
    """As that seat's client reads it off the wire; None is a watcher."""
    return msgpack.unpackb(dict(view_frames(table))[str(seat)][4:])


def paused_by(table, seat):
    return replace(table, pause=AgreedPause(seat))
