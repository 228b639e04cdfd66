"""The `pinochle-server` command line."""

import argparse
import math
import os
import socket
from pathlib import Path

from pinochle_protocol import DEFAULT_PORT
from pinochle_protocol.errors import Refusal
from pinochle_protocol.text import TABLE_NAME_LIMIT, checked_name

_PORT_HELP = "default: %(default)s; 0 picks a free one"
_PACE_HELP = "scales the pauses that let people follow; 0 for none"
_NAME_HELP = "as players find it (default: this machine's)"


def name(text: str) -> str:
    try:
        return checked_name(text, TABLE_NAME_LIMIT)
    except Refusal as refusal:
        raise argparse.ArgumentTypeError(str(refusal)) from None


def port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("must be a whole number from 0 to 65535")
    return int(text)


def pace(text: str) -> float:
    if not 0 <= float(text) < math.inf:
        raise argparse.ArgumentTypeError("must be a number, 0 or more")
    return float(text)


def parse() -> argparse.Namespace:
    about = "Run pinochle tables for a local network."
    parser = argparse.ArgumentParser(prog="pinochle-server", description=about, allow_abbrev=False)
    add = parser.add_argument
    add("--host", metavar="H", help="the address to listen on (default: all)")
    add("--port", metavar="P", type=port, default=DEFAULT_PORT, help=_PORT_HELP)
    add("--data", metavar="DIR", type=Path, help="where games are stored (default: your data folder)")
    add("--password", metavar="W", help="needed to join; also read from PINOCHLE_PASSWORD")
    add("--pace", metavar="X", type=pace, default=1.0, help=_PACE_HELP)
    add("--deals", metavar="FILE", help="preset deals: a file, or the name of a built-in set")
    hostname = socket.gethostname()[:TABLE_NAME_LIMIT] or "pinochle"
    add("--name", metavar="N", type=name, default=hostname, help=_NAME_HELP)
    add("--no-announce", action="store_true", help="do not announce the server on the network")
    add("--exit-with-stdin", action="store_true", help=argparse.SUPPRESS)  # how a client's own server ends
    add("--keep-password", action="store_true", help=argparse.SUPPRESS)  # for a host that never knew it
    arguments = parser.parse_args()
    if arguments.password is None:
        arguments.password = os.environ.get("PINOCHLE_PASSWORD")
    if arguments.data is None:
        import platformdirs

        arguments.data = platformdirs.user_data_path("pinochle-lan", appauthor=False) / "server"
    return arguments
