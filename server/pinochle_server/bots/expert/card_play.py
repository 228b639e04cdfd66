"""Choosing a card: try each in many sampled deals, and play every one out."""

import numpy as np

from pinochle_protocol.cards import FACES, SUITS, Card, team
from pinochle_server.bots.advice import Advice, Reason
from pinochle_server.bots.expert import sampling, stakes
from pinochle_server.bots.expert.playouts import Array, Playouts, trump_first
from pinochle_server.bots.inference import knowledge
from pinochle_server.bots.manners import decent_cards
from pinochle_server.rules.game import Sight
from pinochle_server.rules.hand import can_throw_in
from pinochle_server.rules.moves import Play, ThrowIn
from pinochle_server.rules.scoring import team_melds
from pinochle_server.rules.tricks import legal_cards, points_of, winning_play

FIRST_DEALS = 64
EFFORT = 45_000  # cards played in all the playouts of one later round
MOST_DEALS = 500
DOUBT = 1.5  # standard errors by which a card must trail to be dropped


def _try(sight: Sight, cards: list[Card], deals: Array) -> tuple[Array, Array]:
    """By card and deal: what the hand is worth to us, and whether we take this trick."""
    board = sight.board
    assert board.trump and board.declarer is not None and board.contract is not None
    trump, bidders = SUITS.index(board.trump), team(board.declarer)

    def face(card: Card) -> int:
        return (FACES.index(card) - 6 * trump) % 24

    hands = Playouts(np.tile(trump_first(deals, trump), (len(cards), 1, 1)), board.declarer, board.rules)
    for trick in (*(each.cards for each in board.tricks), board.trick):
        for _seat, card in trick:
            hands.play(face(card))
    hands.play(np.repeat([face(card) for card in cards], len(deals)))
    hands.play_on(until=4 * len(board.tricks) + 4)
    won = hands.winner % 2 == team(sight.seat)
    hands.play_on()
    points = hands.points(np.array(team_melds(board)))
    made = np.where(points[:, bidders] >= board.contract, points[:, bidders], -board.contract)
    worth = stakes.value(sight, board.declarer, made, points[:, 1 - bidders])
    return worth.reshape(len(cards), -1), won.reshape(len(cards), -1)


def _throwing_in(sight: Sight) -> float:
    defenders = team_melds(sight.board)[1 - team(sight.seat)]
    return float(stakes.value(sight, sight.seat, np.array(-(sight.board.contract or 0)), np.array(defenders)))


def _reason(sight: Sight, card: Card, chance: float) -> Reason:
    board = sight.board
    if len(legal_cards(board, sight.cards)) == 1:
        return Reason("It is your only legal card.")
    if len(board.trick) < 3:
        template = Reason("It did best in trial deals, and your team took this trick in {chance}% of them.")
        return template.given(chance=round(100 * chance))
    winner = winning_play((*board.trick, (sight.seat, card)), board.trump)[0]
    if winner == sight.seat:
        return Reason("It takes the trick.")
    if team(winner) != team(sight.seat):
        return Reason("The trick goes to them, so lose as little as you can.")
    if points_of(board, card):
        return Reason("Your partner has the trick, so give it {n} points.").given(n=points_of(board, card))
    return Reason("Your partner has the trick; keep your better cards.")


def choose_card(sight: Sight) -> Advice:
    cards, rng, won = decent_cards(sight, knowledge(sight)), sampling.generator(sight), np.zeros((1, 1))
    if len(cards) > 1:
        worths, won = _try(sight, cards, sampling.sample(sight, FIRST_DEALS, rng))
        if can_throw_in(sight.board) and _throwing_in(sight) > worths.mean(axis=1).max():
            return Advice(ThrowIn(), Reason("Playing on did worse in trial deals."))
        for _round in range(2):
            behind = worths[worths.mean(axis=1).argmax()] - worths
            close = behind.mean(axis=1) <= DOUBT * behind.std(axis=1) / np.sqrt(worths.shape[1]) + 0.5
            cards, worths, won = [cards[n] for n in np.flatnonzero(close)], worths[close], won[close]
            if len(cards) == 1 or not behind[close].any():
                break
            count = min(MOST_DEALS, EFFORT // (len(cards) * 4 * len(sight.cards)))
            more = _try(sight, cards, sampling.sample(sight, count, rng))
            worths, won = np.hstack([worths, more[0]]), np.hstack([won, more[1]])
        best = int(worths.mean(axis=1).argmax())
        cards, won = [cards[best]], won[best]
    return Advice(Play(cards[0]), _reason(sight, cards[0], won.mean()))
