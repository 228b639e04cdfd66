"""Tournaments: the arithmetic, and a table's life in one, on the mock clock."""

import random

import pytest

from pinochle_protocol.record import Name
from pinochle_protocol.view import HandScore, Options, Result
from pinochle_server.rules.duplicate import pairings
from pinochle_server.storage.players import Person
from pinochle_server.table.table import Seat
from pinochle_server.tournament import entries
from pinochle_server.tournament.standings import standings
from pinochle_server.tournament.tournament import Outcome, Tournament

EMPTY = Tournament("id", 32, 1, 2, Options(), "easy")


def outcome(deal, teams, lead):
    if lead is None:
        return Outcome(deal, teams, "", (), "", Result(1, "forfeit", 2), None)
    return Outcome(
        deal,
        teams,
        "",
        (Name("A"),),
        "",
        Result(0, "score"),
        HandScore(0, 10, "H", (0, 0), (0, 0), (lead + 90, 90)),
    )


def test_the_worked_example_in_the_docs():
    tables, leads = [(0, 1), (2, 3), (4, 5), (6, 7)], [[200, 120, 120, -350], [None, 50, -40, -40], [999]]
    event = Tournament(
        *("id", 32, 1, 3, Options(), "easy", "playing"),
        teams=tuple((Seat(name), Seat("")) for name in "ABCDEFGH"),
    ).with_deals(((), (), ()))
    for deal, row in enumerate(leads):
        for each in zip(tables, row, strict=False):
            event = event.with_outcome(outcome(deal, *each))
    assert [(each.place, each.team[0], each.percent) for each in standings(event).teams] == [
        *((1, "H", 87.5), (2, "C", 75), (3, "F", 62.5), (4, "A", 50)),
        *((5, "E", 37.5), (6, "B", 30), (7, "D", 25), (8, "G", 12.5)),
    ]


def test_equal_means_share_a_place():
    teams = tuple((Seat(name), Seat("")) for name in "ABCD")
    event = Tournament("id", 32, 1, 1, Options(), "easy", teams=teams).with_deals(((),))
    event = event.with_outcome(outcome(0, (0, 1), 100)).with_outcome(outcome(0, (2, 3), 0))
    assert [(each.place, each.team[0]) for each in standings(event).teams] == [
        (1, "A"),
        (1, "D"),
        (3, "B"),
        (3, "C"),
    ]


@pytest.mark.parametrize("teams", [4, 6, 8, 32])
def test_opponents_do_not_repeat_until_all_have_met(teams):
    rounds = [pairings(teams, number) for number in range(teams - 1)]
    assert all(sorted(team for pair in pairs for team in pair) == list(range(teams)) for pairs in rounds)
    assert len({frozenset(pair) for pairs in rounds for pair in pairs}) == teams * (teams - 1) // 2


@pytest.mark.parametrize(("people", "teams"), [(3, 4), (8, 4), (9, 6), (64, 32)])
def test_pairs_stay_together_and_bots_fill_the_gaps(people, teams):
    event = EMPTY
    for number in range(people):
        event = entries.entered(
            event, Person(f"p{number}", f"p{number}"), {0: "P2", 1: "p0", 2: "p0"}.get(number)
        )
    formed = [{seat.name for seat in team} for team in entries.with_teams(event, random.Random(1)).teams]
    assert (len(formed), {"p0", "p2"} in formed, len(set().union(*formed))) == (teams, True, 2 * teams)


async def entered(room, **options):
    """Ann, with bots all round, at her first turn."""
    ann = await room.join("ann")
    await room.order("open_tournament", level="easy", turn_seconds=10, grace_seconds=0, **options)
    await ann.do("sign_up")
    await room.order("start_tournament")
    await room.wait(0)
    return ann


async def test_a_deal_is_sealed_until_every_table_has_played_it(room):
    ann, spy = await entered(room), await room.join("spy")
    other = next(table for table in room.state.tables.values() if not table.people)
    assert other.round.done
    game = room.state.tournament.outcomes[0][0].game
    assert await spy.refused("watch", table=other.id) == await spy.refused("sign_up") == "not_allowed"
    assert await spy.refused("sit", table=ann.view["table"]) == "not_allowed"
    assert await spy.refused("replay", game=game) == await spy.refused("export", game=game) == "not_found"
    assert await spy.refused("deal_results", deal=1) == "not_allowed"
    assert (await spy.do("history"))["games"] == (await spy.do("tallies"))["players"] == []
    for kind in ("hint", "forecast", "pause", "withdraw", "create", "review"):
        assert await ann.refused(kind) == "not_allowed"
    await room.play([ann], until=lambda view: view["round"]["deal"] == 2)
    assert len((await spy.do("deal_results", deal=1))["results"]) == 2
    assert (await spy.do("export", game=game))["hands"][0]["deal"] == [*map(list, room.presets[0])]
    assert await spy.refused("deal_results", deal=2) == "not_allowed"
    assert not (await room.table(prefix="spy"))[0].view["preset"]


async def test_after_two_timeouts_a_bot_holds_the_seat_even_into_the_next_round(room):
    room.pace = 0.01
    ann = await entered(room, deals=2)
    while ann.view["round"]["number"] == 1:
        await room.wait(0.5)
    seat = ann.view["you"]["seat"]
    assert ann.view["seats"][seat]["stand_in"]
    for deal in (1, 2):
        [forfeit] = [
            each for each in (await ann.do("deal_results", deal=deal))["results"] if not each["score"]
        ]
        assert sorted(forfeit["percent"]) == [0, 60]
        assert "ann" in forfeit["teams"][forfeit["forfeited"]]
    await ann.do("back")
    assert "stand_in" not in ann.view["seats"][seat]


async def test_the_organiser_pauses_it(room):
    ann = await entered(room)
    await room.order("pause_tournament")
    await room.wait(1000)
    assert (ann.view["pause"]["reason"], ann.view["result"]) == ("organiser", None)
    await room.order("pause_tournament", paused=False)
    assert (ann.view["pause"], ann.view["clock_ms"]) == (None, 10_000)


async def test_a_leaver_comes_back_to_the_same_team(room):
    room.pace = 1
    ann = await entered(room)
    place = ann.view["table"], ann.view["you"]["seat"]
    await ann.do("leave")
    await ann.do("create")
    await ann.do("sign_up", partner="Bot 1")
    assert (ann.view["table"], ann.view["you"]["seat"], ann.view["forfeit"]["cause"]) == (*place, "left")


async def test_a_forfeited_deal_is_in_the_history(room):
    ann = await entered(room)
    await room.wait(10)
    [forfeited] = [game for game in (await ann.do("history"))["games"] if not game["hands"]]
    assert (forfeited["tournament"], forfeited["result"]["seat"]) == (True, ann.view["you"]["seat"])
