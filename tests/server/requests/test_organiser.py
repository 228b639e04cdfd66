"""Bans, giving seats, the password and the settings of Play now, on the mock clock."""

import pytest

from pinochle_protocol.errors import Refusal
from tests.support.remote import simple_move
from tests.support.room import Player

BANNED = "The organiser has banned you from this server."


async def hello(room, name, origin="127.0.0.1", **fields):
    """The reply, from a connection that claims to be from there."""
    player = Player(room, name)
    player.origin = origin
    return await player.open().ask("hello", versions=[1], name=name, **fields)


async def outcome(room, name, origin="127.0.0.1", **fields):
    reply = await hello(room, name, origin, **fields)
    return reply.get("message", "in")


def hands_seen(player):
    return {tuple(each["you"]["hand"]) for each in player.heard if each["type"] == "view"} - {()}


@pytest.fixture
async def host(room):
    return await room.join("host")


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("by_gateway", [False, True])
async def test_a_ban_holds_for_the_name_the_token_and_the_address(room, host, restart, by_gateway):
    def at(address):
        return (
            {"gateway": room.login.gateway_secret, "address": address} if by_gateway else {"origin": address}
        )

    token = (await hello(room, "Eve", **at("192.0.2.7")))["token"]
    await room.order("ban", name="eve", by_address=True)
    if restart:
        await room.restart()
    assert await outcome(room, "ＥＶＥ ", **at("192.0.2.8")) == BANNED
    assert await outcome(room, "Other", token=token, **at("192.0.2.8")) == BANNED
    assert await outcome(room, "Other", **at("192.0.2.7")) == BANNED
    assert await outcome(room, "Other", onlooker=True, **at("192.0.2.7")) == BANNED
    assert await outcome(room, "Bo", **at("192.0.2.8")) == "in"
    assert (await room.order("overview"))["bans"] == [{"name": "Eve", "address": "192.0.2.7"}]
    await room.order("unban", name="EVE")
    await room.restart()
    assert await outcome(room, "Eve", **at("192.0.2.7")) == "in"


@pytest.mark.parametrize("origin", ["127.0.0.1", "127.0.0.9", "::1", "192.0.2.1"])
async def test_a_ban_never_shuts_out_this_machine(room, host, origin):
    room.login.addresses = ["192.0.2.1"]
    await hello(room, "Eve", origin)
    await room.order("ban", name="Eve")
    assert [await outcome(room, name, origin) for name in ("Eve", "Bo")] == [BANNED, "in"]


async def test_a_ban_can_follow_a_removal_and_a_removal_alone_keeps_nobody_out(room, host):
    for _time in range(2):
        assert await outcome(room, "Eve", "192.0.2.7") == "in"
        await room.order("remove_player", name="Eve")
    await room.order("ban", name="Eve", by_address=True)
    assert await outcome(room, "Other", "192.0.2.7") == BANNED


async def test_a_ban_spares_the_neighbours_at_that_address(room, host):
    await hello(room, "Eve", "192.0.2.7")
    await room.order("ban", name="Eve")
    assert [await outcome(room, name, "192.0.2.7") for name in ("Eve", "Bo")] == [BANNED, "in"]


async def test_a_token_does_not_bring_back_a_name_banned_in_its_absence(room, host):
    token = (await hello(room, "Eve"))["token"]
    await room.restart()
    await room.order("ban", name="Eve")
    assert await outcome(room, "Other", token=token) == BANNED


async def test_a_banned_players_partner_does_not_forfeit(room):
    players = await room.table()
    await room.order("ban", name="p1")
    assert (players[3].view["result"], players[3].view["seats"][1]["bot"]) == (None, "normal")


@pytest.mark.parametrize("start", [True, False])
async def test_someone_who_lost_their_token_is_given_their_seat(room, start):
    players = await room.table(start=start)
    hand = players[1].view["you"]["hand"]
    if start:
        await players[1].drop()
    again = await room.join("p1 again")
    assert (await room.order("give_seat", name="p1 again", instead_of="P1"))["when"] == "now"
    assert (again.view["you"]["seat"], again.view["you"]["hand"], again.view["result"]) == (1, hand, None)
    await room.restart()
    assert (await room.join("p1 again")).view["you"]["seat"] == 1
    assert (await room.join("p1")).view is None


@pytest.mark.parametrize("how", ["replaced", "removed", "removed, and a restart"])
async def test_another_seat_at_the_same_table_waits_for_the_next_deal(room, how):
    players = await room.table(turn_seconds=0)
    seen, spare = tuple(players[1].view["you"]["hand"]), await room.join("spare")
    if how == "replaced":
        await room.order("give_seat", name="spare", instead_of="p1")
        mover, players[1] = players[1], spare
    else:
        await room.order("remove_player", name="p1")
        if "restart" in how:
            await room.restart()
            players = [None if seat == 1 else await room.join(f"p{seat}") for seat in range(4)]
        mover, players[1] = await room.join("p1"), None
    assert (await room.order("give_seat", name="p1", instead_of="p2"))["when"] == "next_deal"
    assert players[2].heard[-1] == {"type": "closed", "table": mover.view["table"], "reason": "replaced"}
    players[2] = None
    await room.play(players, until=lambda view: view["hand_number"] == 2)
    first = [each for each in mover.heard if each["type"] == "view" and each["hand_number"] == 1]
    assert {tuple(each["you"]["hand"]) for each in first} <= {seen, ()}
    assert (mover.view["you"]["seat"], len(mover.view["you"]["hand"])) == (2, 12)


