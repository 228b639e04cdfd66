"""What each request does. Importing these modules registers their handlers."""

from pinochle_server.requests import hints, history, organiser, play_now, player, tournaments  # noqa: F401
