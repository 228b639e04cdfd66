"""Speeds, laying down, more time, the last hand, and practice, on the mock clock."""

import pytest

from pinochle_server.rules import deal
from tests.support.remote import simple_move

ALL_TRUMPS = deal.read(
    "AH AH TH TH KH KH QH QH JH JH 9H 9H / AS AS TS TS KS KS QS QS JS JS 9S 9S / "
    "AC AC TC TC KC KC QC QC JC JC 9C 9C / AD AD TD TD KD KD QD QD JD JD 9D 9D"
)
LONG = {"target": 10_000}


async def play_at_once(room, ann, until):
    """She moves at once, and skips the melds and the score."""
    while not until(ann.view):
        if ann.view["you"]["legal"]:
            await ann.do(**simple_move(ann.view))
        elif ann.view["rest"] in ("meld", "scored"):
            await ann.do("ready")
        else:
            await room.wait(0.05)


@pytest.mark.parametrize(("speed", "most"), [("normal", 35), ("fast", 15)])
async def test_the_waits_of_a_hand_add_up_to_no_more_than_promised(room, speed, most):
    room.pace = 1
    [ann, *_] = await room.table(people=(0,), speed=speed, rules=LONG)
    for number in (1, 2, 3):
        began = room.current_time()
        await play_at_once(room, ann, lambda view, number=number: view["hand_number"] > number)
        assert most / 3 < room.current_time() - began <= most


async def test_a_person_who_wins_a_trick_leads_at_once_while_it_can_still_be_read(room):
    room.pace = 1
    players = await room.table()
    view = await room.play(players, until=lambda view: view["last_trick"])
    assert (view["rest"], view["to_act"], len(view["last_trick"]["cards"])) == (
        None,
        view["last_trick"]["winner"],
        4,
    )


async def test_only_someone_alone_with_bots_changes_the_speed_in_a_game(room):
    [ann, *_], [bo, *_] = await room.table(people=(0,)), await room.table(people=(0, 1), prefix="q")
    await ann.do("configure", speed="fast")
    assert ann.view["options"]["speed"] == "fast"
    assert await ann.refused("configure", speed="fast", hints=True) == "not_allowed"
    assert await bo.refused("configure", speed="fast") == "not_allowed"


async def test_laying_down_shows_the_cards_and_stores_them_as_played(room):
    room.presets = (ALL_TRUMPS,)
    players = await room.table()
    ann = players[0]
    assert await ann.refused("lay_down", turn=1) == "illegal"
    await room.play(players, until=lambda view: view["phase"] == "play")
    assert ann.view["you"]["legal"]["can_lay_down"]
    await ann.do("lay_down", turn=ann.view["turn"])
    assert players[1].view["laid_down"] == {"seat": 0, "cards": [*ALL_TRUMPS[0]]}
    [hand] = (await ann.do("export", game=ann.view["game"]))["hands"]
    assert (hand["score"]["tricks"], sum(len(word) == 2 for word in hand["moves"][5:])) == ([250, 0], 48)


async def test_a_bot_lays_down_too(room):
    room.presets = (ALL_TRUMPS,)
    [_, bo, *_] = players = await room.table(people=(1,), rules={"hands": 1})
    await room.play(players)
    assert len(bo.view["laid_down"]["cards"]) == 12


async def test_only_an_opponent_gives_more_time(room):
    players = await room.table()
    await room.wait(25)
    assert await players[0].refused("more_time") == await players[2].refused("more_time") == "not_allowed"
    await players[1].do("more_time")
    await room.wait(34)
    assert players[0].view["result"] is None
    await room.wait(1)
    assert players[0].view["result"]["seat"] == 0


async def test_a_game_of_so_many_hands(room):
    view = await room.play(await room.table(rules={**LONG, "hands": 2}))
    # The demo's deals leave the sides level after two hands, so a third breaks the tie.
    assert (view["hands_scored"], view["hands"], view["result"]["reason"]) == (3, 2, "score")
    assert view["scores"][view["result"]["winner"]] == max(view["scores"])


async def test_a_last_hand_needs_everyone_and_outlasts_a_restart(room):
    ann, bo, *_ = await room.table(people=(0, 1), rules=LONG)
    await ann.do("last_hand")
    await bo.do("last_hand", agree=False)
    assert (ann.view["hands"], ann.view["last_hand_asked"]) == (0, [])
    for player in (ann, bo):
        await player.do("last_hand")
    await room.restart()
    view = await room.play([await room.join("p0"), await room.join("p1")])
    assert view["hands_scored"] == 1
    await room.restart()
    assert (await room.join("p0")).view["result"] == view["result"]


async def test_the_organiser_calls_the_last_hand_for_the_room(room):
    tables = [await room.table(people=(0,), prefix=prefix, rules=LONG) for prefix in "pq"]
    await room.order("call_last_hand")
    assert [(await room.play(players))["hands_scored"] for players in tables] == [1, 1]


async def test_a_move_taken_back_takes_the_whole_game_out_of_the_record(room):
    [ann, *_] = players = await room.table(people=(0,), rules={**LONG, "hands": 3})
    assert await ann.refused("take_back") == "not_allowed"
    before = await room.play(
        players, until=lambda view: view["last_hand"] and view["trick"] and view["you"]["legal"]
    )
    assert (await ann.do("tallies"))["players"]
    await ann.do(**simple_move(before))
    await room.wait(0)
    await ann.do("take_back")
    await room.restart()
    ann = await room.join("p0")
    assert [ann.view[key] for key in ("you", "trick", "taken")] == [
        before[key] for key in ("you", "trick", "taken")
    ]
    assert ann.view["turn"] > before["turn"] and ann.view["practice"]
    await room.play([ann])
    assert (await ann.do("tallies"))["players"] == []
    assert (await ann.do("history"))["games"][0]["practice"]


async def test_the_same_deal_again_during_a_game_and_after_it(room):
    [ann, *_] = players = await room.table(people=(0,), rules={**LONG, "hands": 2})
    dealt = ann.view["you"]["hand"]
    await room.play(players, until=lambda view: view["last_hand"])
    await ann.do("deal_again", last_scored=True)
    await room.restart()
    ann = await room.join("p0")
    assert (ann.view["you"]["hand"], ann.view["dealer"], ann.view["hand_number"]) == (dealt, 0, 2)
    await ann.do("bid", turn=ann.view["turn"], amount=900)
    await room.play([ann])
    await ann.do("deal_again")
    assert (ann.view["you"]["hand"], ann.view["scores"], ann.view["practice"]) == (dealt, [0, 0], True)


async def test_nobody_practises_against_people(room):
    [ann, *_] = await room.table(people=(0, 1))
    await ann.do("bid", turn=1, amount=10)
    assert await ann.refused("take_back") == await ann.refused("deal_again") == "not_allowed"
