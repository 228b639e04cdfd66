"""What server and client agree on, with no I/O."""

RELEASE = "0.2.0"
VERSION = 1  # of the protocol's core, which every server speaks
VERSIONS = (1, 2)
DEFAULT_PORT = 7466
HEARTBEAT_SECONDS = 3
SSH_PORT = 7467
WEB_PORT = 7468
SERVICE = "_pinochle._tcp.local."
ORGANISER_FILE = "organiser.json"  # in the server's data folder
