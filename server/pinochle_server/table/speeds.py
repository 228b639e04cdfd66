"""How long a table waits so that people can follow. The server's `--pace` scales all of it."""

from typing import NamedTuple

from pinochle_protocol.fields import Speed

CALLS_AT_FULL_LENGTH = 8  # in one auction; after these, bots that are bidding each other up go quicker
LATER_CALLS_SHARE = 0.25


class Waits(NamedTuple):
    """In seconds: before a bot's move, and for each kind of rest."""

    bot: float
    trick: float
    meld: float
    scored: float


WAITS: dict[Speed, Waits] = {
    "relaxed": Waits(bot=0.8, trick=1.6, meld=7, scored=8),
    "normal": Waits(bot=0.45, trick=1.1, meld=6, scored=7),
    "fast": Waits(bot=0.15, trick=0.6, meld=3, scored=4),
}
