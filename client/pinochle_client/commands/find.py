"""`pinochle find`: the servers on this network."""

from argparse import Namespace

from pinochle_client.net import discovery
from pinochle_client.text.trouble import Trouble


async def run(given: Namespace) -> None:
    if not (servers := await discovery.find()):
        raise Trouble(discovery.nothing_found())
    print(*servers, sep="\n")
