"""The `normal` bot: it counts its hand, remembers the cards and weighs one trick at a time."""

from pinochle_protocol.cards import Card
from pinochle_server.bots.inference import Knowledge, knowledge
from pinochle_server.bots.last_to_play import sensible_cards
from pinochle_server.bots.simple_turn import simple_move
from pinochle_server.bots.trick_odds import chance_to_win
from pinochle_server.rules.game import Sight
from pinochle_server.rules.moves import Move
from pinochle_server.rules.tricks import HEIGHT, beats, legal_cards, points_of, winning_play

CAUTION = 55
# What each trait of a card counts for, in leading and in following, fitted to the expert's network.
WEIGHTS = {
    "wins": (-10, 22),
    "wins what lies there": (0, 30),
    "wins its own points": (21, 54),
    "points": (-17, -22),
    "height": (2, -2),
    "top of its suit": (17, -15),
    "second of its suit": (-4, -6),
    "length": (-2, -2),
    "last of its suit": (3, 0),
    "trump": (-3, -8),
    "top trump": (-25, -24),
    "trump length": (5, -4),
    "declarer's trump": (-1, -5),
    "ace": (-7, -19),
    "ace with its twin": (-1, 5),
    "top of a long suit": (4, 2),
    "takes the lead": (0, 11),
    "takes it from partner": (0, -5),
    "takes it playing last": (0, -13),
    "trumps in": (0, -8),
    "outstanding": (-1, 0),
}


def _traits(sight: Sight, known: Knowledge, card: Card) -> dict[str, float]:
    board = sight.board
    wins = chance_to_win(sight, known, card)
    above = sum(copies for face, copies in known.unseen.items() if beats(face, card, None))
    length = sum(other[1] == card[1] for other in sight.cards)
    trump = card[1] == board.trump
    points = points_of(board, card) / 10
    at_stake = sum(points_of(board, each) for _, each in board.trick) / 10
    ahead = bool(board.trick) and beats(card, winning_play(board.trick, board.trump)[1], board.trump)
    return {
        "wins": wins,
        "wins what lies there": wins * at_stake,
        "wins its own points": wins * points,
        "points": points,
        "height": HEIGHT[card[0]],
        "top of its suit": not above,
        "second of its suit": above == 1,
        "length": length,
        "last of its suit": length == 1,
        "trump": trump,
        "top trump": trump and not above,
        "trump length": length if trump else 0,
        "declarer's trump": trump and board.declarer == sight.seat,
        "ace": card[0] == "A",
        "ace with its twin": card[0] == "A" and sight.cards.count(card) > 1,
        "top of a long suit": 0 if above else length,
        "takes the lead": ahead,
        "takes it from partner": ahead
        and board.form.allied(winning_play(board.trick, board.trump)[0], sight.seat),
        "takes it playing last": ahead and len(board.trick) == board.form.players - 1,
        "trumps in": trump and bool(board.trick) and board.trick[0][1][1] != card[1],
        "outstanding": sum(copies for face, copies in known.unseen.items() if face[1] == card[1]),
    }


def _card(sight: Sight) -> Card:
    if len(legal := legal_cards(sight.board, sight.cards)) == 1:
        return legal[0]
    known = knowledge(sight)
    column = 1 if sight.board.trick else 0

    def value(card: Card) -> float:
        return sum(WEIGHTS[name][column] * amount for name, amount in _traits(sight, known, card).items())

    cards = sensible_cards(sight, known)
    return cards[0] if len(cards) == 1 else max(cards, key=value)


def choose(sight: Sight) -> Move:
    return simple_move(sight, CAUTION, _card)
