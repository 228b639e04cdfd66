"""What any partner expects of the last card to a trick, whatever else a bot has in mind."""

from pinochle_protocol.cards import Card, team
from pinochle_server.bots.inference import Knowledge
from pinochle_server.rules.game import Sight
from pinochle_server.rules.tricks import COUNTERS, beats, legal_cards, points_of, winning_play


def _cannot_win_later(sight: Sight, known: Knowledge, card: Card) -> bool:
    above = sum(copies for face, copies in known.unseen.items() if beats(face, card, None))
    guards = sum(other[1] == card[1] for other in sight.cards) - 1
    can_trump = card[1] == sight.board.trump and card[1] != sight.board.trick[0][1][1]
    return not can_trump and above >= max(1, min(2, guards))


def sensible_cards(sight: Sight, known: Knowledge) -> list[Card]:
    """The legal cards, less those that would anger a partner."""
    board, cards = sight.board, list(legal_cards(sight.board, sight.cards))
    if len(board.trick) < 3:
        return cards
    leader, best = winning_play(board.trick, board.trump)
    if team(leader) == team(sight.seat):
        gifts = [card for card in cards if card[0] in "KT" and _cannot_win_later(sight, known, card)]
        richest = max((points_of(board, card) for card in gifts), default=0)
        return [card for card in gifts if points_of(board, card) == richest] or cards
    if any(card[0] == "9" for card in cards):
        return [card for card in cards if not COUNTERS["simple"][card[0]] or beats(card, best, board.trump)]
    return cards
