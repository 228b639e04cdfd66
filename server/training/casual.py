"""A casual player, in many hands at once: it cashes top cards, feeds its side, and else plays low."""

import numpy as np

from pinochle_protocol.cards import FACES, RANKS
from pinochle_server.bots.expert.network import Words, bits
from pinochle_server.bots.expert.playouts import Array, Playouts

_TRUMP = np.arange(len(FACES)) < len(RANKS)
_LOW = (np.arange(len(FACES)) % len(RANKS) - len(RANKS) * _TRUMP).astype(np.float32)
_GIFT = np.array([face[0] in "TK" for face in FACES]) & ~_TRUMP


def choose(hands: Playouts, legal: Words, known: Words) -> Array:
    """`known` is the player's inputs."""
    allowed, tops, winners = (
        bits(mask[:, None])[:, : len(FACES)] for mask in (legal, known[:, 4], known[:, 5])
    )
    if not hands.place:
        wanted = tops
    else:
        wanted = np.where(
            hands.ahead()[:, None], _GIFT, winners * (1 + tops * (hands.place < hands.form.players - 1))
        )
    faces: Array = (np.float32(100) * allowed + np.float32(20) * wanted + _LOW).argmax(axis=1)
    return faces
