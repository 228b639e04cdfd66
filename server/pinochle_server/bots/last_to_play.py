"""What any partner expects of a side's last card to a trick, whatever else a bot has in mind."""

from pinochle_protocol.cards import Card
from pinochle_server.bots.inference import Knowledge
from pinochle_server.rules.game import Sight
from pinochle_server.rules.scoring import moon_is_on
from pinochle_server.rules.tricks import COUNTERS, beats, legal_cards, points_of, winning_play


def _cannot_win_later(sight: Sight, known: Knowledge, card: Card) -> bool:
    above = sum(copies for face, copies in known.unseen.items() if beats(face, card, None))
    guards = sum(other[1] == card[1] for other in sight.cards) - 1
    can_trump = card[1] == sight.board.trump and card[1] != sight.board.trick[0][1][1]
    return not can_trump and above >= max(1, min(2, guards))


def _for_partner(sight: Sight, known: Knowledge, cards: list[Card]) -> list[Card]:
    gifts = [card for card in cards if card[0] in "KT" and _cannot_win_later(sight, known, card)]
    richest = max((points_of(sight.board, card) for card in gifts), default=0)
    return [card for card in gifts if points_of(sight.board, card) == richest] or cards


def _for_opponents(sight: Sight, cards: list[Card], best: Card, last: bool) -> list[Card]:
    """No king beside its queen and, from the last player, no counter beside a card of the lowest rank."""
    board = sight.board
    has_lowest = last and any(card[0] == board.form.deck.ranks[-1] for card in cards)

    def wasted(card: Card) -> bool:
        needless = has_lowest or (card[0] == "K" and "Q" + card[1] in cards)
        return bool(needless and COUNTERS["simple"][card[0]] and not beats(card, best, board.trump))

    return [card for card in cards if not wasted(card)]


def sensible_cards(sight: Sight, known: Knowledge) -> list[Card]:
    """The legal cards, less those that would anger a partner."""
    board = sight.board
    form = sight.board.form
    cards = list(legal_cards(board, sight.cards))
    to_come = form.others(sight.seat)[: -len(board.trick) or None]
    if not board.trick or moon_is_on(board) or any(form.allied(seat, sight.seat) for seat in to_come):
        return cards
    leader, best = winning_play(board.trick, board.trump)
    if not form.allied(leader, sight.seat):
        return _for_opponents(sight, cards, best, last=not to_come)
    return cards if to_come else _for_partner(sight, known, cards)
