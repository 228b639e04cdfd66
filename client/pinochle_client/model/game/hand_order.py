"""The order in which a hand's cards are shown."""

from collections.abc import Iterable

from pinochle_client.profile.settings import Settings
from pinochle_protocol.cards import RANKS, Card, Suit

SUIT_ORDER: tuple[Suit, ...] = ("S", "H", "C", "D")  # black and red by turns


def sorted_hand(cards: Iterable[Card], settings: Settings, trump: Suit | None) -> list[Card]:
    first = SUIT_ORDER.index(trump) if trump and settings.trump_first else 0
    suits = SUIT_ORDER[first:] + SUIT_ORDER[:first]
    ranks = RANKS[::-1] if settings.low_first else RANKS
    return sorted(cards, key=lambda card: (suits.index(card[1]), ranks.index(card[0])))
