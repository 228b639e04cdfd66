"""Any name as an ssh login.

asyncssh hangs up on a name or password that is not UTF-8 or that SASLprep forbids, such as one with an emoji
or with Arabic before a digit, and has no option for it. So it is shown the name in hexadecimal.
"""

from typing import Any

import asyncssh
from asyncssh.constants import MSG_USERAUTH_REQUEST
from asyncssh.packet import SSHPacket

_PREFIX = "x"  # asyncssh takes an empty name for one that it has already let begin


class _LoginRequest(SSHPacket):
    """Its strings are the name, the service, the method and the method's own. The signed bytes are intact."""

    def __init__(self, payload: bytes) -> None:
        super().__init__(payload)
        self.get_byte()  # the message's number
        self._strings: list[bytes] = []

    def get_string(self) -> bytes:
        self._strings.append(super().get_string())
        match self._strings:
            case [name]:
                return (_PREFIX + name.hex()).encode()
            case [_, _, b"password", _]:
                return b""
        return self._strings[-1]


def accept_any_name(connection: asyncssh.SSHServerConnection) -> None:
    handlers = connection._packet_handlers

    def on_request(self: Any, kind: int, _pktid: int, packet: SSHPacket) -> Any:
        request = _LoginRequest(packet.get_full_payload())
        return handlers[MSG_USERAUTH_REQUEST](self, kind, _pktid, request)

    connection._packet_handlers = {**handlers, MSG_USERAUTH_REQUEST: on_request}


def login_name(connection: asyncssh.SSHServerConnection, encoding: str) -> str:
    """The name as it was typed on a terminal with this encoding."""
    name = bytes.fromhex(connection.get_extra_info("username").removeprefix(_PREFIX))
    try:
        return name.decode()
    except UnicodeDecodeError:
        return name.decode(encoding, "replace")
