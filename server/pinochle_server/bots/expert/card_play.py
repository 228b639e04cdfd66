"""Choosing a card: try each in sampled deals, play on some tricks, and let the judge price the rest."""

from collections.abc import Callable, Sequence

import numpy as np

from pinochle_protocol.cards import SUITS, Card
from pinochle_server.bots.advice import Advice, Reason
from pinochle_server.bots.expert import contracts, moon, narrowing, result_value, sampling
from pinochle_server.bots.expert.playouts import Array, Playouts, face_of
from pinochle_server.bots.inference import knowledge
from pinochle_server.bots.last_to_play import sensible_cards
from pinochle_server.bots.moon import surely_pays
from pinochle_server.rules.game import Sight
from pinochle_server.rules.hand import can_shoot, can_throw_in
from pinochle_server.rules.moves import Play, Shoot, ThrowIn
from pinochle_server.rules.scoring import declarers, moon_is_on, side_melds
from pinochle_server.rules.tricks import HEIGHT, beats, legal_cards, points_of, winning_play

ROUNDS = (48, 144, 400)
TRICKS_AHEAD = 5
PLAYED_OUT = 8  # with no more tricks left than this
NATURAL = 0.4  # points in favour of the card that a person would play
KING_FOR_QUEEN = 4  # points that a king must gain to go to the opponents' lead, where it looks a blunder


def _naturalness(sight: Sight, card: Card) -> float:
    """Counters to a partner's trick and none to an opponent's; and else the lowest card."""
    board = sight.board
    lowness = 1 - HEIGHT[card[0]] / len(HEIGHT)
    if not board.trick:
        return 0
    leader, best = winning_play(board.trick, board.trump)
    ours = board.form.allied(leader, sight.seat) or beats(card, best, board.trump)
    if not ours and card[0] == "K" and "Q" + card[1] in legal_cards(board, sight.cards):
        return -KING_FOR_QUEEN
    return NATURAL * (bool(points_of(board, card)) * (1 if ours else -1) + lowness / 4)


def _throwing_in(sight: Sight) -> float:
    board = sight.board
    ours = np.arange(board.form.side_count) == declarers(board)
    changes = contracts.when_set(board.rules, ours, np.array(side_melds(board)), board.contract or 0)
    return float(result_value.value(sight, sight.seat, changes))


def _face(sight: Sight, card: Card) -> int:
    assert sight.board.trump
    return face_of(card, SUITS.index(sight.board.trump))


def _chance_of_trick(sight: Sight, deals: Playouts, card: Card) -> int:
    deals.play(_face(sight, card))
    deals.play_on(len(sight.board.tricks) + 1)
    return round(100 * float(np.mean(deals.side == sight.board.form.sides[sight.seat])))


def _reason(sight: Sight, card: Card, deals: Playouts | None) -> Reason:
    board = sight.board
    form = sight.board.form
    if len(legal_cards(board, sight.cards)) == 1:
        return Reason("It is your only legal card.")
    if moon_is_on(board):
        if form.sides[sight.seat] == declarers(board):
            return Reason("It did best in trial deals, where the moon needs every trick.")
        return Reason("It did best in trial deals, where one trick stops the moon.")
    if deals and len(board.trick) < form.players - 1:
        chance = _chance_of_trick(sight, deals, card)
        if form.partners(sight.seat):
            template = Reason(
                "It did best in trial deals, and your team took this trick in {chance}% of them."
            )
        else:
            template = Reason("It did best in trial deals, and you took this trick in {chance}% of them.")
        return template.given(chance=chance)
    winner = winning_play((*board.trick, (sight.seat, card)), board.trump)[0]
    if winner == sight.seat:
        return Reason("It takes the trick.")
    if not form.allied(winner, sight.seat):
        return Reason("The trick goes to them, so lose as little as you can.")
    if points_of(board, card):
        return Reason("Your partner has the trick, so give it {n} points.").given(n=points_of(board, card))
    return Reason("Your partner has the trick; keep your better cards.")


def trial_of(sight: Sight, deals: Playouts, cards: Sequence[Card]) -> Callable[[Array, Array], Array]:
    """It takes a card's and a deal's number for each row, and gives each row's worth."""
    board = sight.board
    done = len(board.tricks)
    faces = np.array([_face(sight, card) for card in cards])
    melds = np.array([side_melds(board)])

    def trial(moves: Array, rows: Array) -> Array:
        assert board.declarer is not None and board.contract is not None
        hands = deals.for_deals(rows)
        hands.play(faces[moves])
        if board.moon:
            return moon.played_out(sight, hands)
        hands.play_on(done + TRICKS_AHEAD if board.form.hand_size - done > PLAYED_OUT else None)
        return contracts.of_play(sight, board.declarer, hands, melds).value(board.contract)

    return trial


def choose_card(sight: Sight, effort: float) -> Advice:
    board = sight.board
    cards = sensible_cards(sight, knowledge(sight))
    if surely_pays(sight):
        return Advice(Shoot(), Reason("Nobody can take a trick from you."))
    if len(cards) == 1 and not (can_shoot(board) or can_throw_in(board)):
        return Advice(Play(cards[0]), _reason(sight, cards[0], None))
    rounds = narrowing.scaled(ROUNDS, effort)
    deals = sampling.sample_in_play(sight, rounds[-1], sampling.generator(sight))
    trial = trial_of(sight, deals, cards)
    best, worth = narrowing.best_of(np.array([_naturalness(sight, card) for card in cards]), trial, rounds)
    given_up = _throwing_in(sight) if can_throw_in(board) else -np.inf
    if can_shoot(board):
        shot, chance = moon.trial_shot(sight, deals, rounds[-1])
        if shot > max(worth, given_up):
            reason = Reason(
                "Shooting the moon did best in trial deals, and it was made in {chance}% of them."
            )
            return Advice(Shoot(), reason.given(chance=chance))
    if given_up > worth:
        return Advice(ThrowIn(), Reason("Playing on did worse in trial deals."))
    return Advice(Play(cards[best]), _reason(sight, cards[best], deals))
