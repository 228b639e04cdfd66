"""A deal: the four hands of twelve cards."""

import random

from pinochle_protocol.cards import DECK, HAND_SIZE, SEATS, Card, in_order

Deal = tuple[tuple[Card, ...], ...]

SYSTEM_RANDOM = random.SystemRandom()


def shuffled(rng: random.Random = SYSTEM_RANDOM) -> Deal:
    deck = list(DECK)
    rng.shuffle(deck)
    return tuple(in_order(deck[seat * HAND_SIZE : (seat + 1) * HAND_SIZE]) for seat in SEATS)


def written(deal: Deal) -> str:
    """The deal as one line of a deals file."""
    return " / ".join(map(" ".join, deal))


def read(line: str) -> Deal:
    """Undo `written`. Files that people wrote go through `storage.deals_file` instead."""
    return tuple(in_order(hand.split()) for hand in line.split("/"))
