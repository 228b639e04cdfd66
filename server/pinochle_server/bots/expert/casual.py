"""A casual player, in many hands at once: it cashes top cards, feeds its side, and else plays low."""

import numpy as np

from pinochle_protocol.cards import FACES, RANKS
from pinochle_server.bots.expert.network import Floats, Words, bits

WANTED = np.float32(20)
TEMPERATURE = np.float32(0.5)  # of the scores, when they are read as chances
_TRUMP = np.arange(len(FACES)) < len(RANKS)
_LOW = (np.arange(len(FACES)) % len(RANKS) - len(RANKS) * _TRUMP).astype(np.float32)
_GIFT = np.uint32(sum(1 << place for place in np.flatnonzero(~_TRUMP) if FACES[place][0] in "TK"))


def scores(known: Words, ahead: Words, place: int, players: int) -> Floats:
    """Its liking for each face. `known` is as `Playouts.player_inputs` gives it."""
    tops = known[:, 4]
    winners = known[:, 5]
    wanted = np.where(ahead, _GIFT, winners) if place else tops
    liking: Floats = WANTED * bits(wanted[:, None])[:, : len(FACES)] + _LOW
    if 0 < place < players - 1:
        liking += WANTED * bits((winners & tops * ~ahead)[:, None])[:, : len(FACES)]
    return liking
