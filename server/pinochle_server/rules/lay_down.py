"""The rest are mine: finishing a hand at once, when nobody can take another trick from the leader."""

from collections import Counter
from collections.abc import Sequence

from pinochle_protocol.cards import SUITS, Card
from pinochle_server.rules.public_hand import Board
from pinochle_server.rules.tricks import HEIGHT


def from_the_top(cards: Sequence[Card], trump: str | None) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=lambda card: (card[1] != trump, card[1], -HEIGHT[card[0]])))


def is_sure(board: Board, cards: Sequence[Card], buried: Sequence[Card] = ()) -> bool:
    """From what the player to act knows, at worst: one player holds every unseen card of a suit."""
    if board.stage != "play" or board.trick:
        return False
    deck = board.form.deck
    seen = Counter((*cards, *buried, *(card for trick in board.tricks for _seat, card in trick.cards)))
    for suit in SUITS:
        own = sorted((HEIGHT[card[0]] for card in cards if card[1] == suit), reverse=True)
        unseen = [HEIGHT[rank] for rank in deck.ranks for _copy in range(deck.copies - seen[rank + suit])]
        # They keep their best card until their others of the suit have gone. An equal card does not win.
        if unseen and any(height < max(unseen) for height in own[: len(unseen)]):
            return False
        if suit == board.trump and len(own) < min(len(unseen), len(cards)):
            return False
    return True
