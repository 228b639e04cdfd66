"""The `normal` bot: it counts its hand, remembers the cards and weighs one trick at a time."""

from pinochle_protocol.cards import FACES, Card, partner, team
from pinochle_server.bots.appraisal import best_suit
from pinochle_server.bots.bidding import counted_bid
from pinochle_server.bots.inference import Knowledge, knowledge
from pinochle_server.rules.game import Sight
from pinochle_server.rules.moves import Move, Play, Trump
from pinochle_server.rules.tricks import COUNTERS, HEIGHT, beats, legal_cards, winning_play

CAUTION = 45


def _chance_of_any(known: Knowledge, seat: int, faces: list[Card]) -> float:
    """The chance that a seat holds at least one of these faces."""
    none = 1.0
    for face in faces:
        if known.shown[seat][face]:
            return 1.0
        if known.may_hold(seat, face):
            holders = sum(face not in lacks for lacks in known.lacks)
            copies = known.unseen[face] - sum(shown[face] for shown in known.shown)
            none *= (1 - 1 / holders) ** copies
    return 1 - none


def _chance_to_beat(known: Knowledge, seat: int, best: Card, led: str, trump: str | None) -> float:
    higher = [face for face in FACES if beats(face, best, trump)]
    by_following = _chance_of_any(known, seat, [face for face in higher if face[1] == led])
    void = 1 - _chance_of_any(known, seat, [face for face in FACES if face[1] == led])
    return by_following + void * _chance_of_any(known, seat, [face for face in higher if face[1] != led])


def _chance_to_win(sight: Sight, known: Knowledge, card: Card) -> float:
    """The chance that this seat's team takes the trick after this card."""
    trump = sight.board.trump
    trick = (*sight.board.trick, (sight.seat, card))
    leader, best = winning_play(trick, trump)
    chance = float(team(leader) == team(sight.seat))
    for step in range(1, 5 - len(trick)):
        seat = (sight.seat + step) % 4
        beaten = _chance_to_beat(known, seat, best, trick[0][1][1], trump)
        chance = (
            chance + (1 - chance) * beaten * 0.6 if seat == partner(sight.seat) else chance * (1 - beaten)
        )
    return chance


def _worth_keeping(sight: Sight, known: Knowledge, card: Card) -> float:
    """Roughly the points that this card will swing if it stays in the hand."""
    above = sum(n for face, n in known.unseen.items() if face[1] == card[1] and beats(face, card, None))
    height = HEIGHT[card[0]]
    if card[1] == sight.board.trump:
        return 14 + height + 22 / (1 + above) + COUNTERS[card[0]] * 0.6
    return height * 0.5 + (22 if above == 0 else 6 / above) - COUNTERS[card[0]] * 0.1 * bool(above)


def _card(sight: Sight) -> Card:
    board, known = sight.board, knowledge(sight)
    at_stake = sum(COUNTERS[card[0]] for _, card in board.trick) + 4 * (3 - len(board.trick))

    def value(card: Card) -> float:
        swing = (2 * _chance_to_win(sight, known, card) - 1) * (at_stake + COUNTERS[card[0]] + 2)
        return swing - _worth_keeping(sight, known, card)

    return max(legal_cards(board, sight.cards), key=value)


def choose(sight: Sight) -> Move:
    if sight.board.stage == "bidding":
        return counted_bid(sight, CAUTION)
    if sight.board.stage == "trump":
        return Trump(best_suit(sight.cards))
    return Play(_card(sight))
