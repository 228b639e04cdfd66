"""`pinochle tutorial`: one hand with a teacher, which leaves no record."""

import tempfile
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from pinochle_client.commands.arguments import server_flags
from pinochle_client.commands.children import private_server
from pinochle_client.model.common.tables import start_tutorial
from pinochle_client.model.front import Front
from pinochle_client.net.link import Link
from pinochle_client.net.session import Session


async def run(front: Front, given: Namespace) -> None:
    flags = server_flags(given)
    with tempfile.TemporaryDirectory() as scratch:
        async with private_server(Path(scratch), *flags, meanwhile=front.warm_up) as (address, password):
            with closing(Session(Link(address, front.settings.name, password))) as session:
                session.venue.private = True
                await session.link.connect()
                await start_tutorial(session)
                await front.visit(session)
