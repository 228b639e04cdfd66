"""The web gateway in the test's own process, so that its limits can be changed."""

from argparse import Namespace
from contextlib import asynccontextmanager, closing

from pinochle_client.web import connections, gateway
from pinochle_protocol.address import parse_address


@asynccontextmanager
async def serve_here(server, folder, max_guests):
    """Gives its port."""
    place = {"server": parse_address(server.address), "server_data": server.data, "data": folder}
    given = Namespace(**place, host="127.0.0.1", port=0, max_guests=max_guests)
    await (runner := gateway.Gateway(given).runner()).setup()
    with closing(await connections.listen(runner, "127.0.0.1", 0)) as listener:
        yield listener.sockets[0].getsockname()[1]
    await runner.cleanup()
