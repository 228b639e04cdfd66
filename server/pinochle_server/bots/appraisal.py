"""A quick count of what a hand is worth."""

from collections.abc import Sequence

from pinochle_protocol.cards import SUITS, Card, Suit
from pinochle_server.rules.melds import meld_points

PARTNER_MELD = 40


def expected_points(cards: Sequence[Card], trump: str) -> int:
    """Roughly what the team makes, melds and tricks, if this hand declares that suit."""
    length = sum(card[1] == trump for card in cards)
    aces = sum(card[0] == "A" for card in cards)
    tens = sum(card[0] == "T" for card in cards)
    high_trumps = cards.count("A" + trump) + cards.count("T" + trump)
    tricks = 38 + 14 * length + 15 * aces + 3 * tens + 5 * high_trumps
    return meld_points(cards, trump) + PARTNER_MELD + min(tricks, 235)


def best_suit(cards: Sequence[Card]) -> Suit:
    return max(SUITS, key=lambda suit: expected_points(cards, suit))
