"""A mixer on a server: people who come and go, and a clock to play against."""

import time

import pytest

from pinochle_protocol.errors import Refusal


async def mixer(room, count, **options):
    people = [await room.join(f"p{number}") for number in range(count)]
    await room.order(
        "open_tournament", mixer=True, **{"level": "easy", "deals": 1, "turn_seconds": 600, **options}
    )
    for person in people:
        await person.do("sign_up")
    await room.order("start_tournament")
    await room.wait(0)
    return people


async def standings(person):
    return (await person.do("standings"))["standings"]


async def play_round(room, people):
    number = people[0].view["round"]["number"]
    tables = {}
    for person in people:
        tables.setdefault(person.view["table"], []).append(person)
    for table, players in tables.items():
        await room.play(players, until=lambda view, table=table: view["table"] != table)
    while (found := await standings(people[0]))["round"] == number and found["tables"]:
        await room.wait(1)
    return found


def seated(found):
    return {name for table in found["tables"] for name in table["seats"] if not name.startswith("Bot")}


async def test_people_join_sit_out_and_leave_across_a_restart(room):
    people = await mixer(room, 7, rounds=3)
    late = await room.join("late")
    await late.do("sign_up")
    await people[5].do("sit_out")
    await people[6].do("leave")
    found = await play_round(room, people[:6])
    assert seated(found) == {"p0", "p1", "p2", "p3", "p4", "late"}
    assert people[5].pushes("closed")[-1]["reason"] == "round"
    await room.restart()
    people = [await room.join(name) for name in ("p0", "p1", "p2", "p3", "p4", "late", "p5")]
    await room.wait(0)
    assert (await standings(people[0]))["players"] == found["players"]
    assert seated(await play_round(room, people[:6])) == {each.name for each in people}
    found = await play_round(room, people)
    assert (found["stage"], found["teams"]) == ("finished", [])
    winners = {each["name"] for each in found["players"] if each["place"] == 1}
    record = (await people[0].do("tallies"))["players"]
    assert {each["name"] for each in record if each["tournament_wins"]} == winners
    percents = {}
    for deal in (1, 2, 3):
        for result in (await people[0].do("deal_results", deal=deal))["results"]:
            assert result["forfeited"] is None
            for team, percent in zip(result["teams"], result["percent"], strict=True):
                for name in team:
                    percents.setdefault(name, []).append(percent)
    assert {each["name"]: (each["percent"], each["deals"]) for each in found["players"]} == {
        name: (pytest.approx(sum(own) / len(own)), len(own))
        for name, own in percents.items()
        if name[:3] != "Bot"
    }


async def test_one_table_is_compared_with_experts_whom_nobody_sees(room):
    people = await mixer(room, 2, rounds=1)
    assert len((await people[0].do("list"))["tables"]) == len((await standings(people[0]))["tables"]) == 1
    found = await play_round(room, people)
    assert len((await people[0].do("deal_results", deal=1))["results"]) == 2
    assert [each["deals"] for each in found["players"]] == [1, 1]


async def test_a_deal_once_begun_counts_for_its_leaver_who_is_listed_after_the_regulars(room):
    people = await mixer(room, 8, rounds=1, deals=3)
    leaver = people[0]
    at_that_table = [each for each in people if each.view["table"] == leaver.view["table"]]
    await room.play(at_that_table, until=lambda view: view["phase"] == "play")
    await leaver.do("withdraw")
    for _deal in range(3):
        for group in (at_that_table[1:], [each for each in people if each not in at_that_table]):
            await room.play(group)
            await room.wait(0)
    while (found := await standings(leaver))["stage"] != "finished":
        await room.wait(1)
    assert [found["players"][-1][field] for field in ("place", "name", "deals")] == [8, "p0", 1]


async def test_nobody_is_left_alone_with_three_bots(room):
    ann, bo, *others = await mixer(room, 5)
    for person in (bo, *others):
        await person.do("withdraw")
    found = await play_round(room, [ann])
    assert (found["stage"], found["tables"]) == ("playing", [])
    await room.restart()
    await (await room.join("p1")).do("sign_up")
    assert seated(await standings(await room.join("p0"))) == {"p0", "p1"}


async def test_someone_who_missed_a_whole_deal_is_left_out_until_they_are_back(room):
    *people, sleeper = await mixer(room, 6)
    await room.restart()
    people = [await room.join(each.name) for each in people]
    await room.wait(91)
    assert sleeper.name not in seated(await play_round(room, people))
    await room.join(sleeper.name)
    assert sleeper.name in seated(await play_round(room, people))


async def test_one_person_cannot_start_a_mixer_and_nobody_has_a_fixed_partner(room):
    ann = await room.join("ann")
    await room.order("open_tournament", mixer=True)
    await ann.do("sign_up", partner="bo")
    assert (await standings(ann))["entrants"] == [{"name": "ann", "partner": None}]
    with pytest.raises(Refusal, match="needs two people"):
        await room.order("start_tournament")


async def test_a_round_begins_with_a_break_to_find_your_partner(room):
    room.pace = 1
    ann, *_others = await mixer(room, 8)
    assert (ann.view["pause"]["reason"], ann.view["clock_ms"], ann.view["round"]["mixer"]) == (
        "round",
        None,
        True,
    )
    await room.wait(8.1)
    assert ann.view["pause"] is None


async def test_as_many_rounds_are_played_as_fit_and_the_last_is_announced(room, monkeypatch):
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now)
    people = await mixer(room, 8, minutes=35)
    seen = []
    while (found := await standings(people[0]))["stage"] == "playing":
        seen.append((found["seconds_left"] // 60, people[0].view["round"]["last"]))
        now += 600
        await play_round(room, people)
    assert seen == [(35, False), (25, False), (15, True)]


async def test_fixed_teams_play_by_the_minutes_too(room, monkeypatch):
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now)
    ann = await room.join("ann")
    await room.order("open_tournament", minutes=25, deals=1, level="easy", turn_seconds=600)
    await ann.do("sign_up")
    await room.order("start_tournament")
    await room.wait(0)
    announced = []
    while (await standings(ann))["stage"] == "playing":
        announced.append(ann.view["round"]["last"])
        now += 600
        await play_round(room, [ann])
    assert announced == [False, True]
