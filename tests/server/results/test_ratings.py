"""Ratings, the tournament record and the night's summary, all from the stored history."""

import shutil
import subprocess
import sys
import time
from itertools import count
from pathlib import Path

import pytest
from msgspec.structs import replace

from pinochle_protocol.record import Name, Summary
from pinochle_protocol.view import Options, Result
from pinochle_server.requests import results
from pinochle_server.results.feed import Contest
from pinochle_server.results.ratings import Ratings
from pinochle_server.storage import history
from pinochle_server.storage.store import FILE_NAME
from tests.benchmarks.ratings import simulate

FIXTURES = Path(__file__).parents[1] / "storage" / "fixtures"
HOUR = 3600
_IDS = count()


def won(*seats, ended=0, **fields):
    """By the first and the third."""
    names = tuple(Name(each, each if each in ("easy", "normal", "expert") else None) for each in seats)
    game = Summary(f"g{next(_IDS)}", ended, "", Options(), names, (1000, 0), 3, Result(0, "score"))
    return replace(game, **fields)


def store(room, *games):
    room.store.commit([write for game in games for write in history.save_game(game)])


async def ask(player, kind):
    while (reply := await player.do(kind))["catching_up"]:
        pass
    return reply


async def ratings(player):
    return {each["name"]: each["rating"] for each in (await ask(player, "ratings"))["players"]}


def test_bots_that_play_as_people_are_put_in_order(tmp_path):
    """The expert takes minutes for so many games, so it plays in the benchmark."""
    careless, easy, normal = simulate(tmp_path, ["random", "easy", "normal"], 60).values()
    assert careless < easy < normal


def test_a_server_that_is_not_asked_does_not_import_the_library():
    check = "import sys, pinochle_server.cli, pinochle_server.requests; sys.exit('openskill' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


async def test_a_win_is_worth_more_against_better_bots_which_never_move(room):
    store(room, *(won(name, level, "normal", level) for name, level in [("a", "expert"), ("b", "easy")]))
    store(room, won("c", "expert", "normal", "expert"))
    rated = await ratings(await room.join("ann"))
    assert rated.keys() == {"a", "b", "c"} and rated["a"] == rated["c"] > rated["b"] > 1000


async def test_what_does_not_count(room):
    others = [{"practice": True}, {"options": Options(tutorial=True)}, {"result": None}, {"tournament": True}]
    store(room, *(won(*"abcd", **fields) for fields in others))
    room.store.commit([("INSERT INTO games (id, summary) VALUES ('x', 'spoilt')", ())])
    store(room, won(*"efgh", result=Result(0, "forfeit", 1)))
    rated = await ratings(await room.join("ann"))
    assert rated.keys() == {*"efg"} and rated["f"] < 1000  # and not the partner whom f let down


async def test_catching_up_in_parts_comes_to_the_same_as_a_fresh_start(room, monkeypatch):
    ann = await room.join("ann")
    for number in range(5):
        assert all(each["provisional"] for each in (await ann.do("ratings"))["players"])
        store(room, won(*"abcd"[number % 2 :], *"a"[: number % 2]))
    assert not any(each["provisional"] for each in (await ann.do("ratings"))["players"])
    store(room, *(won(*"abce") for _ in range(30)))
    before = await ratings(ann)
    await room.restart()
    monkeypatch.setattr(results, "ANSWER_SECONDS", -1)
    ann = await room.join("ann")
    assert (await ann.do("ratings"))["catching_up"]
    assert await ratings(ann) == before


def test_a_deal_is_judged_by_its_percentage_against_those_who_held_the_same_cards():
    def after(share, *other_table):
        game, rated = won(*"abcd", tournament=True), Ratings()
        rated.add(Contest(game, game.seats, (share, 1 - share), "t", (won(*other_table).seats,)))
        return next(each.rating for each in rated.best(0, 4) if each.name == "a")

    level = ["expert"] * 4
    assert after(0, *level) < after(0.5, *level) == 1000 < after(0.7, *level) < after(1, *level)
    assert after(0.5, "expert", "easy", "expert", "easy") > 1000


