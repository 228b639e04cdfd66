"""The `pinochle-ssh` command."""

import warnings

from pinochle_client.gateway import arguments, program
from pinochle_protocol import SSH_PORT


def main() -> None:
    warnings.filterwarnings("ignore", module="asyncssh")  # about ciphers that it could use, and does not here
    program.main("ssh", arguments.parse("ssh", "Let guests play pinochle by ssh.", SSH_PORT))
