import pytest


async def test_at_expiry_the_team_forfeits_and_all_see_why(room):
    players = await room.table(turn_seconds=30)
    await room.wait(29.9)
    assert players[1].view["result"] is None
    await room.wait(0.1)
    for player in players:
        assert player.view["result"] == {"winner": 1, "reason": "forfeit", "seat": 0}
        assert player.view["forfeit"] == {"name": "p0", "cause": "clock"}
        assert (player.view["phase"], player.view["to_act"], player.view["clock_ms"]) == ("over", None, None)


@pytest.mark.parametrize(("elapsed", "in_time"), [(29.999, True), (30, False)])
async def test_a_move_at_the_very_deadline_has_one_outcome(room, elapsed, in_time):
    players = await room.table(turn_seconds=30)
    room.clock.jump(elapsed)  # the move and the alarm now race
    reply = await players[0].ask("bid", turn=1, amount=100)
    await room.wait(1)
    view = players[1].view
    assert (reply["type"] == "ok", view["bids"] == [[0, 100]], view["result"] is None) == (in_time,) * 3


async def test_neither_a_refusal_nor_reconnecting_restarts_it(room):
    players = await room.table(turn_seconds=30)
    await room.wait(20)
    assert await players[0].refused("bid", turn=1, amount=15) == "illegal"
    await players[0].drop()
    await players[0].connect()
    assert players[0].view["clock_ms"] == 10_000
    await room.wait(10)
    assert players[0].view["phase"] == "over"


async def test_grace_is_drawn_first_and_is_one_allowance_for_the_game(room):
    players = await room.table(turn_seconds=30, grace_seconds=60)
    await players[0].drop()
    await room.wait(45)
    await players[0].connect()
    assert players[0].view["clock_ms"] == 30_000
    await room.play(players, until=lambda view: view["phase"] == "trump")
    await players[0].drop()
    assert (players[1].view["grace_ms"], players[1].view["seats"][0]["connected"]) == (15_000, False)
    await room.wait(44.9)
    assert players[1].view["result"] is None
    await room.wait(0.1)
    assert players[1].view["result"]["seat"] == 0


async def test_with_no_clock_nobody_forfeits(room):
    players = await room.table(turn_seconds=0)
    await room.wait(100_000)
    assert (players[0].view["to_act"], players[0].view["clock_ms"]) == (0, None)


async def test_no_clock_runs_during_a_rest(room):
    room.pace = 2
    players = await room.table(turn_seconds=1, speed="relaxed")
    view = await room.play(players, until=lambda view: view["phase"] == "meld")
    assert (view["to_act"], view["clock_ms"]) == (None, None)
    assert await players[0].refused("play", turn=view["turn"], card="AH") == "not_allowed"
    await room.wait(14)
    assert [players[0].view[field] for field in ("phase", "turn", "clock_ms")] == ["play", view["turn"], 1000]


async def test_a_rest_ends_early_when_all_have_read_it(room):
    room.pace = 1
    players = await room.table()
    await room.play(players, until=lambda view: view["rest"] == "scored")
    for player in players:
        assert player.view["phase"] == "scored"
        await player.do("ready")
    assert (players[0].view["phase"], players[0].view["dealer"]) == ("bidding", 1)


@pytest.mark.parametrize("way_back", ["move", "back", "reconnect"])
async def test_a_bot_stands_in_until_its_person_acts_or_returns(room, way_back):
    players = await room.table(turn_seconds=30, on_timeout="bot")
    await room.wait(30)
    assert players[1].view["bids"][0][0] == 0
    await room.play([None, *players[1:]], until=lambda view: view["phase"] == "trump")
    await room.wait(0.25)
    view = players[0].view
    assert (view["phase"], view["to_act"], view["seats"][0]["stand_in"]) == ("play", 0, True)
    if way_back == "reconnect":
        await players[0].drop()
        await players[0].connect()
    else:
        await (
            players[0].do("back")
            if way_back == "back"
            else players[0].do("play", turn=view["turn"], card="AH")
        )
    turn = players[0].view["turn"]
    await room.wait(29)
    assert players[0].view["turn"] == turn
    assert "stand_in" not in players[0].view["seats"][0]


async def test_a_slow_disk_costs_nobody_their_time(room, nursery):
    players = await room.table(turn_seconds=5)
    room.store.slow_seconds = 20
    nursery.start_soon(lambda: players[0].do("bid", turn=1, amount=100))
    await room.wait(24.9)
    assert (players[1].view["to_act"], players[1].view["result"]) == (1, None)


async def test_slow_saves_of_other_things_do_not_stop_the_clock(room, nursery):
    players, watcher = await room.table(turn_seconds=5), await room.join("watcher")
    room.store.slow_seconds = 0.3

    async def fidget():
        while True:
            await watcher.do("watch", table=players[0].view["table"])
            await watcher.do("leave")

    nursery.start_soon(fidget)
    await room.wait(7)
    assert players[1].view["result"]["seat"] == 0
