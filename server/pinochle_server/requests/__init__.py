"""What each request does. Importing these modules registers their handlers."""

from pinochle_server.requests import hints, history, organiser, player, tournaments  # noqa: F401
