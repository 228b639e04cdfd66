"""Passing cards in many deals at once, much as `bots.passing` does it in one."""

import numpy as np

from pinochle_protocol.cards import FACES, SUITS, partner
from pinochle_server.bots.expert.playouts import Array
from pinochle_server.bots.passing import use_to_declarer
from pinochle_server.rules.melds import meld_groups


def _first(count: int, counts: Array) -> Array:
    """So many cards, from the left of each row."""
    taken: Array = np.clip(count - (counts.cumsum(axis=1) - counts), 0, counts).astype(np.int8)
    return taken


def after_passing(deals: Array, declarer: int, trump: int, count: int) -> Array:
    deals, suit = deals.copy(), SUITS[trump]
    ours, mates = deals[:, declarer], deals[:, partner(declarer)]
    best_first = sorted(range(24), key=lambda face: -use_to_declarer(FACES[face], suit))
    gift = _first(count, mates[:, best_first])
    mates[:, best_first] -= gift
    ours[:, best_first] += gift
    melded = np.zeros_like(ours)
    for cards in meld_groups(suit):
        group = [FACES.index(card) for card in cards]
        melded[:, group] = np.maximum(melded[:, group], ours[:, group].min(axis=1, keepdims=True))
    worst_first = sorted(range(24), key=lambda face: (FACES[face][1] == suit, FACES[face][0] == "A"))
    back = _first(count, np.hstack([(ours - melded)[:, worst_first], melded[:, worst_first]]))
    ours[:, worst_first] -= back[:, :24] + back[:, 24:]
    mates[:, worst_first] += back[:, :24] + back[:, 24:]
    return deals
