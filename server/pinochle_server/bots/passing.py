"""Which cards every bot passes, where the rules have passing."""

from pinochle_protocol.cards import Card
from pinochle_server.rules.game import Sight
from pinochle_server.rules.hand import without
from pinochle_server.rules.melds import meld_points
from pinochle_server.rules.moves import Give


def use_to_declarer(card: Card, trump: str | None) -> int:
    """Trump, then aces. Kings and queens come last, as the partner may be able to meld them."""
    if card[1] == trump:
        return 7 if card[0] == "9" else 8 + "JQKTA".index(card[0])
    return "KQ9JTA".index(card[0])


def cards_to_pass(sight: Sight) -> Give:
    cards, trump, rules = sight.cards, sight.board.trump, sight.board.rules
    assert trump
    if sight.seat != sight.board.declarer:
        best_first = sorted(cards, key=lambda card: -use_to_declarer(card, trump))
        return Give(tuple(best_first[: rules.pass_cards]))

    def loss(card: Card) -> tuple[int, bool, bool, int]:
        length = sum(other[1] == card[1] for other in cards)  # emptying a suit lets us trump it
        return -meld_points(without(cards, card), trump, rules), card[1] == trump, card[0] == "A", length

    gift: tuple[Card, ...] = ()
    for _ in range(rules.pass_cards):
        gift += (min(cards, key=loss),)
        cards = without(cards, gift[-1])
    return Give(gift)
