import random
from collections import Counter

import pytest
from msgspec import to_builtins

from pinochle_protocol.cards import FACES
from pinochle_protocol.errors import Refusal
from pinochle_protocol.house import DEFAULT
from pinochle_protocol.view import Meld
from pinochle_server.rules import deal, moves, scoring
from pinochle_server.rules.game import Game
from pinochle_server.rules.game_form import form_of
from pinochle_server.rules.hand import legal_moves, new_hand
from pinochle_server.rules.public_hand import Board
from tests.support.games import after, positions, random_rules


@pytest.mark.parametrize(
    ("contract", "taken", "change"),
    [(200, (100, 150), (200, 170)), (210, (100, 150), (-210, 170)), (300, (250, 0), (350, 20))],
)
def test_a_bid_is_made_or_lost(contract, taken, change):
    melds = ((Meld("aces", (), 100),), (Meld("marriage", (), 20),), (), ())
    board = Board(0, None, DEFAULT, taken, "scored", declarer=2, contract=contract, trump="H", melds=melds)
    assert scoring.score_hand(board).change == change


@pytest.mark.parametrize(
    ("scores", "declarer", "winner"),
    [((990, -50), 0, None), ((1000, 0), 1, 0), ((1400, 1000), 3, 1), ((1000, 1400), 2, 0)],
)
def test_who_wins_the_game(scores, declarer, winner):
    assert scoring.winner(scores, Board(0, None, DEFAULT, (), declarer=declarer)) == winner


def test_shuffles_come_from_the_system():
    assert isinstance(deal.shuffled.__defaults__[0], random.SystemRandom)
    random.seed(1)
    first = deal.shuffled(form_of(DEFAULT))
    random.seed(1)
    assert deal.shuffled(form_of(DEFAULT)) != first


@pytest.mark.parametrize("seed", range(80))
def test_whole_games_keep_their_invariants(seed):
    first_dealer, rules = None, DEFAULT if seed < 20 else random_rules(seed)
    for game in positions(seed, rules=rules):
        board, form = game.hand.board, form_of(rules)
        places = [*game.hand.held, game.hand.aside, [card for _seat, card in board.plays]]
        assert Counter(card for cards in places for card in cards) == Counter(form.deck.cards)
        first_dealer = board.dealer if first_dealer is None else first_dealer
        assert board.dealer == (first_dealer + game.number - 1) % rules.players
        if board.stage == "scored":
            assert sum(board.taken) == (0 if board.thrown_in else {"single": 250, "double": 500}[rules.deck])
            assert (
                after(Game(new_hand(game.hand.dealt, board.dealer, rules)), " ".join(game.hand.moves)).hand
                == game.hand
            )
        else:
            legal = to_builtins(legal_moves(board, game.hand.held[board.to_act]))
            assert any(legal.get(way) for way in ("cards", "suits", "min_bid", "can_pass", "give", "bury"))
    assert game.scores == tuple(map(sum, zip(*(score.change for score in game.sheet), strict=True)))
    assert game.scores[game.result.winner] >= rules.target


@pytest.mark.parametrize("rules", [DEFAULT, *map(random_rules, range(4))])
def test_exactly_the_cards_offered_are_accepted(rules):
    for game in positions(99, rules=rules):
        if (board := game.hand.board).stage == "play":
            accepted = set()
            for card in FACES:
                try:
                    game.after(moves.Play(card))
                except Refusal:
                    continue
                accepted.add(card)
            assert accepted == set(legal_moves(board, game.hand.held[board.to_act]).cards)
