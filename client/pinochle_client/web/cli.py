"""The `pinochle-web` command."""

from pinochle_client.gateway import arguments, program
from pinochle_protocol import WEB_PORT


def main() -> None:
    given = arguments.parse("web", "Let guests play pinochle in a browser.", WEB_PORT)
    program.main("web", given)
