"""What one seat can work out about the cards that it cannot see."""

from collections import Counter
from typing import NamedTuple

from pinochle_protocol.cards import Card
from pinochle_server.rules.game import Sight
from pinochle_server.rules.melds import cards_shown
from pinochle_server.rules.tricks import excluded_by


class Knowledge(NamedTuple):
    unseen: Counter[Card]  # in the other hands, melded or not, or set aside
    shown: list[Counter[Card]]  # by seat: melded or passed, and not yet played
    lacks: list[set[Card]]  # by seat: faces that its play has ruled out
    sizes: list[int]
    taken_up: Counter[Card]  # from the kitty, and not seen since: the declarer holds them, or buried them
    declarer: int | None
    loose: Counter[Card]  # unseen, and not shown

    def unplaced(self, seat: int, card: Card) -> int:
        """The copies that might be with this seat, besides those that it has shown."""
        if card in self.lacks[seat]:
            return 0
        elsewhere = 0 if seat == self.declarer else self.taken_up.get(card, 0)
        return self.loose.get(card, 0) - elsewhere


def _sizes_before_play(sight: Sight) -> list[int]:
    board = sight.board
    form = sight.board.form
    sizes = [form.hand_size] * form.players
    if board.declarer is not None and board.stage in ("trump", "burying"):
        sizes[board.declarer] += form.kitty
    if board.declarer is not None and board.stage == "passing" and board.to_act == board.declarer:
        sizes[board.declarer] += board.rules.pass_cards
        sizes[form.partners(board.declarer)[0]] -= board.rules.pass_cards
    return sizes


def knowledge(sight: Sight) -> Knowledge:
    board = sight.board
    form = sight.board.form
    unseen = Counter(form.deck.cards)
    unseen.subtract(sight.cards + sight.buried)
    shown: list[Counter[Card]] = [Counter() for _ in form.seats]
    lacks: list[set[Card]] = [set() for _ in form.seats]
    sizes = _sizes_before_play(sight)
    for seat, melds in enumerate(board.melds or ()):
        if seat != sight.seat:
            shown[seat] = cards_shown(melds, board.rules)
    if len(sight.passed) == 2:
        given, returned = map(Counter, sight.passed)
        shown[form.partners(sight.seat)[0]] |= returned if sight.seat == board.declarer else given - returned
    for trick in (*(trick.cards for trick in board.tricks), board.trick):
        for place, (seat, card) in enumerate(trick):
            unseen[card] -= 1
            sizes[seat] -= 1
            if shown[seat].get(card):
                shown[seat][card] -= 1
            if place:
                lacks[seat] |= excluded_by(board, trick[:place], card)
    if board.rules.lead_trump:
        for seat, card in board.plays[:1]:
            lacks[seat].update(face for face in form.deck.faces if face[1] == board.trump != card[1])
    lacks[sight.seat] = set(form.deck.faces)
    taken_up: Counter[Card] = Counter()
    if board.kitty and board.declarer is not None and board.declarer != sight.seat:
        played = Counter(card for seat, card in board.plays if seat == board.declarer)
        taken_up = Counter(board.kitty) - played - shown[board.declarer]
    loose = unseen.copy()
    for each in shown:
        loose.subtract(each)
    return Knowledge(+unseen, [+each for each in shown], lacks, sizes, taken_up, board.declarer, +loose)
