"""Passing and burying by rule of thumb: each card's use, in points, against the melds that it would break."""

from collections import Counter
from collections.abc import Callable, Sequence

from pinochle_protocol.cards import Card, in_order
from pinochle_protocol.house import Rules
from pinochle_server.rules.game import Sight
from pinochle_server.rules.melds import SETS, Group, meld_groups

_TRUMP_SENT = {"A": 75, "T": 62, "K": 60, "Q": 59, "J": 55, "9": 28}
_PLAIN_SENT = {"A": 38, "T": 5, "K": -4, "Q": -3, "J": 0, "9": 1}
PINOCHLE_HALF = 22
_TRUMP_KEPT = {"A": 70, "T": 58, "K": 52, "Q": 48, "J": 46, "9": 36}
_PLAIN_KEPT = {"A": 32, "T": 2, "K": -2, "Q": -1, "J": 0, "9": 0}
SUIT_LENGTH = 1.5  # a card of a long suit is kept before one of a short suit, which can then be trumped
BURIED_COUNTER = 8
FORBIDDEN = 100_000  # outweighs any meld, so that such a card goes only when no other is left


def use_to_declarer(card: Card, trump: str, twin_sent: bool) -> int:
    """One of each trump goes before any twin, since the declarer may lack just that one for a run."""
    if card[1] == trump:
        return _TRUMP_SENT[card[0]] - (20 if twin_sent and card[0] != "9" else 0)
    if card in SETS["pinochle"] and any(half[1] == trump for half in SETS["pinochle"]):
        return PINOCHLE_HALF  # long in trump, the declarer is likely to hold the other half
    return _PLAIN_SENT[card[0]] - (6 if twin_sent and card[0] == "A" else 0)


def use_if_kept(card: Card, trump: str, rules: Rules) -> int:
    if card[1] == trump and not rules.bury_trump:
        return FORBIDDEN
    use = (_TRUMP_KEPT if card[1] == trump else _PLAIN_KEPT)[card[0]]
    return use - BURIED_COUNTER if rules.kitty and card[0] in "TK" else use


def partners_groups(trump: str, rules: Rules) -> list[Group]:
    """Less the small melds in trump, which score as well in the declarer's hand."""
    return [group for group in meld_groups(trump, rules) if group.name not in ("trump_marriage", "dix")]


def _meld_lost(held: Counter[Card], groups: Sequence[Group]) -> Counter[Card]:
    """By parting with one of each face."""
    lost: Counter[Card] = Counter()
    for _name, cards, points, needs in groups:
        if (times := min(held[card] for card in cards)) and all(held[card] >= least for card, least in needs):
            fewer = {card: points[times] - points[times - 1] for card in cards if held[card] == times}
            lost.update(fewer | {card: points[times] for card, least in needs if held[card] == least})
    return lost


def _cheapest(
    cards: tuple[Card, ...], count: int, groups: Sequence[Group], cost: Callable[[Card, Counter[Card]], float]
) -> tuple[Card, ...]:
    held = Counter(cards)
    for _ in range(count):
        lost = _meld_lost(held, groups)
        held[min((lost[card] + cost(card, held), card) for card in +held)[1]] -= 1
    return in_order((Counter(cards) - held).elements())


def number_due(sight: Sight) -> int:
    return sight.board.form.kitty or sight.board.rules.pass_cards


def cards_to_part_with(sight: Sight, count: int) -> tuple[Card, ...]:
    """To pass or to bury, whichever is awaited."""
    board = sight.board
    trump = sight.board.trump
    assert trump

    def to_partner(card: Card, held: Counter[Card]) -> float:
        return -use_to_declarer(card, trump, twin_sent=held[card] < sight.cards.count(card))

    def to_declarer(card: Card, held: Counter[Card]) -> float:
        length = sum(copies for other, copies in held.items() if other[1] == card[1] and other[0] != "A")
        return use_if_kept(card, trump, board.rules) + SUIT_LENGTH * length

    if sight.seat == board.declarer:
        return _cheapest(sight.cards, count, meld_groups(trump, board.rules), to_declarer)
    return _cheapest(sight.cards, count, partners_groups(trump, board.rules), to_partner)
