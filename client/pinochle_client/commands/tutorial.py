"""`pinochle tutorial`: one hand with a teacher, which leaves no record."""

import tempfile
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from pinochle_client.commands.arguments import server_flags
from pinochle_client.commands.children import private_server
from pinochle_client.model.front import Front
from pinochle_client.net.session import Session


async def run(front: Front, given: Namespace) -> None:
    flags = server_flags(given)
    with tempfile.TemporaryDirectory() as scratch:
        async with private_server(Path(scratch), *flags, meanwhile=front.warm_up) as (address, password):
            with closing(Session(address, front.settings.name, password)) as session:
                session.private = True
                await session.connect()
                await session.start_tutorial()
                await front.visit(session)