async def test_a_seat_is_not_given_to_someone_in_a_game_or_to_nobody(room):
    players = await room.table()
    for name, other in (("p0", "p1"), ("p0", "p0"), ("nobody", "p1"), ("p0", "nobody")):
        with pytest.raises(Refusal):
            await room.order("give_seat", name=name, instead_of=other)
    assert [each["name"] for each in players[0].view["seats"]] == ["p0", "p1", "p2", "p3"]


async def tournament(room, *names):
    players = [await room.join(name) for name in names]
    await room.order("open_tournament", level="easy", rounds=2, deals=2, turn_seconds=600)
    for player in players:
        await room.order("set_team", name=player.name)
    await room.order("start_tournament")
    await room.wait(0)
    return players


async def play_until(room, players, wanted):
    while not wanted():
        actor = next((each for each in players if each.view and each.view["you"]["legal"]), None)
        await (actor.do(**simple_move(actor.view)) if actor else room.wait(0.1))


async def test_a_place_in_the_tournament_passes_with_its_own_cards(room):
    [ann] = await tournament(room, "ann")
    await ann.drop()
    again = await room.join("ann again")
    assert (await room.order("give_seat", name="ann again", instead_of="ann"))["when"] == "now"
    assert hands_seen(again) == hands_seen(ann)
    assert await (await room.join("ann")).refused("sign_up") == "not_allowed"


@pytest.mark.parametrize("how", ["moved", "banned and let back", "moved, and a restart"])
async def test_another_place_in_the_tournament_waits_for_the_next_round(room, how):
    ann, _bo, cy = await tournament(room, "ann", "bo", "cy")
    if how == "banned and let back":
        await room.order("ban", name="ann")
        await room.order("unban", name="ann")
        ann = await room.join("ann")
    assert (await room.order("give_seat", name="ann", instead_of="bo"))["when"] == "next_round"
    if "restart" in how:
        await room.restart()
        ann, cy = await room.join("ann"), await room.join("cy")
    ann.view, ann.heard = None, []
    assert await ann.refused("sign_up") == "not_allowed"
    await play_until(room, [cy], lambda: ann.view)
    assert (room.state.tournament.round, len(ann.view["you"]["hand"])) == (1, 12)


async def test_a_banned_players_place_is_open_to_a_latecomer(room):
    ann, _bo = await tournament(room, "ann", "bo")
    await room.order("ban", name="bo")
    event = (await ann.do("standings"))["standings"]
    assert (len(event["bots"]), any("bo" in each["team"] for each in event["teams"])) == (7, False)
    assert "bo" not in [seat["name"] for table in (await ann.do("list"))["tables"] for seat in table["seats"]]


async def test_those_already_in_stay_in_when_the_password_changes(room, host):
    wrong = "The password is wrong."
    await room.order("set_password", password="one")
    token = (await hello(room, "Bo", password="one"))["token"]
    await room.order("set_password", password="two")
    await host.do("ping")
    await room.restart()
    assert await outcome(room, "host", token=room.tokens["host"]) == "in"
    assert await outcome(room, "Bo", token=token, password="one") == "in"
    assert await outcome(room, "Cy") == await outcome(room, "Cy", password="one") == wrong
    assert await outcome(room, "Cy", token="made.up", password="one") == wrong
    assert await outcome(room, "Cy", password="two") == "in"
    await room.order("set_password", password="")
    assert await outcome(room, "Di") == "in"


async def test_play_now_takes_the_organisers_settings(room, host):
    await room.order("set_play_now", turn_seconds=45, rules={"target": 500})
    await room.order("set_play_now", on_timeout="bot")
    with pytest.raises(Refusal):
        await room.order("set_play_now", hints=True, rules={"no such": 1})
    await room.restart()
    await (ann := await room.join("ann")).do("play_now")
    await room.wait(0)
    options = ann.view["options"]
    assert [options[each] for each in ("turn_seconds", "on_timeout", "hints")] == [45, "bot", False]
    assert options["rules"]["target"] == 500


async def test_the_overview_says_who_is_waited_for(room):
    players = await room.table(turn_seconds=30)
    await room.wait(10)
    view = players[0].view
    awaited = {"table": view["table"], "name": f"p{view['to_act']}", "away": False, "seconds": 20}
    assert (await room.order("overview"))["awaited"] == [awaited]
