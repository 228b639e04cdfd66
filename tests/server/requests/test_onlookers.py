"""What a projector's board sees of a server, without being a player."""

import json

from pinochle_server.engine.table_list import PUSH_SECONDS
from tests.support.room import Player


async def onlooker(room, name="board"):
    link = Player(room, name).open()
    await link.do("hello", versions=[1], name=name, onlooker=True)
    return link


def heard(link, kind):
    return [message for message in link.heard if message["type"] == kind]


async def test_an_onlooker_is_not_counted_or_stored_and_takes_no_part(room):
    await room.join("Ann")
    board = await onlooker(room, "Ann")
    assert (await board.do("list"))["players"] == 1
    await board.do("organise", secret=room.login.organiser_secret)
    assert len((await board.do("players"))["players"]) == 1
    assert room.store.reader.execute("SELECT count(*) FROM players").fetchone() == (1,)
    for kind in ("create", "play_now", "sign_up"):
        assert await board.refused(kind) == "not_allowed"
    assert (await board.do("history"))["games"] == []
    await board.drop()
    assert not room.state.people.onlookers


def test_an_onlooker_needs_the_password(start_server):
    server = start_server("--password", "sesame")
    assert server.connect().refused("hello", versions=[1], name="board", onlooker=True) == "password"
    assert server.join("board", onlooker=True, password="sesame").token == ""


async def test_scores_are_pushed_as_hands_are_scored(room):
    players = await room.table()
    board = await onlooker(room)
    await board.do("list", follow=True)
    await room.wait(PUSH_SECONDS)
    view = await room.play(players, until=lambda view: view["last_hand"])
    await room.wait(PUSH_SECONDS)
    assert heard(board, "lobby")[-1]["tables"][0]["scores"] == view["scores"] != [0, 0]


async def test_a_tournament_is_followed_but_its_tables_list_no_scores(room):
    room.pace = 1
    ann = await room.join("Ann")
    board = await onlooker(room)
    await room.order("open_tournament", level="easy", rounds=1, deals=2)
    await ann.do("sign_up")
    await room.order("start_tournament")
    assert any((await room.play([ann]))["scores"])
    assert {table["scores"] for table in (await board.do("list"))["tables"]} == {None}
    assert heard(board, "standings")[-1]["stage"] == "playing"


def test_the_organisers_secret_lets_in_an_onlooker_but_no_player(start_server):
    server = start_server("--password", "sesame")
    secret = json.loads((server.data / "organiser.json").read_text())["secret"]
    assert server.join("board", onlooker=True, password=secret).token == ""
    assert server.connect().refused("hello", versions=[1], name="Ann", password=secret) == "password"
