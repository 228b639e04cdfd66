"""A server that is slow, that puts a request off, or that sends what cannot be shown."""

import asyncio
import contextlib
from types import SimpleNamespace

import pytest

from pinochle_client.model.game import narration
from pinochle_client.model.history import replay
from pinochle_client.model.player import Player
from pinochle_client.net import link
from pinochle_client.net.link import Link
from pinochle_client.net.session import Session
from pinochle_client.plain.controller import Controller
from pinochle_client.profile.settings import Settings
from pinochle_client.text import results
from pinochle_protocol import requests
from pinochle_protocol.address import Address
from tests.support.remote import PATIENCE, play
from tests.support.stage import REFERENCE, Wire, connected
from tests.support.tables import table_at
from tests.support.terminal import ENTER

GARBLED = "cannot show"
UNAVAILABLE = {"type": "error", "code": "unavailable", "message": "Try again."}


@pytest.fixture
def no_pause(monkeypatch):
    monkeypatch.setattr(link, "ASK_AGAIN_SECONDS", 0)


def count(shown, kind):
    return sum(isinstance(each, kind) for each in shown.wire.sent)


@pytest.mark.parametrize(
    "change",
    [{"phase": "nap"}, {"trick": [[1, "ZZ"]]}, {"to_act": 7}, {"seats": []}, {"melds": [[]]}, {"you": None}],
)
def test_a_view_that_cannot_be_shown_leaves_a_warning_until_the_next(stage, change):
    shown = stage(table := table_at("play"))
    shown.push({**shown.message_of(table), **change})
    assert GARBLED in shown.type("z").split("\n")[0]
    assert GARBLED not in shown.show(table)


def test_play_goes_on_without_an_unknown_card_or_extra(stage):
    shown = stage()
    message = shown.message_of(table_at("play", words="10 - - - H"))
    message["you"]["hand"][0] = message["you"]["legal"]["cards"][0] = "ZZ"
    assert GARBLED in shown.push({**message, "rest": "tea"})
    shown.type("as" + ENTER)
    assert shown.moves == [requests.Play(6, "AS")]


def test_a_game_that_is_over_with_no_result(stage):
    shown = stage()
    text = shown.push({**shown.message_of(table_at("over")), "result": None})
    assert (GARBLED in text, "Rematch" in text) == (True, True)


def test_a_table_or_a_page_that_cannot_be_shown(stage):
    shown, table = stage(), {"table": "t1", "name": "Attic", "phase": "waiting", "seats": [None] * 4}
    text = shown.push({"type": "lobby", "tables": [{**table, "phase": "nap"}, table]})
    assert (GARBLED in text, "Attic" in text) == (True, True)
    shown.wire.replies[requests.History] = {"games": [7]}
    assert GARBLED in shown.type("h")


@pytest.mark.parametrize(
    ("seat", "headline"), [(0, "You win!"), (1, "The other team wins."), (None, "N-S win.")]
)
def test_the_headline_when_a_winner_has_left(stage, seat, headline):
    table = table_at("over")
    assert table.game.result.winner == 0
    view = stage(seat=seat).view_of(table.with_seat(2, None))
    assert results.outcome(view)[0] == headline
    assert headline in " ".join(narration.changes(None, view, REFERENCE))


def test_a_review_is_asked_again_after_a_pause_and_only_while_it_is_open(stage):
    shown, pauses = stage(table_at("scored")), asyncio.Semaphore(0)
    shown.session.link._wait_to_ask_again = pauses.acquire
    shown.wire.refusals[requests.Review] = [UNAVAILABLE] * 2
    assert "One moment" in shown.type("r")
    assert count(shown, requests.Review) == 1
    assert "One moment" in shown._do(pauses.release)
    shown.type("r")
    shown._do(pauses.release)
    assert count(shown, requests.Review) == 2


def test_a_move_waits_for_neither_a_hint_nor_a_forecast_that_was_put_off(stage):
    shown = stage(table_at("bidding", hints=True))
    shown.wire.replies[requests.Melds] = {"suits": {suit: [] for suit in "CDHS"}}
    shown.type("i")
    shown._do(lambda: shown.wire.awaited[requests.Forecast].set_result(UNAVAILABLE))
    shown.type("250" + ENTER)
    assert (count(shown, requests.Forecast), shown.moves) == (1, [requests.Bid(1, 250)])


