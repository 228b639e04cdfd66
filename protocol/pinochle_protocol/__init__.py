"""What server and client agree on, with no I/O. Its modules are a stable interface."""

__all__ = ["DEFAULT_PORT", "VERSION", "VERSIONS"]

VERSION = 1  # what programs written for the first release put in their hello
VERSIONS = (1, 2)
DEFAULT_PORT = 7466
HEARTBEAT_SECONDS = 3
SSH_PORT = 7467
WEB_PORT = 7468
SERVICE = "_pinochle._tcp.local."
ORGANISER_FILE = "organiser.json"  # in the server's data folder
