"""A quick count of what a hand is worth."""

from typing import Any

from pinochle_protocol.cards import SUITS, Suit
from pinochle_protocol.house import Rules
from pinochle_server.rules.game import Sight
from pinochle_server.rules.melds import meld_points

MOST_TRICK_POINTS = 235


def from_partner(rules: Rules) -> int:
    """The partner's melds, and what passing cards adds."""
    return 40 + 27 * rules.pass_cards


def trick_points(trumps: Any, aces: Any, tens: Any, high_trumps: Any) -> Any:
    """Of numbers, or of arrays of them."""
    return 38 + 14 * trumps + 15 * aces + 3 * tens + 5 * high_trumps


def expected_points(sight: Sight, trump: str) -> int:
    """Roughly what the team makes, melds and tricks, if this hand declares that suit."""
    cards, rules = sight.cards, sight.board.rules
    letters = "".join(cards)
    high_trumps = cards.count("A" + trump) + cards.count("T" + trump)
    tricks: int = trick_points(letters.count(trump), letters.count("A"), letters.count("T"), high_trumps)
    return meld_points(cards, trump, rules) + from_partner(rules) + min(tricks, MOST_TRICK_POINTS)


def best_suit(sight: Sight) -> Suit:
    return max(SUITS, key=lambda suit: expected_points(sight, suit))