async def test_a_tournaments_deal_counts_only_when_every_table_has_played_it(room):
    people = [await room.join(f"p{number}") for number in range(8)]
    await room.order("open_tournament", rounds=1, deals=1)
    for at in range(0, 8, 2):
        await room.order("set_team", name=f"p{at}", partner=f"p{at + 1}")
    await room.order("start_tournament")
    await room.wait(0)
    first = [each for each in people if each.view["table"] == people[0].view["table"]]
    await room.play(first)
    night = await ask(people[0], "tonight")
    assert (await ratings(people[0]), night["honours"], night["began"]) == ({}, [], None)
    second = [each for each in people if each not in first]
    while room.state.tournament.stage != "finished":
        actor = next((each for each in second if each.view["you"]["legal"]), None)
        if actor and not actor.view["bids"]:  # so that the tables differ
            await actor.do("bid", amount=500, turn=actor.view["turn"])
        await room.play(second, until=lambda view: room.state.tournament.stage == "finished")
        await room.wait(1)
    await room.restart()
    ann = await room.join("ann")
    teams = (await ann.do("standings"))["standings"]["teams"]
    winners = {name for each in teams if each["place"] == 1 for name in each["team"]}
    assert len(winners) == 4
    assert {name for name, rating in (await ratings(ann)).items() if rating > 1000} == winners
    record = {each["name"]: each for each in (await ann.do("tallies"))["players"]}
    assert {name: (each["tournaments"], each["tournament_wins"]) for name, each in record.items()} == {
        each.name: (1, each.name in winners) for each in people
    }
    honour = (await ask(ann, "tonight"))["honours"][0]
    assert (honour["kind"], {*honour["names"]}) == ("tournament", winners)


async def test_the_honours_are_those_of_the_games_hands_and_wait_for_its_end(room):
    players = await room.table()
    await room.play(players, until=lambda view: view["last_hand"])
    assert (await ask(players[0], "tonight"))["honours"] == []
    view = await room.play(players)
    honours = (await ask(players[0], "tonight"))["honours"]
    by_kind = {each["kind"]: each for each in honours}
    winners = [f"p{view['result']['winner'] + across}" for across in (0, 2)]
    assert [each["names"][0] for each in honours if each["kind"] == "wins"] == winners
    assert (by_kind["partnership"]["names"], by_kind["partnership"]["value"]) == (winners, 100)
    hands = (await players[0].do("export", game=view["game"]))["hands"]
    scores = [hand["score"] for hand in hands]
    made = [each["contract"] for each in scores if each["change"][each["declarer"] % 2] > 0]
    assert by_kind["bid"]["value"] == max(made) == scores[by_kind["bid"]["hand"] - 1]["contract"]
    melds = []
    for hand in hands:
        step = (await players[0].do("replay", game=view["game"], hand=hand["number"], step=20))["position"]
        for seat, shown in enumerate(step["view"]["melds"]):
            melds.append((sum(meld["points"] for meld in shown), [f"p{seat}"], hand["number"]))
    meld = by_kind["meld"]
    assert (meld["value"], meld["names"], meld["hand"]) == max(melds, key=lambda each: each[0])


@pytest.mark.parametrize(
    ("hours_ago", "games", "over"),
    [([20, 9, 5, 1], 3, False), ([30, 12, 10], 2, True), ([27, 22, 17, 12, 7, 2], 1, False)],
)
async def test_a_night_ends_with_six_quiet_hours_or_a_whole_day(room, hours_ago, games, over):
    store(room, *(won(*"abcd", ended=time.time() - HOUR * hours) for hours in hours_ago))
    night = await ask(await room.join("ann"), "tonight")
    assert (night["games"], night["over"]) == (games, over)
    assert 0 < night["movers"][0]["change"] < night["movers"][0]["rating"] - 1000


@pytest.mark.parametrize("name", ["format-1", "format-2"])
def test_games_of_old_formats_count(tmp_path, start_server, name):
    (tmp_path / "data0").mkdir()
    shutil.copy(FIXTURES / f"{name}.sqlite3", tmp_path / "data0" / FILE_NAME)
    ann = start_server().join("ann")
    games = [game for game in ann.do("history")["games"] if game["result"]]
    assert games
    while (reply := ann.do("tonight"))["catching_up"]:
        pass
    assert reply["honours"]
    rated = {each["name"] for each in ann.do("ratings")["players"]}
    assert rated >= {seat["name"] for game in games for seat in game["seats"] if not seat["bot"]}


def test_a_tournament_of_the_first_format_is_rated_and_counted(tmp_path, start_server):
    (tmp_path / "data0").mkdir()
    shutil.copy(FIXTURES / "format-1-left.sqlite3", tmp_path / "data0" / FILE_NAME)
    server = start_server()
    server.organiser().do("end_tournament")
    reader = server.join("reader")
    counted = {each["name"]: each["tournaments"] for each in reader.do("tallies")["players"]}
    while (reply := reader.do("ratings"))["catching_up"]:
        pass
    assert (counted["bo"], {each["name"]: each["deals"] for each in reply["players"]}["bo"]) == (1, 1)
