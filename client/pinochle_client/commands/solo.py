"""`pinochle solo`: a game with bots, on a server of the client's own."""

from argparse import Namespace
from contextlib import closing

from pinochle_client.commands.arguments import server_flags
from pinochle_client.commands.children import private_server
from pinochle_client.commands.join import keep_identity
from pinochle_client.model.common import tables
from pinochle_client.model.front import Front
from pinochle_client.net.link import Link
from pinochle_client.net.session import Session
from pinochle_client.profile import identity, rules_file, saved_rules_copy
from pinochle_client.text.house_rules import preset_line
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.house import PRESETS, changed
from pinochle_protocol.text import printable


async def run(front: Front, given: Namespace) -> None:
    saved = saved_rules_copy.recall()
    rules = rules_file.read(given.rules, saved) if given.rules else None
    flags = server_flags(given)
    with closing(identity.for_solo()) as me:
        # Asked before connecting, which would set the game going.
        answers = [_("Continue it, with its own settings"), _("Start a new game")]
        going_on = me.saved.playing and await front.choose(_("You have an unfinished game."), answers) == 0
        if getattr(given, "from_menu", False) and not going_on:
            chosen = await front.choose(
                _("Which game?"), [*map(preset_line, PRESETS), *(printable(each.name) for each in saved)]
            )
            rules = changed([*PRESETS.values(), *(each.rules for each in saved)][chosen])
        async with private_server(me.folder, *flags, meanwhile=front.warm_up) as (address, password):
            with closing(Session(Link(address, front.settings.name, password, me.saved.token))) as session:
                session.venue.private = True
                keep_identity(me, session)
                await session.link.connect()
                if not (going_on and session.known.view):
                    await _start_afresh(session, front.settings.name)
                    create = requests.Create(
                        turn_seconds=given.turn_seconds,
                        on_away="bot",
                        speed=given.speed,
                        rules=rules,
                        hints=True,
                    )
                    await tables.open_table(session, create)
                    await tables.start_with_bots(session, front.settings.level)
                await front.visit(session)


async def _start_afresh(session: Session, name: str) -> None:
    if session.known.view:
        await tables.leave_table(session)
    if session.link.name != name:
        session.close()
        session.link.name = name
        session.link.token = None
        await session.link.connect()
