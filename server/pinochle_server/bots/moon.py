"""The moon by rule of thumb: when to shoot it, and how to play while it can still be made."""

from pinochle_protocol.cards import Card
from pinochle_server.bots.inference import knowledge
from pinochle_server.bots.trick_odds import chance_to_win
from pinochle_server.rules import lay_down
from pinochle_server.rules.game import Sight
from pinochle_server.rules.hand import can_shoot
from pinochle_server.rules.tricks import HEIGHT, beats, legal_cards, points_in_play


def surely_pays(sight: Sight) -> bool:
    """For the seat to act: no trick can be lost, and the moon is worth more than the tricks."""
    board = sight.board
    pays = can_shoot(board) and board.rules.moon > points_in_play(board.rules)
    return pays and lay_down.is_sure(board, sight.cards, sight.buried)


def card_for_the_trick(sight: Sight) -> Card:
    """Points no longer matter: the likeliest to take this trick, and else the least use for a later one."""
    board = sight.board
    known = knowledge(sight)

    def liking(card: Card) -> tuple[float, bool, bool, int]:
        suit = [own for own in sight.cards if own[1] == card[1]]
        best = max(suit, key=lambda own: HEIGHT[own[0]])
        above = sum(copies for face, copies in known.unseen.items() if beats(face, best, None))
        guards = len(suit) == above + 1
        trump = card[1] == board.trump
        chance = round(chance_to_win(sight, known, card), 2)
        if not board.trick:  # trumps are drawn first
            return chance, trump, True, HEIGHT[card[0]]
        return chance, not trump, not guards, -HEIGHT[card[0]]

    return max(legal_cards(board, sight.cards), key=liking)
