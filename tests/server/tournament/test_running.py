"""A tournament that goes on without the absent, and the results that are kept of it."""

import pytest

from pinochle_protocol.record import Name
from pinochle_protocol.standings import Predictor
from pinochle_protocol.view import HandScore, Options, Result
from pinochle_server.table.table import Seat
from pinochle_server.tournament.standings import standings
from pinochle_server.tournament.tournament import Outcome, Tournament


async def pair_at_anns_turn(room, **options):
    ann, bo = await room.join("ann"), await room.join("bo")
    await room.order("open_tournament", level="easy", **{"turn_seconds": 10, "grace_seconds": 20, **options})
    await room.order("set_team", name="ann", partner="bo")
    await room.order("start_tournament")
    await room.wait(0)
    await room.play([bo], until=lambda view: view["to_act"] == ann.view["you"]["seat"])
    return ann, bo, ann.view["you"]["seat"]


async def test_a_bot_plays_once_the_grace_ends_and_until_they_return(room):
    ann, bo, seat = await pair_at_anns_turn(room)
    await ann.drop()
    await room.wait(15)
    bo = await room.join("bo")  # a change at the table does not begin the grace again
    await room.wait(4.9)
    assert (bo.view["to_act"], "stand_in" in bo.view["seats"][seat]) == (seat, False)
    await room.wait(0.2)
    assert (bo.view["seats"][seat]["stand_in"], bo.view["forfeit"]) == (True, None)
    await room.play([bo], until=lambda view: view["round"]["deal"] == 2)
    assert all(each["score"] for each in (await bo.do("deal_results", deal=1))["results"])
    ann = await room.join("ann")
    await room.play([bo], until=lambda view: view["to_act"] == seat)
    await room.wait(5)
    assert ann.view["you"]["legal"] and "stand_in" not in ann.view["seats"][seat]


@pytest.mark.parametrize("on_timeout", ["forfeit", "bot"])
@pytest.mark.parametrize("how", ["idle", "leave"])
async def test_idling_or_leaving_forfeits_the_deal_unless_a_bot_was_promised(room, on_timeout, how):
    ann, bo, _seat = await pair_at_anns_turn(room, on_timeout=on_timeout)
    await (room.wait(10.1) if how == "idle" else ann.do("leave"))
    await room.play([bo], until=lambda view: view["round"]["deal"] == 2)
    results = (await bo.do("deal_results", deal=1))["results"]
    assert any(each["score"] is None for each in results) == (on_timeout == "forfeit")


def test_predictors_are_people_ranked_by_their_own_mean_miss():
    def outcome(deal, teams, name, points, stand_ins=()):
        score = HandScore(0, 300, "H", (100, 0), (points - 100, 0), (0, 0))
        return Outcome(deal, teams, "", (name,), "", Result(0, "score"), score, stand_ins)

    teams = tuple((Seat(name), Seat("")) for name in "ABCD")
    event = Tournament("id", 32, 1, 4, Options(), "easy", teams=teams).with_deals(((),) * 4)
    for each in (
        *(outcome(0, (0, 1), Name("A"), 340), outcome(0, (2, 3), Name("C"), 280)),
        *(outcome(1, (0, 1), Name("A"), 290), outcome(1, (2, 3), Name("Bot", "easy"), 300)),
        *(outcome(2, (0, 1), Name("A"), 300, stand_ins=(0,)), outcome(2, (2, 3), Name("C"), 320)),
        outcome(3, (0, 1), Name("A"), 300),  # the other table has yet to play it
    ):
        event = event.with_outcome(each)
    assert standings(event).predictors == (Predictor("C", 2, 20), Predictor("A", 2, 25))


async def played(room, ann):
    await room.order("open_tournament", level="easy", rounds=1, deals=1, turn_seconds=600)
    await ann.do("sign_up")
    await room.order("start_tournament")
    await room.wait(0)
    await room.play([ann])
    await room.wait(0)
    return (await ann.do("standings"))["standings"], (await ann.do("deal_results", deal=1))["results"]


async def test_results_outlast_a_new_tournament_and_a_restart(room):
    ann = await room.join("ann")
    (first, results), (second, _results) = await played(room, ann), await played(room, ann)
    assert (first["stage"], first["deals_finished"], first["id"] != second["id"]) == ("finished", 1, True)
    await room.order("open_tournament")
    await room.restart()
    ann = await room.join("ann")
    listed = await ann.do("tournaments")
    assert (listed["tournaments"], listed["more"]) == ([second, first], False)
    assert (await ann.do("standings", tournament=first["id"].upper()))["standings"] == first
    assert (await ann.do("deal_results", deal=1, tournament=first["id"]))["results"] == results
    assert (await ann.do("standings"))["standings"]["stage"] == "sign_up"
    assert await ann.refused("standings", tournament="none") == "not_found"
    assert await ann.refused("deal_results", deal=2, tournament=first["id"]) == "not_allowed"
