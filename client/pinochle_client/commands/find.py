"""`pinochle find`: the servers on this network."""

from argparse import Namespace

from pinochle_client.net import discovery
from pinochle_client.text.errors import ExplainedError


async def run(given: Namespace) -> None:
    if not (servers := await discovery.find()):
        raise ExplainedError(discovery.nothing_found())
    print(*servers, sep="\n")
