"""What the system can do, and can tell, about a TCP link."""

import socket
import struct
import sys
from contextlib import suppress

KEEPALIVE_IDLE = 4
KEEPALIVE_INTERVAL = 2
KEEPALIVE_COUNT = 4
KEEPALIVE_SECONDS = KEEPALIVE_IDLE + KEEPALIVE_INTERVAL * KEEPALIVE_COUNT
SEND_BUFFER = 64 * 1024  # small, so that a lagging reader's old views are dropped rather than queued

_LAST_ACK_OFFSET = 56  # of tcpi_last_ack_recv, in Linux's struct tcp_info


def tune(sock: socket.socket) -> None:
    options = [
        (socket.SOL_SOCKET, "SO_KEEPALIVE", 1),
        (socket.SOL_SOCKET, "SO_SNDBUF", SEND_BUFFER),
        (socket.IPPROTO_TCP, "TCP_NODELAY", 1),
        (socket.IPPROTO_TCP, "TCP_KEEPALIVE" if sys.platform == "darwin" else "TCP_KEEPIDLE", KEEPALIVE_IDLE),
        (socket.IPPROTO_TCP, "TCP_KEEPINTVL", KEEPALIVE_INTERVAL),
        (socket.IPPROTO_TCP, "TCP_KEEPCNT", KEEPALIVE_COUNT),
    ]
    for level, name, value in options:
        with suppress(OSError, AttributeError):
            sock.setsockopt(level, getattr(socket, name), value)


def unacknowledged_for(sock: socket.socket) -> float | None:
    """Seconds since the peer last acknowledged anything, if it owes us that. Only Linux can tell."""
    if sys.platform == "linux":
        import fcntl
        import termios

        with suppress(OSError, ValueError):
            if struct.unpack("i", fcntl.ioctl(sock, termios.TIOCOUTQ, bytes(4)))[0]:
                info = sock.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _LAST_ACK_OFFSET + 4)
                return float(struct.unpack_from("I", info, _LAST_ACK_OFFSET)[0] / 1000)
    return None


def raise_descriptor_limit(wanted: int) -> int:
    """As near to `wanted` as is allowed; returns the limit now in force."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    with suppress(ValueError, OSError):
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
        return allowed
    return soft