def test_a_hint_that_was_put_off_comes(stage, no_pause):
    shown = stage(table_at("play", words="10 - - - H", hints=True))
    shown.wire.refusals[requests.Hint] = [UNAVAILABLE]
    shown.wire.replies[requests.Hint] = {"move": requests.Play(6, "AS"), "reason": {"message": "It wins."}}
    assert "It wins." in shown.type("i")


def in_plain_mode(view, lines):
    """What was said and sent, up to the last line. Slow questions are never answered."""
    said, typed, visiting = [], iter(lines), []

    async def read():
        await asyncio.sleep(0)
        if (line := next(typed, None)) is None:
            visiting[0].cancel()
            await asyncio.Event().wait()
        return line

    async def visit():
        visiting.append(asyncio.current_task())
        stay = connected(wire)
        stay.known.view = view
        console = SimpleNamespace(
            say=lambda *text: said.extend(text), ring=lambda: None, read=read, interactive=True
        )
        with contextlib.suppress(asyncio.CancelledError):
            await asyncio.wait_for(Controller(Player(stay, Settings()), console).run(), PATIENCE)

    wire = Wire()
    wire.replies[requests.Ping] = {}
    asyncio.run(visit())
    return " ".join(said), wire.sent


def test_in_plain_mode_a_move_does_not_wait_for_a_forecast(stage):
    view = stage().view_of(table_at("bidding", hints=True))
    sent = in_plain_mode(view, ["forecast", "hand", "250"])[1]
    assert sent[sent.index(requests.Forecast()) :] == [requests.Forecast(), requests.Bid(1, 250)]


@pytest.mark.parametrize(
    ("line", "options", "warned"),
    [
        ("leave", {}, True),
        ("quit", {}, True),
        ("quit", {"on_away": "bot"}, False),
        ("leave", {"on_timeout": "bot"}, False),
        ("quit", {"on_timeout": "bot"}, False),
        ("leave", {"turn_seconds": 0}, True),
        ("quit", {"turn_seconds": 0}, False),
    ],
)
def test_plain_mode_warns_of_a_forfeit_only_where_there_may_be_one(stage, line, options, warned):
    said = in_plain_mode(stage().view_of(table_at("play", **options)), [line])[0]
    assert ("may forfeit" in said, "Go anyway?" in said) == (warned, True)


def test_replays_step_by_step_outlast_the_limit_on_requests(server, monkeypatch):
    monkeypatch.setattr(replay, "STEPS_PER_REQUEST", 1)
    game = play(server.table(), until=lambda view: view["last_hand"])["game"]

    async def replays():
        with contextlib.closing(Session(Link(Address("127.0.0.1", server.port), "Ann"))) as stay:
            await stay.link.connect()
            page = replay.Replay(Player(stay, Settings()), game)
            return [page.blocks_of(await page.fetch(page.wanted().request)) for _ in range(6)]

    first, *others = asyncio.run(replays())
    assert sum(" plays the " in line.text for line in first) == 48
    assert others == [first] * 5


@pytest.mark.parametrize(
    ("host", "addresses", "shown"),
    [
        ("127.0.0.1", ["192.0.2.1", "192.0.2.9"], "192.0.2.1"),
        ("localhost", ["192.0.2.1"], "192.0.2.1"),
        ("127.0.0.1", None, "127.0.0.1"),
        ("attic", ["192.0.2.1"], "attic"),
    ],
)
def test_the_lobby_shows_an_address_that_friends_can_use(stage, monkeypatch, host, addresses, shown):
    lobby = stage()
    lobby.wire.replies[requests.Hello] = {
        "version": 1,
        "name": "Ann",
        "token": "t",
        "addresses": addresses or [],
    }
    lobby.session.link.address = lobby.session.venue.address_for_friends = Address(host)
    monkeypatch.setattr(link, "dial", lambda *_given: asyncio.sleep(0, lobby.wire))
    assert f"Lobby · {shown}:7466" in lobby._do(lambda: lobby.player.start(lobby.session.link.connect()))
