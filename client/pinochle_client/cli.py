"""The `pinochle` command."""

import argparse
import asyncio
import getpass
import os
import sys
import traceback
from contextlib import AbstractAsyncContextManager, suppress
from typing import get_args

from pinochle_client import outings
from pinochle_client.connection import Refused, Trouble
from pinochle_client.files import FOLDERS
from pinochle_client.i18n import _
from pinochle_client.screens.visit import Visit
from pinochle_client.session import Session
from pinochle_client.ui.dialogs import choose
from pinochle_protocol import requests
from pinochle_protocol.address import Address, parse_address
from pinochle_protocol.text import PLAYER_NAME_LIMIT, printable


def address(text: str) -> Address:
    try:
        return parse_address(text)
    except ValueError:
        raise argparse.ArgumentTypeError("write HOST or HOST:PORT, such as 192.168.1.20:7466") from None


def seconds(text: str) -> int:
    if not text.isdecimal() or int(text) > 3600:
        raise argparse.ArgumentTypeError("must be a whole number from 1 to 3600, or 0 for no clock")
    return int(text)


def _login_name() -> str:
    try:
        return getpass.getuser()[:PLAYER_NAME_LIMIT]
    except (KeyError, OSError):
        return _("Player")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="pinochle", description="Partnership pinochle in your terminal.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    solo = commands.add_parser("solo", help="play with three bots")
    solo.add_argument("--level", choices=get_args(requests.Level), default="normal", help="default: normal")
    solo.add_argument("--turn-seconds", metavar="N", type=seconds, default=0, help="default: 0, for no clock")
    solo.add_argument("--pace", metavar="X", default="1", help="scales the pauses; 0 for none")
    solo.add_argument("--deals", metavar="FILE", help="preset deals: a file, or the name of a built-in set")
    join = commands.add_parser("join", help="join a server")
    join.add_argument("address", metavar="HOST[:PORT]", type=address)
    join.add_argument("--password", metavar="W", default=os.environ.get("PINOCHLE_PASSWORD"))
    join.add_argument("--table", metavar="ID", help="take a free seat there at once")
    for command in (solo, join):
        command.add_argument("--name", metavar="N", help="what the others call you")
    return parser


def _outing(arguments: argparse.Namespace) -> AbstractAsyncContextManager[Session]:
    name = _login_name() if arguments.name is None else arguments.name
    if arguments.command == "join":
        return outings.join(
            arguments.address, name, arguments.password, arguments.table, arguments.name is not None
        )
    flags = [f"--pace={arguments.pace}"] + [f"--deals={arguments.deals}"] * bool(arguments.deals)
    return outings.solo(
        name, arguments.level, requests.Create(turn_seconds=arguments.turn_seconds), flags, choose
    )


async def _play(arguments: argparse.Namespace) -> None:
    async with _outing(arguments) as session:
        await Visit(session).run()


def _run(arguments: argparse.Namespace) -> None:
    try:
        asyncio.run(_play(arguments))
    except Refused as refused:
        if refused.code != "password" or arguments.password or not sys.stdin.isatty():
            raise
        arguments.password = getpass.getpass(
            _("This server needs a password. Ask the host, and type it here: ")
        )
        asyncio.run(_play(arguments))


def _report_fault() -> str:
    path = FOLDERS.user_log_path / "fault.txt"
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(traceback.format_exc(), "utf-8")
    return _(
        "pinochle hit a fault of its own. Start it again to go on; the details are in {path}.", path=path
    )


def main() -> None:
    arguments = _parser().parse_args()
    try:
        _run(arguments)
    except Trouble as trouble:
        sys.exit(printable(str(trouble)))
    except (KeyboardInterrupt, EOFError):
        pass
    except Exception:
        sys.exit(_report_fault())
