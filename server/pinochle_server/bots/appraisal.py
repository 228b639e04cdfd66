"""A quick count of what a hand is worth."""

import random
import statistics
from functools import lru_cache
from typing import Any

from pinochle_protocol.cards import SUITS, Card, Suit
from pinochle_protocol.house import Rules
from pinochle_server.rules.deal import shuffled
from pinochle_server.rules.game import Sight
from pinochle_server.rules.game_form import form_of
from pinochle_server.rules.melds import meld_points, nameable_suits
from pinochle_server.rules.tricks import points_in_play

LEAST_CONCEDED = 15  # trick points, by the best of hands
A_TRICK = 250 / 12  # what one is worth in the game that the weights below were fitted to
# What each card adds, in melds and tricks.
PASSED_CARD = 27
KITTY_CARD = 21


@lru_cache(64)
def typical_meld(rules: Rules) -> int:
    """Of a hand that did not choose trump."""
    form = form_of(rules)
    rng = random.Random(0)
    hands = [hand for _ in range(30) for hand in shuffled(form, rng)[: form.players]]
    return statistics.median_low(meld_points(hand, SUITS[0], rules) for hand in hands)


def from_others(rules: Rules) -> int:
    """What a declarer can hope for from a partner's melds, from cards passed and from a kitty."""
    form = form_of(rules)
    partners = len(form.partners(0)) * typical_meld(rules)
    return partners + PASSED_CARD * rules.pass_cards + KITTY_CARD * form.kitty


def most_trick_points(rules: Rules) -> int:
    return points_in_play(rules) - LEAST_CONCEDED


def trick_points(rules: Rules, trumps: Any, aces: Any, tens: Any, high_trumps: Any) -> Any:
    """An even share, and more for each of these beyond an average hand's. Of numbers, or of arrays."""
    form = form_of(rules)
    total = points_in_play(rules)
    a_suit = form.hand_size / len(SUITS)
    a_rank = form.hand_size / len(form.deck.ranks)
    beyond = 14 * (trumps - a_suit) + 5 * (high_trumps - a_rank / 2)
    beyond += 15 * (aces - a_rank) + 3 * (tens - a_rank)
    return total / form.side_count - 4 + beyond * (total / form.hand_size / A_TRICK)


def expected_points(sight: Sight, trump: str) -> int:
    """Roughly what the side makes, melds and tricks, if this hand declares that suit."""
    cards = sight.cards
    rules = sight.board.rules
    letters = "".join(cards)
    high_trumps = cards.count("A" + trump) + cards.count("T" + trump)
    trumps, aces, tens = map(letters.count, (trump, "A", "T"))
    tricks: float = trick_points(rules, trumps, aces, tens, high_trumps)
    melds = meld_points(cards, trump, rules) + from_others(rules)
    return melds + min(round(tricks), most_trick_points(rules))


def meld_under_any_trump(cards: tuple[Card, ...], rules: Rules) -> int:
    return meld_points(cards, "", rules)


def certain_points(sight: Sight) -> int:
    """The most that this seat's own melds guarantee, if it declares."""
    cards = sight.cards
    rules = sight.board.rules
    return max((meld_points(cards, suit, rules) for suit in nameable_suits(cards, rules)), default=0)


def sound_suits(sight: Sight, contract: int | None) -> tuple[Suit, ...]:
    """Those worth naming: only such as make the contract on melds alone, if any does."""
    cards = sight.cards
    rules = sight.board.rules
    suits = nameable_suits(cards, rules) or SUITS
    return tuple(suit for suit in suits if contract and meld_points(cards, suit, rules) >= contract) or suits


def best_suit(sight: Sight) -> Suit:
    return max(sound_suits(sight, sight.board.contract), key=lambda suit: expected_points(sight, suit))


@lru_cache(64)
def usual_worth(rules: Rules) -> float:
    """What an average hand counts, in a suit that it did not choose."""
    return from_others(rules) + typical_meld(rules) + points_in_play(rules) / form_of(rules).side_count


def hopeless_below(rules: Rules) -> float:
    """Where cards are passed even a poor hand may win, but its bid would tell a partner nothing."""
    return usual_worth(rules) + A_TRICK if rules.pass_cards else 0
