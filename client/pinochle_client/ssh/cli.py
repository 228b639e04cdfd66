"""The `pinochle-ssh` command."""

import argparse
import asyncio
import importlib.util
import logging
import sys
import warnings
from contextlib import suppress
from pathlib import Path

from pinochle_client.gateway.arguments import address
from pinochle_client.profile.files import DEFAULT_DATA, FOLDERS
from pinochle_client.text.trouble import Trouble
from pinochle_protocol import SSH_PORT


def main() -> None:
    parser = argparse.ArgumentParser(prog="pinochle-ssh", description="Let guests play pinochle by ssh.")
    add = parser.add_argument
    add("--server", metavar="HOST:PORT", type=address, required=True, help="the pinochle server")
    add(
        "--server-data",
        metavar="DIR",
        type=Path,
        default=DEFAULT_DATA,
        help="the server's --data, so that it is told each guest's address",
    )
    add("--host", metavar="H", default="", help="the address to listen on (default: all)")
    add("--port", metavar="P", type=int, default=SSH_PORT, help="default: %(default)s")
    add("--data", metavar="DIR", type=Path, default=FOLDERS.user_data_path / "ssh", help="for the host key")
    add("--max-guests", metavar="N", type=int, default=64, help="default: %(default)s")
    add("--exit-with-server", action="store_true", help=argparse.SUPPRESS)  # how `pinochle host` ends it
    given = parser.parse_args()
    if importlib.util.find_spec("asyncssh") is None:
        sys.exit('pinochle-ssh: it needs the ssh extra; in a clone, run: pip install ".[ssh]"')
    warnings.filterwarnings("ignore", module="asyncssh")  # about ciphers that it could use, and does not here
    from pinochle_client.ssh.gateway import serve

    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("pinochle").setLevel(logging.INFO)
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(serve(given))
    except Trouble as trouble:
        sys.exit(f"pinochle-ssh: {trouble}")
