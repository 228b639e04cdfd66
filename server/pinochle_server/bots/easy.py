"""The `easy` bot: a timid beginner who heeds no score, remembers no cards and looks only at the trick."""

from msgspec.structs import replace

from pinochle_protocol.cards import Card
from pinochle_server.bots.simple_turn import simple_move
from pinochle_server.rules.game import Sight
from pinochle_server.rules.moves import Move
from pinochle_server.rules.tricks import HEIGHT, beats, legal_cards, winning_play

CAUTION = 80


def _card(sight: Sight) -> Card:
    board = sight.board
    legal = legal_cards(board, sight.cards)
    cards = sorted(legal, key=lambda card: (card[1] == board.trump, HEIGHT[card[0]]))
    if not board.trick:
        return next((card for card in cards if card[0] == "A"), cards[0])
    leader, best = winning_play(board.trick, board.trump)
    if board.form.allied(leader, sight.seat):
        return cards[0]
    return next((card for card in cards if beats(card, best, board.trump)), cards[0])


def choose(sight: Sight) -> Move:
    return simple_move(replace(sight, scores=None), CAUTION, _card)
