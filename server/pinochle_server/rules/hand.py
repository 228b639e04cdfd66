"""One hand, from the deal to the last trick."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pinochle_protocol.cards import SUITS, Card
from pinochle_protocol.errors import Refusal
from pinochle_server.rules import auction, tricks
from pinochle_server.rules.board import Board
from pinochle_server.rules.deal import Deal
from pinochle_server.rules.melds import find_melds
from pinochle_server.rules.moves import Bid, Move, Play, Trump, written


class Hand(Struct, frozen=True):
    board: Board
    dealt: Deal
    held: Deal
    moves: tuple[str, ...] = ()


def new_hand(deal: Deal, dealer: int) -> Hand:
    return Hand(Board(dealer, to_act=dealer), deal, deal)


def legal_moves(board: Board, cards: tuple[Card, ...]) -> dict[str, Any]:
    """What the player to act may do, in the shape of the view's `you.legal`."""
    if board.stage == "play":
        return {"cards": tricks.legal_cards(board, cards)}
    if board.stage == "trump":
        return {"suits": SUITS}
    return {
        "min_bid": auction.lowest_bid(board),
        "max_bid": auction.MAX_BID,
        "can_pass": auction.can_pass(board),
    }


def without(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]


def after(hand: Hand, move: Move) -> Hand:
    """The hand once the player to act has made this move."""
    board, held, seat = hand.board, hand.held, hand.board.to_act
    if seat is None:
        raise Refusal("not_allowed", "This hand is over.")
    match board.stage, move:
        case "play", Play(card):
            tricks.check_card(board, held[seat], card)
            board = tricks.lay(board, seat, card)
            held = (*held[:seat], without(held[seat], card), *held[seat + 1 :])
        case "bidding", Bid(amount):
            board = auction.call(board, seat, amount)
        case "trump", Trump(suit):
            melds = tuple(find_melds(cards, suit) for cards in held)
            board = replace(board, stage="play", trump=suit, melds=melds)
        case _:
            raise Refusal("not_allowed", "It is not the time for that kind of move.")
    return Hand(board, hand.dealt, held, (*hand.moves, written(move)))
