from pinochle_server.bots import normal


async def test_only_the_host_adds_bots_and_starts_a_full_table(room):
    host, guest = await room.join("host"), await room.join("guest")
    table = (await host.do("create"))["table"]
    assert host.view["you"] == {"seat": None, "hand": [], "legal": None}
    assert (await guest.do("sit", table=table, seat=2))["seat"] == 2
    assert await host.refused("sit", table=table, seat=2) == "not_allowed"
    assert await guest.refused("add_bot") == "not_allowed"
    assert await host.refused("start") == "not_allowed"
    assert [(await host.do("add_bot", level="easy"))["seat"] for _ in range(3)] == [0, 1, 3]
    assert await host.refused("add_bot") == await guest.refused("start") == "not_allowed"
    await host.do("start")
    assert await host.refused("start") == "not_allowed"


async def test_going_elsewhere_moves_a_player_unless_it_is_refused(room):
    full = await room.table(start=False)
    ann = await room.join("ann")
    first = (await ann.do("create"))["table"]
    assert await ann.refused("sit", table=full[0].view["table"]) == "not_allowed"
    assert await ann.refused("watch", table="none") == "not_found"
    assert first in room.state.tables
    await full[3].do("sit", table=first)
    assert (full[0].view["seats"][3], ann.view["seats"][0]["name"]) == (None, "p3")


async def test_a_player_in_a_game_cannot_go_elsewhere(room):
    players = await room.table()
    other = (await (await room.join("ann")).do("create"))["table"]
    own = players[0].view["table"]
    for kind, fields in [
        ("create", {}),
        ("sit", {"table": other}),
        ("watch", {"table": other}),
        ("watch", {"table": own}),
    ]:
        assert await players[0].refused(kind, **fields) == "not_allowed"
    assert len(room.state.tables) == 2


async def test_leaving_a_game_counts_as_running_out_of_time(room):
    players = await room.table()
    await players[3].do("leave")
    assert players[0].view["result"] == {"winner": 0, "reason": "forfeit", "seat": 3}
    with_stand_in = await room.table(prefix="q", on_timeout="bot")
    await with_stand_in[3].do("leave")
    assert (with_stand_in[0].view["result"], with_stand_in[0].view["seats"][3]["bot"]) == (None, "normal")


async def test_outside_a_game_a_seat_is_kept_for_half_an_hour(room):
    players = await room.table(start=False)
    await players[0].drop()
    await room.wait(1799)
    assert players[1].view["seats"][0] == {"name": "p0", "bot": None, "connected": False}
    await room.wait(1)
    assert (players[1].view["seats"][0], players[1].view["hosting"]) == (None, True)
    await players[0].connect()
    assert players[0].pushes("closed") == [
        {"type": "closed", "table": players[1].view["table"], "reason": "away"}
    ]


async def test_a_table_closes_when_only_bots_are_left(room):
    [ann, *_] = await room.table(people=(0,), start=False)
    await ann.do("leave")
    await ann.do("create")
    await ann.drop()
    await room.wait(0)
    assert room.state.tables == room.state.table_ids == {}


async def test_preset_deals_come_in_order_and_then_shuffles(room):
    room.presets = room.presets[:1]
    players = await room.table()
    assert (players[2].view["preset"], players[2].view["dealer"]) == (True, 0)
    assert tuple(players[2].view["you"]["hand"]) == room.presets[0][2]
    view = await room.play(players, until=lambda view: view["last_hand"])
    assert (view["preset"], view["dealer"], view["phase"]) == (False, 1, "bidding")


async def test_the_first_dealer_is_drawn(room):
    room.presets = ()
    assert {(await room.table(prefix=f"t{n}-"))[0].view["dealer"] for n in range(80)} == {0, 1, 2, 3}


async def test_turns_never_repeat_from_one_game_to_the_next(room):
    players = await room.table(turn_seconds=1)
    await room.wait(1)
    ended = players[0].view["turn"]
    await players[0].do("start")
    assert players[0].view["turn"] > ended > 1


async def test_a_fault_at_one_table_touches_no_other(room, monkeypatch):
    room.faults_expected = True
    with monkeypatch.context() as patch:
        patch.setattr(normal, "choose", lambda sight: 1 / 0)
        broken = await room.table(people=(1,), prefix="b")
        assert (await room.play(await room.table()))["result"]["reason"] == "score"
        assert (broken[1].view["bids"], broken[1].view["to_act"]) == ([], None)
    await room.wait(30)
    assert broken[1].view["to_act"] == 1


async def test_a_lone_player_who_leaves_has_lost_and_the_table_closes(room):
    [ann, *_] = await room.table(people=(0,))
    await ann.do("leave")
    await room.wait(0)
    assert room.state.tables == {}
    assert (await ann.do("history"))["games"][0]["result"] == {"winner": 1, "reason": "forfeit", "seat": 0}


async def test_a_tutorial_is_private_and_closes_once_its_pupil_has_gone(room):
    [pupil, *_], other = await room.table(people=(0,), tutorial=True), await room.join("other")
    table = pupil.view["table"]
    assert (
        await other.refused("watch", table=table) == await other.refused("sit", table=table) == "not_allowed"
    )
    assert (await other.do("list"))["tables"] == []
    await pupil.drop()
    await room.wait(1800)
    assert room.state.tables == {}


async def test_each_table_has_one_number_which_any_request_takes(room):
    first, second = await room.table(start=False), await room.table(prefix="q")
    ann = await room.join("ann")
    await room.order("close_table", table="1")
    await room.restart()
    await room.order("open_tournament", level="easy")
    await room.order("set_team", name="ann")
    ann = await room.join("ann")
    await room.order("start_tournament")
    listed = (await ann.do("standings"))["standings"]["tables"]
    assert (first[0].view["number"], second[0].view["number"]) == (1, 2)
    assert [table["number"] for table in listed] == [1, 3]
    assert "ann" in next(table for table in listed if table["number"] == ann.view["number"])["seats"]


async def test_a_rematch_waits_for_nobody_who_has_left_or_is_away(room):
    ann, bo, *_ = await room.table(people=(0, 1), turn_seconds=1)
    await room.wait(1)
    await ann.do("rematch")
    await bo.drop()
    assert (ann.view["result"], ann.view["seats"][1]["stand_in"]) == (None, True)
    cy, di, *_ = await room.table(people=(0, 1), prefix="q", turn_seconds=1)
    await room.wait(1)
    await cy.do("rematch")
    await di.do("leave")
    assert cy.view["phase"] == "waiting"
