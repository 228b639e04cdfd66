"""One hand, from the deal to the last trick."""

from collections import Counter
from functools import reduce

from msgspec import Struct
from msgspec.structs import replace

from pinochle_protocol.cards import SUITS, Card, in_order, partner
from pinochle_protocol.errors import Refusal
from pinochle_protocol.house import DEFAULT, Rules
from pinochle_protocol.own_view import AnyLegal, LegalBids, LegalCards, LegalGive, LegalSuits
from pinochle_server.rules import auction, tricks
from pinochle_server.rules.board import Board
from pinochle_server.rules.deal import Deal
from pinochle_server.rules.melds import find_melds
from pinochle_server.rules.moves import Bid, Give, Move, Play, ThrowIn, Trump, written


class Hand(Struct, frozen=True):
    board: Board
    dealt: Deal
    held: Deal
    moves: tuple[str, ...] = ()
    passed: tuple[tuple[Card, ...], ...] = ()  # to the declarer, and then back

    def passes_seen_by(self, seat: int) -> tuple[tuple[Card, ...], ...]:
        return self.passed if self.board.declarer in (seat, partner(seat)) else ()

    def received_by(self, seat: int) -> tuple[Card, ...]:
        passes, place = self.passes_seen_by(seat), 0 if seat == self.board.declarer else 1
        return passes[place] if place < len(passes) else ()


def new_hand(deal: Deal, dealer: int, rules: Rules = DEFAULT) -> Hand:
    return Hand(Board(dealer, auction.first_to_speak(dealer, rules), rules), deal, deal)


def moves_needed(rules: Rules) -> set[str]:
    """The requests beyond the protocol's core that a player cannot do without."""
    return {"give"} if rules.pass_cards else set()


def can_throw_in(board: Board) -> bool:
    return board.rules.throw_in and board.stage == "play" and not (board.trick or board.tricks)


def legal_moves(board: Board, cards: tuple[Card, ...]) -> AnyLegal:
    """What the player to act may do."""
    if board.stage == "play":
        return LegalCards(tricks.legal_cards(board, cards), can_throw_in(board))
    if board.stage == "trump":
        return LegalSuits(SUITS)
    if board.stage == "passing":
        return LegalGive(board.rules.pass_cards)
    return LegalBids(auction.lowest_bid(board), auction.MAX_BID, auction.can_pass(board))


def without(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]


def _melded(board: Board, held: Deal) -> Board:
    assert board.trump
    melds = tuple(find_melds(cards, board.trump, board.rules) for cards in held)
    return replace(board, stage="play", to_act=board.declarer, melds=melds)


def _given(board: Board, held: Deal, seat: int, cards: tuple[Card, ...]) -> Deal:
    if len(cards) != board.rules.pass_cards:
        raise Refusal("illegal", "You must pass exactly {n} cards.", n=board.rules.pass_cards)
    if not Counter(cards) <= Counter(held[seat]):
        raise Refusal("illegal", "You do not hold that card.")
    changed = {seat: reduce(without, cards, held[seat]), partner(seat): in_order(held[partner(seat)] + cards)}
    return tuple(changed.get(each, hand) for each, hand in enumerate(held))


def after(hand: Hand, move: Move) -> Hand:
    """The hand once the player to act has made this move."""
    board, held, passed, seat = hand.board, hand.held, hand.passed, hand.board.to_act
    if seat is None:
        raise Refusal("not_allowed", "This hand is over.")
    match board.stage, move:
        case "play", Play(card):
            tricks.check_card(board, held[seat], card)
            board = tricks.lay(board, seat, card)
            held = (*held[:seat], without(held[seat], card), *held[seat + 1 :])
        case "bidding", Bid(amount):
            board = auction.call(board, seat, amount)
        case "trump", Trump(suit) if board.rules.pass_cards:
            board = replace(board, stage="passing", trump=suit, to_act=partner(seat))
        case "trump", Trump(suit):
            board = _melded(replace(board, trump=suit), held)
        case "passing", Give(cards):
            held, passed = _given(board, held, seat, cards), (*passed, in_order(cards))
            board = _melded(board, held) if seat == board.declarer else replace(board, to_act=board.declarer)
        case _, ThrowIn() if can_throw_in(board):
            board = replace(board, stage="scored", to_act=None, thrown_in=True)
        case _:
            raise Refusal("not_allowed", "It is not the time for that kind of move.")
    return Hand(board, hand.dealt, held, (*hand.moves, written(move)), passed)
