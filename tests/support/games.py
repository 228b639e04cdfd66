"""Seeded games played straight through the rules."""

import random

from msgspec.structs import asdict, replace

from pinochle_protocol.cards import in_order
from pinochle_protocol.house import DEFAULT, Rules, conflict
from pinochle_protocol.own_view import LegalBury, LegalCards, LegalGive, LegalSuits
from pinochle_server.rules import lay_down, moves
from pinochle_server.rules.auction import bid_at_most
from pinochle_server.rules.deal import shuffled
from pinochle_server.rules.game import Game
from pinochle_server.rules.game_form import form_of
from pinochle_server.rules.hand import legal_moves, new_hand
from pinochle_server.rules.tricks import COUNTERS


def deal_with(*wanted, seed=0, rules=DEFAULT):
    """A deal in which the first seats, and then any kitty, hold these cards. The rest fall at random."""
    form = form_of(rules)
    deck, hands = list(form.deck.cards), [text.split() for text in (*wanted, *[""] * len(form.deal_sizes))]
    for card in (card for hand in hands for card in hand):
        deck.remove(card)
    random.Random(seed).shuffle(deck)
    sized = zip(hands, form.deal_sizes, strict=False)
    return tuple(in_order(hand + [deck.pop() for _ in range(size - len(hand))]) for hand, size in sized)


def game_with(*wanted, rules=DEFAULT, dealer=0, seed=0, words=""):
    return after(Game(new_hand(deal_with(*wanted, seed=seed, rules=rules), dealer, rules)), words)


def after(game, words):
    for word in words.split():
        game = game.after(moves.read(word))
    return game


def random_move(game, rng):
    board = game.hand.board
    legal = legal_moves(board, game.hand.held[board.to_act])
    if isinstance(legal, LegalGive):
        return moves.Give(tuple(rng.sample(game.hand.held[board.to_act], legal.give)))
    if isinstance(legal, LegalBury):
        return moves.Bury(tuple(rng.sample(game.hand.held[board.to_act], legal.bury)))
    if isinstance(legal, LegalCards):
        throw_in = legal.can_throw_in and rng.random() < 0.1
        return moves.ThrowIn() if throw_in else moves.Play(rng.choice(legal.cards))
    if isinstance(legal, LegalSuits):
        return moves.Trump(rng.choice(legal.suits))
    if legal.can_pass and (legal.min_bid is None or legal.min_bid > 150 or rng.random() < 0.5):
        return moves.PASS
    return moves.Bid(max(legal.min_bid, bid_at_most(board.rules, legal.min_bid + 10 * rng.randrange(8))))


def random_rules(seed):
    """Any allowed combination, with figures small enough that random play ends a game."""
    rng = random.Random(seed)
    picks = {name: (False, True) for name, value in asdict(DEFAULT).items() if value is False}
    picks |= {
        "target": (100, 500),
        "min_bid": (10, 100),
        "pass_cards": (0, 0, 3, 4),
        "counters": list(COUNTERS),
    }
    picks |= {"deck": ("single", "double"), "players": (3, 4), "fifties_from": (0, 100)}
    picks |= {"meld_to_save": (0, 0, 60), "tricks_to_save": (0, 0, 50)}
    while conflict(rules := Rules(**{name: rng.choice(options) for name, options in picks.items()})):
        pass
    return rules


def positions(seed, choose=random_move, rules=DEFAULT):
    """Every state of one whole game."""
    rng, form = random.Random(seed), form_of(rules)
    game = Game(new_hand(shuffled(form, rng), rng.randrange(form.players), rules))
    while True:
        yield game
        if game.result:
            return
        scored = game.hand.board.stage == "scored"
        game = game.dealt(shuffled(form, rng)) if scored else game.after(choose(game, rng))


def redealt(game, seat, rng):
    """The same game to this seat's eyes, with every card that it cannot see shuffled among the others."""
    hand, form = game.hand, game.hand.board.form
    parts = dict(enumerate([*hand.held, hand.aside]))
    own = {seat, form.players} if seat is not None and hand.buried_by(seat) else {seat}
    pool = [card for place, cards in parts.items() if place not in own for card in cards]
    rng.shuffle(pool)
    *held, aside = (
        cards if place in own else in_order(pool.pop() for _ in cards) for place, cards in parts.items()
    )
    in_on_it = seat is not None and hand.passes_seen_by(seat)
    passed = in_on_it or tuple(tuple(rng.sample(form.deck.cards, len(cards))) for cards in hand.passed)
    return replace(
        game, hand=replace(hand, held=tuple(held), aside=aside, dealt=shuffled(form, rng), passed=passed)
    )


def cards_before_the_end(hand, bots):
    """In an exported hand: before the last one, or before a bot could take the rest."""
    game = Game(new_hand(tuple(map(tuple, hand["deal"])), hand["dealer"], DEFAULT))
    for word in hand["moves"]:
        board = game.hand.board
        if (
            board.to_act in bots
            and len(board.tricks) < 11
            and lay_down.is_sure(board, game.hand.held[board.to_act])
        ):
            return 4 * len(board.tricks)
        game = game.after(moves.read(word))
    return 47
