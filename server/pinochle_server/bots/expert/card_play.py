"""Choosing a card: try each in many sampled deals, and play every one out."""

import numpy as np

from pinochle_protocol.cards import SUITS, Card, team
from pinochle_server.bots.advice import Advice, Reason
from pinochle_server.bots.expert import sampling, utility
from pinochle_server.bots.expert.playouts import Array, Playouts, face_of, trump_first
from pinochle_server.bots.inference import knowledge
from pinochle_server.bots.last_card import sensible_cards
from pinochle_server.rules.game import Sight
from pinochle_server.rules.hand import can_throw_in
from pinochle_server.rules.moves import Play, ThrowIn
from pinochle_server.rules.scoring import team_melds
from pinochle_server.rules.tricks import legal_cards, points_of, winning_play

ROUNDS = (96, 288, 640)  # the deals tried by the end of each; a card that trails is dropped between them
DOUBT = 1.5  # standard errors by which a card must trail to be dropped


def _try(sight: Sight, cards: list[Card], deals: Array) -> tuple[Array, Array]:
    """By card and deal: what the hand is worth to us, and whether we take this trick."""
    board = sight.board
    assert board.trump and board.declarer is not None and board.contract is not None
    trump, bidders = SUITS.index(board.trump), team(board.declarer)
    hands = Playouts(np.tile(trump_first(deals, trump), (len(cards), 1, 1)), board.declarer, board.rules)
    for _seat, card in board.plays:
        hands.play(face_of(card, trump))
    hands.play(np.repeat([face_of(card, trump) for card in cards], len(deals)))
    hands.play_on(until=4 * len(board.tricks) + 4)
    won = hands.winner % 2 == team(sight.seat)
    hands.play_on()
    points = hands.points(np.array(team_melds(board)))
    made = np.where(points[:, bidders] >= board.contract, points[:, bidders], -board.contract)
    worth = utility.value(sight, board.declarer, made, points[:, 1 - bidders])
    return worth.reshape(len(cards), -1), won.reshape(len(cards), -1)


def _throwing_in(sight: Sight) -> float:
    lost, defenders = -(sight.board.contract or 0), team_melds(sight.board)[1 - team(sight.seat)]
    return float(utility.value(sight, sight.seat, np.array(lost), np.array(defenders)))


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
    cards, won = sensible_cards(sight, knowledge(sight)), np.zeros((1, 1))
    if len(cards) > 1:
        deals = sampling.sample_in_play(sight, ROUNDS[-1], sampling.generator(sight))
        worths = won = np.empty((len(cards), 0))
        for tried in ROUNDS:
            more = _try(sight, cards, deals[worths.shape[1] : tried])
            worths, won = np.hstack([worths, more[0]]), np.hstack([won, more[1]])
            behind = worths[worths.mean(axis=1).argmax()] - worths
            close = behind.mean(axis=1) <= DOUBT * behind.std(axis=1) / np.sqrt(tried) + 0.5
            cards, worths, won = [cards[n] for n in np.flatnonzero(close)], worths[close], won[close]
            if not behind[close].any():
                break
        best = int(worths.mean(axis=1).argmax())
        if can_throw_in(sight.board) and _throwing_in(sight) > worths[best].mean():
            return Advice(ThrowIn(), Reason("Playing on did worse in trial deals."))
        cards, won = [cards[best]], won[best]
    return Advice(Play(cards[0]), _reason(sight, cards[0], won.mean()))
