"""Version 2 of the protocol, and version 1 beside it."""

import pytest

from pinochle_protocol.errors import Refusal
from pinochle_protocol.house import PRESETS
from pinochle_server.storage import deals_file
from tests.support.room import Player

THREE = {"preset": "three-handed"}


async def told_to_upgrade(player, kind, **fields):
    reply = await player.ask(kind, **fields)
    return reply.get("code") == "not_allowed" and "upgrade" in reply["message"]


@pytest.mark.parametrize(("offered", "picked"), [([1], 1), ([2], 2), ([2, 1, 7], 2)])
async def test_the_highest_shared_version_is_picked(room, offered, picked):
    assert (await room.join("ann", offered)).heard[0]["version"] == picked


@pytest.mark.parametrize("rules", [THREE, {"preset": "double-deck"}, {"short_scores": True}])
async def test_version_1_is_kept_from_a_newer_table_and_its_game(room, rules):
    old = await room.join("old", [1])
    await old.do("list", follow=True)
    usual, players = await room.table(prefix="u"), await room.table(rules={**rules, "target": 100})
    table = players[0].view["table"]
    assert [each["table"] for each in (await old.do("list"))["tables"]] == [usual[0].view["table"]]
    game = (await room.play(players))["game"]
    await room.wait(1)
    assert table not in repr(old.heard)
    assert [len((await each.do("history"))["games"]) for each in (old, players[0])] == [0, 1]
    for kind in ("sit", "watch", "replay", "export", "create"):
        assert await told_to_upgrade(old, kind, table=table, game=game, rules=rules), kind


async def test_a_table_cannot_change_under_a_version_1_client(room):
    [host, *_], old = await room.table((0,), start=False), await room.join("old", [1])
    await old.do("watch", table=host.view["table"])
    assert await told_to_upgrade(host, "configure", rules=THREE)
    await host.do("remove_bot", seat=1)
    await old.do("sit", table=host.view["table"])
    await old.drop()
    assert await told_to_upgrade(host, "configure", rules=THREE)
    await host.do("configure", rules={"target": 500})


async def test_coming_back_with_version_1(room):
    players, watcher = await room.table(rules=THREE), await room.join("watcher")
    await watcher.do("watch", table=players[0].view["table"])
    again = Player(room, "p0").open()
    assert await told_to_upgrade(again, "hello", versions=[1], name="p0", token=room.tokens["p0"])
    await players[0].do("ping")
    old = await room.join("watcher", [1])
    assert (old.heard[0]["table"], old.view) == (None, None)


async def test_play_now_and_tournaments_under_newer_rules(room):
    old, new = await room.join("old", [1]), await room.join("new")
    await room.order("set_play_now", rules=THREE)
    assert await told_to_upgrade(old, "play_now", offer=True)
    with pytest.raises(Refusal, match="four players"):
        await room.order("open_tournament", rules=THREE)
    await room.order("open_tournament", rules={"preset": "double-deck"}, rounds=1, deals=1, level="easy")
    await new.do("sign_up")
    await room.order("start_tournament")
    assert await told_to_upgrade(old, "sign_up") and await told_to_upgrade(old, "standings")
    assert [len((await each.do("tournaments"))["tournaments"]) for each in (old, new)] == [0, 1]
    assert "standings" not in [message["type"] for message in old.heard]


@pytest.mark.parametrize("rules", [{"preset": "double-deck"}, {"kitty": True, "marriage_for_trump": True}])
async def test_a_tournament_takes_any_four_player_rules(room, rules):
    ann = await room.join("ann")
    await room.order("open_tournament", rules=rules, rounds=1, deals=1, level="easy")
    await ann.do("sign_up")
    await room.order("start_tournament")
    await room.play([ann])
    await room.wait(1)
    results = (await ann.do("deal_results", deal=1))["results"]
    deals = [(await ann.do("export", game=each["game"]))["hands"][0]["deal"] for each in results]
    assert len(deals) == 2 and deals[0] == deals[1] and len(deals[0][0]) in (11, 20)


async def test_seats_and_preset_deals_follow_the_form(room):
    room.presets = deals_file.load("demo") + deals_file.load("demo-three-handed")
    ann, _bot, bo, cy = await room.table((0, 2, 3), start=False)
    await ann.do("configure", rules=THREE)
    assert [seat["name"] for seat in ann.view["seats"]] == ["p0", "p2", "p3"]
    for kind in ("sit", "swap", "remove_bot", "dismiss"):
        assert await ann.refused(kind, seat=3, table=ann.view["table"]) in ("malformed", "not_allowed")
    await ann.do("start")
    assert (ann.view["sides"], tuple(ann.view["you"]["hand"])) == ([0, 1, 2], room.presets[4][0])
    await cy.do("leave")
    assert bo.view["result"] == {"winner": 0, "reason": "forfeit", "seat": 2}
    await ann.do("configure", rules={"preset": "double-deck"})
    assert (len(ann.view["seats"]), ann.view["preset"]) == (4, False)


async def test_four_people_do_not_fit_three_seats(room):
    host, *_ = await room.table(start=False)
    assert await host.refused("configure", rules=THREE) == "not_allowed"


@pytest.mark.parametrize("preset", PRESETS)
async def test_a_game_replays_to_its_score_and_counts_for_its_own_form(room, preset):
    ann, *_ = players = await room.table((0,), rules={"preset": preset, "target": 100})
    view = await room.play(players)
    last = (await ann.do("replay", game=view["game"], hand=view["hand_number"], step=1000))["position"]
    assert last["view"]["scores"] == view["scores"]
    [form] = (await ann.do("tallies"))["forms"]
    assert form == (preset if preset in ("double-deck", "three-handed") else "single-deck")
    record = await ann.do("tallies", form=form)
    assert (len(record["players"]), "triple_aces" in record["odds"]) == (
        len(players),
        preset == "double-deck",
    )
    assert (await ann.do("tallies", form="single-deck-kitty"))["players"] == []
