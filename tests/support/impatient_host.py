"""The client, with a `host` that soon takes a silent part for deaf."""

from pinochle_client import cli
from pinochle_client.commands import health_check

if __name__ == "__main__":
    health_check.PROBE_SECONDS = 0.05
    health_check.ANSWER_SECONDS = 1
    cli.main()
