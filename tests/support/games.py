"""Seeded games played straight through the rules."""

import random

from msgspec.structs import asdict, replace

from pinochle_protocol.cards import DECK, in_order
from pinochle_protocol.house import DEFAULT, Rules
from pinochle_protocol.own_view import LegalCards, LegalGive, LegalSuits
from pinochle_server.rules import moves
from pinochle_server.rules.deal import shuffled
from pinochle_server.rules.game import Game
from pinochle_server.rules.hand import legal_moves, new_hand
from pinochle_server.rules.tricks import COUNTERS


def deal_with(*wanted, seed=0):
    """A deal in which the first seats hold the cards given, and the rest fall at random."""
    deck, hands = list(DECK), [text.split() for text in (*wanted, "", "", "", "")[:4]]
    for card in (card for hand in hands for card in hand):
        deck.remove(card)
    random.Random(seed).shuffle(deck)
    return tuple(in_order(hand + [deck.pop() for _ in range(12 - len(hand))]) for hand in hands)


def after(game, words):
    for word in words.split():
        game = game.after(moves.read(word))
    return game


def random_move(game, rng):
    board = game.hand.board
    legal = legal_moves(board, game.hand.held[board.to_act])
    if isinstance(legal, LegalGive):
        return moves.Give(tuple(rng.sample(game.hand.held[board.to_act], legal.give)))
    if isinstance(legal, LegalCards):
        throw_in = legal.can_throw_in and rng.random() < 0.1
        return moves.ThrowIn() if throw_in else moves.Play(rng.choice(legal.cards))
    if isinstance(legal, LegalSuits):
        return moves.Trump(rng.choice(legal.suits))
    if legal.can_pass and (legal.min_bid is None or legal.min_bid > 150 or rng.random() < 0.5):
        return moves.PASS
    return moves.Bid(legal.min_bid + 10 * rng.randrange(8))


def random_rules(seed):
    rng = random.Random(seed)
    values = {name: rng.random() < 0.5 for name, value in asdict(DEFAULT).items() if value is False}
    picks = {"target": (100, 500), "min_bid": (10, 100), "pass_cards": (0, 3, 4), "counters": list(COUNTERS)}
    return Rules(**values, **{name: rng.choice(options) for name, options in picks.items()})


def positions(seed, choose=random_move, rules=DEFAULT):
    """Every state of one whole game."""
    rng = random.Random(seed)
    game = Game(new_hand(shuffled(rng), rng.randrange(4), rules))
    while True:
        yield game
        if game.result:
            return
        game = (
            game.dealt(shuffled(rng)) if game.hand.board.stage == "scored" else game.after(choose(game, rng))
        )


def redealt(game, seat, rng):
    """The same game to this seat's eyes, with the other hands shuffled among themselves."""
    held = game.hand.held
    pool = [card for other, cards in enumerate(held) if other != seat for card in cards]
    rng.shuffle(pool)
    held = tuple(
        cards if other == seat else in_order(pool.pop() for _ in cards) for other, cards in enumerate(held)
    )
    in_on_it = seat is not None and game.hand.passes_seen_by(seat)
    passed = in_on_it or tuple(tuple(rng.sample(DECK, len(cards))) for cards in game.hand.passed)
    return replace(game, hand=replace(game.hand, held=held, dealt=shuffled(rng), passed=passed))
