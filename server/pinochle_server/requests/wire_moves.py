"""Between a move as it is sent and a move as the rules know it."""

from pinochle_protocol import requests
from pinochle_protocol.moves import AnyMove
from pinochle_server.rules import moves


def as_move(request: requests.Move) -> moves.Move:
    match request:
        case requests.Play(card=card):
            return moves.Play(card)
        case requests.Trump(suit=suit):
            return moves.Trump(suit)
        case requests.Bid(amount=amount):
            return moves.Bid(amount)
        case requests.Give(cards=cards):
            return moves.Give(cards)
        case requests.Bury(cards=cards):
            return moves.Bury(cards)
        case requests.ThrowIn():
            return moves.ThrowIn()
        case requests.Redeal():
            return moves.Redeal()
        case requests.Shoot():
            return moves.Shoot()
    return moves.PASS


def as_request(move: moves.Move, turn: int) -> AnyMove:
    match move:
        case moves.Play(card):
            return requests.Play(turn, card)
        case moves.Trump(suit):
            return requests.Trump(turn, suit)
        case moves.Bid(amount):
            return requests.Pass(turn) if amount is None else requests.Bid(turn, amount)
        case moves.Give(cards):
            return requests.Give(turn, cards)
        case moves.Bury(cards):
            return requests.Bury(turn, cards)
        case moves.ThrowIn():
            return requests.ThrowIn(turn)
        case moves.Redeal():
            return requests.Redeal(turn)
        case moves.Shoot():
            return requests.Shoot(turn)
