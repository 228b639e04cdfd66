"""Play now: who is seated where, when the cards are dealt, and later arrivals."""

from collections import Counter

import trio

from pinochle_protocol.view import Options
from pinochle_server.table.alarms import SEAT_KEPT_SECONDS


async def arrive(room, *names, **fields):
    players = [await room.join(name) for name in names]
    for player in players:
        player.placed = await player.do("play_now", **fields)
    return players


async def game_with_bots(room, *names):
    players = await arrive(room, *names)
    await players[-1].do("start_with_bots", level="easy")
    return players


async def test_ten_at_once_make_two_games_and_one_table_that_is_filling(room):
    players = [await room.join(f"p{number}") for number in range(10)]
    async with trio.open_nursery() as nursery:
        for player in players:
            nursery.start_soon(player.do, "play_now")
    tables = Counter((player.view["table"], player.view["phase"]) for player in players)
    assert sorted((phase, count) for (_table, phase), count in tables.items()) == [
        ("bidding", 4),
        ("bidding", 4),
        ("waiting", 2),
    ]


async def test_asking_twice_changes_nothing(room):
    for player in await arrive(room, "Ann", "Bo", "Cy", "Di", "Ed"):
        again = await player.do("play_now")
        assert (again["table"], again["seat"]) == (player.placed["table"], player.placed["seat"])


async def test_an_ordinary_table_is_left_alone(room):
    [host, *_bots] = await room.table((0,), start=False)
    await host.do("remove_bot", seat=1)
    [ann] = await arrive(room, "Ann", offer=True)
    assert ann.view["table"] != host.view["table"]
    assert await host.refused("start_with_bots") == "not_allowed"


async def test_someone_who_sits_by_the_tables_id_counts(room):
    ann, *_others = await arrive(room, "Ann", "Bo", "Cy")
    await (await room.join("Di")).do("sit", table=ann.view["table"])
    assert ann.view["phase"] == "bidding"


async def test_a_full_table_waits_for_whoever_is_away(room):
    ann, bo, _cy = await arrive(room, "Ann", "Bo", "Cy")
    await bo.drop()
    await arrive(room, "Di")
    assert ann.view["phase"] == "waiting"
    await room.join("Bo")
    assert ann.view["phase"] == "bidding"


async def test_a_seat_given_up_is_filled_again(room):
    ann, bo, _cy = await arrive(room, "Ann", "Bo", "Cy")
    await bo.drop()
    await arrive(room, "Di")
    await room.wait(SEAT_KEPT_SECONDS)
    await arrive(room, "Ed")
    assert ann.view["phase"] == "bidding"


async def test_the_table_with_most_people_is_filled_first(room):
    ann, *_others = await arrive(room, "Ann", "Bo", "Cy")
    await ann.drop()
    di, ed = await arrive(room, "Di", "Ed")
    await di.do("leave")
    [flo] = await arrive(room, "Flo")
    assert flo.view["table"] == ann.view["table"] != ed.view["table"]


async def test_anyone_seated_starts_with_bots_and_one_stands_in_for_whoever_is_away(room):
    ann, bo, cy = await arrive(room, "Ann", "Bo", "Cy")
    await (watcher := await room.join("Wat")).do("watch", table=ann.view["table"])
    assert await watcher.refused("start_with_bots") == "not_allowed"
    await cy.drop()
    await bo.do("start_with_bots", level="easy")
    await ann.do("start_with_bots", level="expert")
    assert [seat["bot"] for seat in ann.view["seats"]] == [None, None, None, "easy"]
    assert ann.view["seats"][2]["stand_in"]
    assert ann.view["phase"] == "bidding"


async def test_a_later_arrival_is_offered_a_bots_seat_and_has_it_from_the_next_deal(room):
    [ann] = await game_with_bots(room, "Ann")
    [bo] = await arrive(room, "Bo", offer=True)
    assert (bo.view, bo.placed["offer"]["table"]) == (None, ann.view["table"])
    assert (await bo.do("play_now", table=ann.view["table"]))["seat"] is None
    assert await ann.refused("admit", seat=2) == "not_allowed"  # Bo may be Ann, in a private tab
    await room.play([ann], until=lambda view: view["hand_number"] == 2)
    assert not any(view["you"]["hand"] for view in bo.heard if view.get("hand_number") == 1)
    assert (bo.view["you"]["seat"], len(bo.view["you"]["hand"])) == (2, 12)


async def test_an_offer_that_has_lapsed_still_ends_in_a_seat(room):
    ann, *_others = await game_with_bots(room, "Ann", "Bo", "Cy")
    di, ed = await arrive(room, "Di", "Ed", offer=True, table=ann.view["table"])
    assert di.view["table"] == ann.view["table"] != ed.view["table"]
    assert ed.placed["seat"] == 0


async def test_a_game_that_nobody_is_at_is_not_offered(room):
    [ann] = await game_with_bots(room, "Ann")
    await ann.drop()
    [bo] = await arrive(room, "Bo", offer=True)
    assert bo.placed["offer"] is None


async def test_a_new_name_brings_no_second_hand(room):
    ann, bo = await game_with_bots(room, "Ann", "Bo")
    table = ann.view["table"]
    await bo.do("hand_over")
    await bo.do("leave")
    await bo.do("rename", name="Not Bo")
    await bo.do("watch", table=table)
    await bo.do("claim", seat=3)
    assert (bo.view["you"]["hand"], ann.view["to_admit"]) == ([], [])
    await room.play([ann], until=lambda view: view["hand_number"] == 2)
    assert bo.view["you"]["seat"] == 3


async def test_an_opponent_of_that_seat_can_let_a_newcomer_in_sooner(room):
    ann, _bo = await game_with_bots(room, "Ann", "Bo")
    [cy] = await arrive(room, "Cy", table=ann.view["table"])
    [claim] = ann.view["claims"]
    opponent, partner = (ann, _bo) if claim["seat"] % 2 else (_bo, ann)
    assert (opponent.view["to_admit_now"], partner.view["to_admit"]) == ([claim["seat"]], [])
    await opponent.do("admit", seat=claim["seat"])
    assert len(cy.view["you"]["hand"]) == 12


async def test_someone_who_comes_back_gets_the_seat_that_they_left(room):
    ann, bo = await game_with_bots(room, "Ann", "Bo")
    await bo.do("hand_over")
    await bo.do("leave")
    assert (await bo.do("play_now", table=ann.view["table"]))["seat"] == 1


async def test_it_goes_on_filling_after_a_restart(room):
    await arrive(room, "Ann", "Bo", "Cy")
    await room.restart()
    [di] = await arrive(room, "Di")
    for name in ("Ann", "Bo", "Cy"):
        assert di.view["phase"] == "waiting"
        await room.join(name)
    assert di.view["phase"] == "bidding"


async def test_other_settings_make_it_an_ordinary_table(room):
    [ann] = await arrive(room, "Ann")
    await ann.do("configure", turn_seconds=5)
    [bo] = await arrive(room, "Bo")
    assert (ann.view["play_now"], bo.view["options"]["turn_seconds"]) == (False, 30)


async def test_its_export_has_the_same_options_as_any_other(room):
    [ann] = await game_with_bots(room, "Ann")
    await room.play([ann])
    options = (await ann.do("export", game=ann.view["game"]))["summary"]["options"]
    assert options.keys() == {*Options.__struct_fields__}
