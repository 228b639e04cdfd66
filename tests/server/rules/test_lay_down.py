"""The rest are mine: never offered wrongly, always offered when it is true, and telling nothing."""

import random

import pytest
from msgspec.structs import replace

from pinochle_protocol.house import DEFAULT, PRESETS
from pinochle_protocol.view import Trick
from pinochle_server.bots import normal
from pinochle_server.rules import lay_down, moves, tricks
from pinochle_server.rules.deal import shuffled
from pinochle_server.rules.game import Game
from pinochle_server.rules.game_form import form_of
from pinochle_server.rules.hand import after, new_hand
from pinochle_server.rules.public_hand import Board


def with_unseen(own, unseen):
    gone = [*form_of(DEFAULT).deck.faces] * 2
    for card in (*own, *unseen):
        gone.remove(card)
    return Board(
        0, 0, DEFAULT, (0, 0), "play", trump="H", tricks=(Trick(tuple((0, card) for card in gone), 0),)
    )


@pytest.mark.parametrize(
    ("own", "unseen", "sure"),
    [
        ("AH KH", "TH 9C 9C 9D 9D 9S", True),  # the ten falls
        ("AH KH", "TH 9H 9C 9D 9D 9S", False),
        ("AH AS", "9H 9H 9C 9D 9D 9S", False),  # a trump is left
        ("AH 9S", "AH AC AC 9D 9D TD", True),  # an equal card does not win
        ("AS 9S", "KS QS AC 9D 9D TD", False),
        ("9H 9H", "AS AS AC 9D 9D TD", True),
    ],
)
def test_examples(own, unseen, sure):
    assert lay_down.is_sure(with_unseen(own.split(), unseen.split()), own.split()) == sure


@pytest.mark.parametrize("preset", PRESETS)
def test_it_holds_however_the_others_cards_lie_and_are_played(preset):
    rng, rules, offers = random.Random(1), PRESETS[preset], 0
    for _deal in range(60):
        game = Game(new_hand(shuffled(form_of(rules), rng), 0, rules))
        while (seat := game.hand.board.to_act) is not None:
            hand = game.hand
            if len(hand.held[seat]) > 1 and lay_down.is_sure(
                hand.board, hand.held[seat], hand.buried_by(seat)
            ):
                offers += 1
                assert game.laid_down().hand.board.stage == "scored"
                for _lie in range(10):
                    assert takes_the_rest(redealt(hand, seat, rng), seat, rng)
                break
            game = game.after(normal.choose(game.sight(seat)))
    assert offers > 3


def redealt(hand, seat, rng):
    others = [card for each, held in enumerate(hand.held) if each != seat for card in held]
    rng.shuffle(others)
    held = [
        cards if each == seat else tuple(others.pop() for _ in cards) for each, cards in enumerate(hand.held)
    ]
    return replace(hand, held=tuple(held))


def takes_the_rest(hand, seat, rng):
    earlier = len(hand.board.tricks)
    for lead in lay_down.from_the_top(hand.held[seat], hand.board.trump):
        hand = after(hand, moves.Play(lead))
        while hand.board.trick:
            hand = after(
                hand, moves.Play(rng.choice(tricks.legal_cards(hand.board, hand.held[hand.board.to_act])))
            )
        if hand.board.tricks[-1].winner != seat:
            return False
    return len(hand.board.tricks) > earlier
