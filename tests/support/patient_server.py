"""A server that never gives up on its expert, which runs at a low priority and starves under load."""

from pinochle_server import cli
from pinochle_server.bots import worker_pool

if __name__ == "__main__":
    worker_pool.ANSWER_SECONDS = 600
    cli.main()
