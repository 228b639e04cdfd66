"""Which cards the review blames, for whom, and what it does when the workers are slow."""

import random
from contextlib import nullcontext

import msgspec
import pytest
import trio
from msgspec.structs import replace

from pinochle_protocol.forecast import Forecast
from pinochle_protocol.house import PRESETS
from pinochle_server.bots import card_review, normal, worker_pool, worker_process
from pinochle_server.bots.expert.choice import choose
from pinochle_server.bots.expert.verdict import LEAST_COST, better_card
from pinochle_server.rules.tricks import legal_cards
from tests.support.games import game_with, positions, redealt

CARD_SECONDS = 0.9


def turns(seed, rules=PRESETS["default"]):
    """The game before each card of a hand between normal bots, with that card."""
    found = []
    for game in positions(seed, lambda game, _: normal.choose(game.sight(game.hand.board.to_act)), rules):
        board = game.hand.board
        if board.stage == "play":
            found.append(game)
        elif board.stage == "scored" and board.plays:
            return list(zip(found[-len(board.plays) :], (card for _, card in board.plays), strict=True))
    raise AssertionError("no hand was played out")


def last_to_a_trick():
    """Seat 3 can take two tens and a king with its ace, or duck and give them away."""
    hands = "TS AH AH TH TH KH QH JH 9H 9H AD AD", "TS", "KS", "AS 9S"
    return game_with(*hands, words="10 - - - H TS TS KS")


def test_a_blunder_is_found_and_the_right_card_is_not_blamed():
    sight = last_to_a_trick().sight(3)
    better = better_card(sight, "9S")
    assert better.card == "AS" and better.gain >= 30
    assert better_card(sight, "AS") is None


def test_the_verdict_does_not_depend_on_the_hidden_cards():
    game = last_to_a_trick()
    other = redealt(game, 3, random.Random(1))
    assert other.hand.held != game.hand.held
    [real], [imagined] = (card_review.choices(each, ["9S"], 3) for each in (game, other))
    assert better_card(real.sight, real.card) == better_card(imagined.sight, imagined.card) is not None


@pytest.mark.parametrize("preset", PRESETS)
def test_every_form_has_verdicts_and_a_forced_card_gets_none(preset):
    games, cards = zip(*turns(1, PRESETS[preset]), strict=True)
    own = [game.hand for game in games if game.hand.board.to_act == 0]
    free = [len(hand.moves) + 1 for hand in own if len(legal_cards(hand.board, hand.held[0])) > 1]
    choices = card_review.choices(games[0], cards, 0)
    assert [each.step for each in choices] == free and len(free) < len(own)
    assert better_card(games[-1].sight(games[-1].hand.board.to_act), cards[-1]) is None
    sight = choices[-2].sight
    best = choose(sight).card
    other = next(card for card in legal_cards(sight.board, sight.cards) if card != best)
    better = better_card(sight, other)
    assert better is None or (better.card == best and better.gain >= LEAST_COST)


@pytest.fixture
def asked(monkeypatch):
    """The questions that reach one slow worker, which blames each card more than the one before."""
    questions = []

    async def exchange(process, question, effort):
        questions.append(question)
        if question.wants == "forecast":
            return msgspec.msgpack.encode(dict.fromkeys(question.suits, Forecast(0, 0, 0, 0, 0, (1,))))
        await trio.sleep(CARD_SECONDS)
        verdict = "AS", 10 + len(question.sight.board.tricks)
        return msgspec.msgpack.encode(verdict if question.wants == "verdict" else "-")

    monkeypatch.setattr(worker_process, "exchange", exchange)
    monkeypatch.setattr(worker_process, "running", nullcontext)
    monkeypatch.setattr(worker_pool, "MOST_WORKERS", 1)
    return questions


async def test_a_card_waits_for_every_move(asked, nursery, autojump_clock):
    workers, sight = worker_pool.Workers(nursery), game_with().sight(0)
    async with trio.open_nursery() as askers:
        askers.start_soon(workers.better_card, sight, "AS")
        askers.start_soon(workers.better_card, sight, "KS")
        await trio.sleep(0.1)
        askers.start_soon(workers.move, sight, 5, False)
        askers.start_soon(workers.move, replace(sight, seat=1), 5, True)
    assert [question.wants for question in asked] == ["verdict", "move", "move", "verdict"]


async def reviews(room, player):
    """Each answer, until every card is checked."""
    found = []

    async def ask():
        found.append(await player.do("review"))

    while not found or found[-1].get("unchecked"):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(ask)
            await room.wait(2.1)
    return found


async def assert_replay_shows(player, review):
    assert review["cards"]
    for card in review["cards"]:
        where = {"game": review["game"], "hand": review["hand"], "step": card["step"] - 1, "count": 2}
        before, after = (await player.do("replay", **where))["positions"]
        seat = review["names"].index(player.name)
        assert before["held"][seat].count(card["played"]) == after["held"][seat].count(card["played"]) + 1


async def test_a_slow_server_answers_in_parts_and_a_watcher_gets_only_the_bids(room, asked):
    players = await room.table(turn_seconds=0, rules={"target": 5000})
    view = await room.play(players, until=lambda view: view["hand_number"] == 3)
    first, *_, last = await reviews(room, players[1])
    assert first["bids"] and first["unchecked"] and last["hand"] == 2
    assert len(set(asked)) == len(asked)
    costs = [card["cost"] for card in last["cards"]]
    assert len(costs) == 3 and costs == sorted(costs, reverse=True)
    await assert_replay_shows(players[1], last)
    watcher = await room.join("watcher")
    await watcher.do("watch", table=view["table"])
    [watched] = await reviews(room, watcher)
    assert watched["bids"] == last["bids"] and watched.get("cards") is None


async def test_a_tournament_reviews_the_seat_that_was_held_in_a_finished_deal(room, asked):
    ann = await room.join("ann")
    await room.order("open_tournament", level="easy", deals=2)
    await ann.do("sign_up")
    await room.order("start_tournament")
    await room.wait(0)
    await room.play([ann], until=lambda view: view["round"]["deal"] == 2)
    review = (await reviews(room, ann))[-1]
    assert review["game"] in [each.game for each in room.state.tournament.outcomes[0]]
    await assert_replay_shows(ann, review)
