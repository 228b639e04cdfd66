"""What one seat can work out about the cards that it cannot see."""

from collections import Counter
from typing import NamedTuple

from pinochle_protocol.cards import DECK, FACES, HAND_SIZE, SEATS, Card, partner
from pinochle_server.rules.game import Sight
from pinochle_server.rules.melds import cards_shown
from pinochle_server.rules.tricks import excluded_by


class Knowledge(NamedTuple):
    unseen: Counter[Card]  # in the other three hands, melded or not
    shown: list[Counter[Card]]  # by seat: melded or passed, and not yet played
    lacks: list[set[Card]]  # by seat: faces that its play has ruled out
    sizes: list[int]

    def may_hold(self, seat: int, card: Card) -> bool:
        if self.shown[seat][card]:
            return True
        unplaced = self.unseen[card] - sum(shown[card] for shown in self.shown)
        return unplaced > 0 and card not in self.lacks[seat]


def knowledge(sight: Sight) -> Knowledge:
    board = sight.board
    unseen = Counter(DECK) - Counter(sight.cards)
    shown: list[Counter[Card]] = [Counter() for _ in SEATS]
    lacks: list[set[Card]] = [set() for _ in SEATS]
    sizes = [HAND_SIZE] * 4
    for seat, melds in enumerate(board.melds or ()):
        if seat != sight.seat:
            shown[seat] = cards_shown(melds, board.rules)
    if len(sight.passed) == 2:
        given, returned = map(Counter, sight.passed)
        shown[partner(sight.seat)] |= returned if sight.seat == board.declarer else given - returned
    for trick in (*(trick.cards for trick in board.tricks), board.trick):
        for place, (seat, card) in enumerate(trick):
            unseen[card] -= 1
            sizes[seat] -= 1
            shown[seat] -= Counter([card])
            lacks[seat].update(excluded_by(board, trick[:place], card))
    lacks[sight.seat] = set(FACES)
    return Knowledge(+unseen, shown, lacks, sizes)
