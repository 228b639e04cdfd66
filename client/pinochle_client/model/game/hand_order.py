"""The order in which a hand's cards are shown."""

from collections.abc import Iterable

from pinochle_protocol.cards import RANKS, Card, Suit

SUIT_ORDER: tuple[Suit, ...] = ("S", "H", "C", "D")  # black and red by turns


def sorted_hand(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=lambda card: (SUIT_ORDER.index(card[1]), RANKS.index(card[0])))
