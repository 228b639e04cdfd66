"""What each request does. Importing these modules registers their handlers."""

from pinochle_server.requests import (  # noqa: F401
    entries,
    giving_seats,
    hints,
    history,
    identity,
    organiser,
    our_rules,
    play_now,
    player,
    results,
    tournaments,
)
