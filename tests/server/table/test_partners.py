"""Changing seats and settings between games, and learning tables."""

import pytest

from pinochle_server.table.play_now import READING_SECONDS


def names(player):
    return [seat and seat["name"] for seat in player.view["seats"]]


@pytest.fixture
async def four(room):
    return await room.table((0, 1, 2, 3), start=False)


async def test_two_people_swap_only_when_both_agree(four):
    host, one, two, _three = four
    before = names(host)
    await one.do("swap", seat=2)
    assert (names(host), host.view["swaps"]) == (before, [[1, 2]])
    await two.do("swap", seat=1, agree=False)
    assert (names(host), host.view["swaps"]) == (before, [])
    await one.do("swap", seat=2)
    await two.do("swap", seat=1)
    assert (names(host), host.view["swaps"]) == ([before[each] for each in (0, 2, 1, 3)], [])


async def test_a_deal_voids_a_swap_and_forbids_another(four):
    host, one, two, _three = four
    await one.do("swap", seat=2)
    await host.do("start")
    assert host.view["swaps"] == []
    for kind, fields in [("swap", {"seat": 1}), ("reseat", {})]:
        assert await two.refused(kind, **fields) == "not_allowed"
    for kind, fields in [("dismiss", {"seat": 1}), ("draw_partners", {})]:
        assert await host.refused(kind, **fields) == "not_allowed"


async def test_a_bot_swaps_at_once(room):
    [host, *_bots] = await room.table((0,), start=False)
    await host.do("swap", seat=3)
    assert host.view["you"]["seat"] == 3
    assert host.view["seats"][0]["bot"]


async def test_the_host_draws_every_pairing_in_time(room, four):
    host, one, *_others = four
    assert await one.refused("draw_partners") == "not_allowed"
    partners = set()
    for _draw in range(80):  # one is missed once in 10**13 runs
        await host.do("draw_partners")
        await room.wait(1)
        partners.add(names(host)[(host.view["you"]["seat"] + 2) % 4])
    assert partners == {each.name for each in four[1:]}


async def test_the_host_asks_someone_to_leave(four):
    host, one, two, _three = four
    assert await one.refused("dismiss", seat=2) == "not_allowed"
    assert await host.refused("dismiss", seat=0) == "not_allowed"
    await host.do("dismiss", seat=2)
    assert names(host)[2] is None
    assert two.heard[-1] == {"type": "closed", "table": host.view["table"], "reason": "dismissed"}


async def test_after_a_game_the_same_table_takes_a_new_clock_and_new_partners(room, four):
    host, one, two, _three = four
    await host.do("start")
    await room.wait(40)
    assert host.view["phase"] == "over"
    await one.do("reseat")
    await host.do("configure", turn_seconds=0, rules={"target": 500})
    await one.do("swap", seat=2)
    await two.do("swap", seat=1)
    await host.do("start")
    options = one.view["options"]
    assert (one.view["you"]["seat"], options["turn_seconds"], options["rules"]["target"]) == (2, 0, 500)
    assert len((await host.do("history"))["games"]) == 1


async def test_new_players_get_a_learning_table_of_their_own(room):
    ann, bo, cy = [await room.join(name) for name in ("Ann", "Bo", "Cy")]
    await ann.do("play_now", learning=True)
    await bo.do("play_now")
    await cy.do("play_now", learning=True)
    assert ann.view["table"] == cy.view["table"] != bo.view["table"]
    terms = [
        [each.view["options"][key] for key in ("turn_seconds", "on_timeout", "hints")] for each in (ann, bo)
    ]
    assert terms == [[60, "bot", True], [30, "forfeit", False]]


async def test_the_last_to_sit_has_a_moment_to_read_before_the_deal(room):
    room.pace = 1
    for name in ("Ann", "Bo", "Cy", "Di"):
        await (last := await room.join(name)).do("play_now")
    await room.wait(READING_SECONDS - 0.1)
    assert last.view["phase"] == "waiting"
    await room.wait(0.2)
    assert last.view["phase"] == "bidding"
