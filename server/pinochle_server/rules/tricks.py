"""Playing to a trick: which cards are legal, who wins it and what it is worth."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from pinochle_protocol.cards import RANKS, SUIT_NAMES, SUITS, Card, Play, Suit
from pinochle_protocol.errors import Refusal
from pinochle_protocol.house import Rules
from pinochle_protocol.view import Trick
from pinochle_server.rules.game_form import form_of
from pinochle_server.rules.public_hand import Board
from pinochle_server.rules.scoring import declarers

COUNTERS = {
    "simple": {"A": 10, "T": 10, "K": 10, "Q": 0, "J": 0, "9": 0},
    "classic": {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2, "9": 0},
    "middle": {"A": 10, "T": 10, "K": 5, "Q": 5, "J": 0, "9": 0},
}
HEIGHT = {rank: height for height, rank in enumerate(reversed(RANKS))}


def points_of(board: Board, card: Card) -> int:
    return COUNTERS[board.rules.counters][card[0]]


def points_in_play(rules: Rules) -> int:
    """What all the tricks of a hand come to."""
    deck = form_of(rules).deck
    values = COUNTERS[rules.counters]
    return len(SUITS) * deck.copies * sum(values[rank] for rank in deck.ranks) + deck.last_trick


def beats(card: Card, best: Card, trump: str | None) -> bool:
    """Whether `card` takes the lead from `best`, which was played before it."""
    if card[1] == best[1]:
        return HEIGHT[card[0]] > HEIGHT[best[0]]
    return card[1] == trump


def winning_play(trick: Sequence[Play], trump: str | None) -> Play:
    best = trick[0]
    for play in trick[1:]:
        if beats(play[1], best[1], trump):
            best = play
    return best


def _duties(board: Board, hand: Sequence[Card]) -> Iterator[tuple[str, list[Card]]]:
    """Each duty that binds this hand, with the cards that meet it and all before it."""
    if not board.trick:
        must_lead_trump = board.rules.lead_trump and not board.tricks
        if must_lead_trump and (trumps := [card for card in hand if card[1] == board.trump]):
            yield "lead", trumps
        return
    led = board.trick[0][1][1]
    if following := [card for card in hand if card[1] == led]:
        yield "follow", (hand := following)
    elif board.rules.must_trump and (trumps := [card for card in hand if card[1] == board.trump]):
        yield "trump", (hand := trumps)
    if led == board.trump or board.rules.must_beat:
        best = winning_play(board.trick, board.trump)[1]
        if winners := [card for card in hand if beats(card, best, board.trump)]:
            yield "overtrump" if led == board.trump else "beat", winners


def legal_cards(board: Board, hand: Sequence[Card]) -> tuple[Card, ...]:
    for _, cards in _duties(board, hand):
        hand = cards
    return tuple(dict.fromkeys(hand))


def _neglected(duty: str, board: Board) -> Refusal:
    if duty == "follow":
        led = SUIT_NAMES[board.trick[0][1][1]]
        return Refusal("illegal", "You must follow suit: {suit} were led.", suit=led)
    if duty == "lead":
        return Refusal("illegal", "At this table the first lead must be a trump.")
    if duty == "trump":
        return Refusal("illegal", "With no card of the suit led, you must play trump at this table.")
    if duty == "beat":
        return Refusal("illegal", "At this table you must take the lead in the trick if you can.")
    return Refusal("illegal", "Trump was led, so you must beat the highest card if you can.")


def check_card(board: Board, hand: Sequence[Card], card: Card) -> None:
    if card not in hand:
        raise Refusal("illegal", "You do not hold that card.")
    for duty, cards in _duties(board, hand):
        if card not in cards:
            raise _neglected(duty, board)


def lay(board: Board, seat: int, card: Card, buried: Sequence[Card]) -> Board:
    """Put a legal card on the table, and gather the trick if that completes it."""
    trick = (*board.trick, (seat, card))
    form = board.form
    if len(trick) < form.players:
        return replace(board, trick=trick, to_act=form.left_of(seat))
    winner = winning_play(trick, board.trump)[0]
    taken = list(board.taken)
    taken[form.sides[winner]] += sum(points_of(board, played) for _, played in trick)
    board = replace(board, trick=(), tricks=(*board.tricks, Trick(trick, winner)))
    if len(board.tricks) < form.hand_size:
        return replace(board, taken=tuple(taken), to_act=winner)
    taken[form.sides[winner]] += form.deck.last_trick
    taken[declarers(board)] += sum(points_of(board, each) for each in buried)
    return replace(board, taken=tuple(taken), stage="scored", to_act=None)


def excluded_by(board: Board, trick: tuple[Play, ...], card: Card) -> frozenset[Card]:
    """The faces that a player cannot hold, given that following `trick` with `card` was legal."""
    return _excluded(board.rules, board.trump, trick[0][1], winning_play(trick, board.trump)[1], card)


@lru_cache(4096)
def _excluded(rules: Rules, trump: Suit | None, led: Card, best: Card, card: Card) -> frozenset[Card]:
    board = Board(0, None, rules, (), trump=trump, trick=((0, led), (1, best)))
    return frozenset(face for face in board.form.deck.faces if card not in legal_cards(board, (card, face)))
