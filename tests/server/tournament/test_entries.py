"""Partners and their invitations, and latecomers."""

import pytest

from pinochle_protocol.errors import Refusal


def news(player, kind="partner"):
    """What they have been told since this was last asked."""
    told = [each for each in player.heard if each["type"] == kind]
    player.heard.clear()
    return [(each["name"], each["news"]) if kind == "partner" else each["when"] for each in told]


async def standings(player):
    return (await player.do("standings"))["standings"]


async def wishes(player):
    return {each["name"]: each["partner"] for each in (await standings(player))["entrants"]}


async def opened(room, *names, **options):
    players = [await room.join(name) for name in names]
    await room.order("open_tournament", level="easy", **options)
    return players


async def test_an_invitation_is_told_once_and_outlasts_a_restart(room):
    ann, bo = await opened(room, "ann", "bo")
    assert (await ann.do("who"))["names"] == ["ann", "bo"]
    for _ in range(2):
        await ann.do("sign_up", partner="BO")
    assert news(bo) == [("ann", "invites")]
    await room.restart()
    ann, bo = await room.join("ann"), await room.join("bo")
    assert await wishes(bo) == {"ann": "BO"}
    await bo.do("sign_up", partner="ann")
    assert (news(ann), news(bo)) == ([("bo", "accepts")], [])


async def test_declining_leaves_the_asker_entered_and_cannot_split_a_pair(room):
    ann, bo, cy = await opened(room, "ann", "bo", "cy")
    for asker, partner in ((ann, "bo"), (bo, "ann"), (cy, "bo")):
        await asker.do("sign_up", partner=partner)
    for name in ("cy", "ann", "nobody"):
        await bo.do("decline", name=name)
    assert news(cy) == [("bo", "declines")]
    assert await wishes(bo) == {"ann": "bo", "bo": "ann", "cy": None}


@pytest.mark.parametrize(
    "step", [{"kind": "withdraw"}, {"kind": "sign_up"}, {"kind": "sign_up", "partner": "cy"}]
)
async def test_whoever_is_left_is_told_and_stays_entered(room, step):
    ann, bo = await opened(room, "ann", "bo")
    await room.order("set_team", name="ann", partner="bo")
    assert (news(ann), news(bo)) == ([("bo", "accepts")], [("ann", "accepts")])
    await ann.do(**step)
    assert (news(bo), (await wishes(bo))["bo"]) == ([("ann", "leaves")], None)


async def test_the_organiser_regroups_two_pairs_and_turns_someone_away(room):
    ann, bo, _cy, di = await opened(room, "ann", "bo", "cy", "di")
    for name, partner in (("ann", "bo"), ("cy", "di"), ("ann", "cy")):
        await room.order("set_team", name=name, partner=partner)
    assert (news(bo)[-1], news(di)[-1]) == (("ann", "leaves"), ("cy", "leaves"))
    await room.order("turn_away", name="di")
    assert (news(di, "latecomer"), await wishes(ann)) == (["never"], {"ann": "cy", "cy": "ann", "bo": None})


async def late(room, **options):
    """Ann is at her first turn, among bots, when Lee asks for a place."""
    ann, lee = await opened(room, "ann", "lee", turn_seconds=600, **options)
    assert await lee.refused("ask_to_join") == "not_allowed"
    await ann.do("sign_up")
    await room.order("start_tournament")
    await room.wait(0)
    await lee.do("ask_to_join")
    return ann, lee


def partner_of(player):
    return player.view["seats"][(player.view["you"]["seat"] + 2) % 4]["name"]


async def test_a_latecomer_takes_a_bots_place_at_the_next_deal(room):
    ann, lee = await late(room)
    bot = partner_of(ann)
    assert (await standings(lee))["latecomers"] == ["lee"]
    assert await ann.refused("ask_to_join") == "not_allowed"
    await room.order("give_seat", name="lee", instead_of=bot)
    assert (news(lee, "latecomer"), lee.view) == (["next_deal"], None)
    assert await lee.refused("sign_up") == "not_allowed"
    await room.restart()
    ann, lee = await room.join("ann"), await room.join("lee")
    await room.play([ann], until=lambda view: view["round"]["deal"] == 2)
    first = next(each for each in lee.heard if each["type"] == "view")
    assert (first["round"]["deal"], first["bids"], partner_of(lee)) == (2, [], "ann")
    event = await standings(lee)
    assert (event["latecomers"], bot in event["bots"]) == ([], False)
    played = [
        set(team) for each in (await lee.do("deal_results", deal=1))["results"] for team in each["teams"]
    ]
    assert {"ann", bot} in played


async def test_a_place_at_a_table_that_has_finished_begins_with_the_next_round(room):
    ann, lee = await late(room, rounds=2, deals=1)
    [done] = [table for table in (await standings(lee))["tables"] if table["played"]]
    assert "ann" not in done["seats"]
    await room.order("give_seat", name="lee", instead_of=done["seats"][0])
    assert news(lee, "latecomer") == ["next_round"]
    await room.play([ann], until=lambda view: view["round"]["number"] == 2)
    first = next(each for each in lee.heard if each["type"] == "view")
    assert (first["round"]["number"], first["bids"]) == (2, [])


async def test_a_latecomer_can_take_it_back_or_be_refused(room):
    ann, lee = await late(room, rounds=1, deals=1)
    with pytest.raises(Refusal, match="No deal is left"):
        await room.order("give_seat", name="lee", instead_of=partner_of(ann))
    await lee.do("withdraw")
    assert (await standings(lee))["latecomers"] == []
    await lee.do("ask_to_join")
    await room.order("turn_away", name="lee")
    assert (news(lee, "latecomer"), (await standings(lee))["latecomers"]) == (["never"], [])
