"""What a restart keeps, and what it does with rows that make no sense."""

import json
import shutil
from pathlib import Path

import pytest

from pinochle_server.storage.store import FILE_NAME
from tests.support.remote import Server, failure, play

FIXTURES = Path(__file__).parents[1] / "storage/fixtures"


def test_a_store_that_the_first_release_could_not_open_again(tmp_path, cleanup):
    """It was killed just as a lone player had left a game, beside another game and a tournament."""
    (data := tmp_path / "data").mkdir()
    shutil.copy(FIXTURES / "format-1-left.sqlite3", data / FILE_NAME)
    then = json.loads((FIXTURES / "format-1-left.json").read_text())
    server = cleanup(Server(data, "--deals", "demo"))
    *players, bo = [server.join(name, token=token) for name, token in then["tokens"].items()]
    then["standings"]["options"] |= {"on_away": "forfeit", "speed": "normal"}
    assert bo.do("standings")["standings"].items() >= then["standings"].items()
    assert bo.wait(lambda view: not view["pause"])["round"] == {
        "number": 1,
        "deal": 2,
        "deals": 2,
        "mixer": False,
        "last": False,
    }
    assert len(bo.do("deal_results", deal=1)["results"]) == 2
    forfeited = bo.do("history")["games"][0]
    assert (forfeited["name"], forfeited["result"]["reason"]) == ("ann", "forfeit")
    assert players[0].wait(lambda view: not view["pause"])["hand_number"] == 2
    assert play(players)["result"]["reason"] == "score"
    assert "set aside" not in server.log


def rows(db, table):
    queries = "SELECT * FROM tables WHERE id = ?", "SELECT * FROM progress WHERE table_id = ?"
    return [db.execute(query, (table,)).fetchall() for query in queries]


@pytest.mark.parametrize(
    "spoil",
    [
        "UPDATE progress SET moves = '- - -' WHERE table_id = ?",
        "UPDATE progress SET deal = 'ZZ' WHERE table_id = ?",
        "UPDATE progress SET dealer = 9 WHERE table_id = ?",
        "UPDATE progress SET grace = '[]' WHERE table_id = ?",
        "DELETE FROM progress WHERE table_id = ?",
        "UPDATE tables SET setup = '{' WHERE id = ?",
        "UPDATE tables SET setup = json_set(setup, '$.seats[1]', NULL) WHERE id = ?",
    ],
)
async def test_a_table_that_cannot_be_restored_is_set_aside_and_the_others_go_on(room, caplog, spoil):
    spoilt = (await room.table(prefix="lost"))[0].view["table"]
    await room.table()
    room.store.commit([(spoil, (spoilt,))])
    before = rows(room.store.reader, spoilt)
    await room.restart()
    assert f"table {spoilt} cannot be restored" in caplog.text
    assert (await room.play([await room.join(f"p{seat}") for seat in range(4)]))["result"][
        "reason"
    ] == "score"
    await (await room.join("lost0")).do("create")
    assert rows(room.store.reader, spoilt) == before


async def test_a_pause_is_read_as_format_1_wrote_it(room):
    await room.table(people=(0,))
    later = "'$.resuming', '$.pause_request', '$.pause_asks', '$.preset_count'"
    room.store.commit(
        [(f"UPDATE tables SET setup = json_set(json_remove(setup, {later}), '$.paused_by', 0)", ())]
    )
    await room.restart()
    assert (await room.join("p0")).view["pause"] == {
        "reason": "asked",
        "seat": 0,
        "ends_ms": None,
        "awaited": [],
    }


async def in_a_tournament(room, **options):
    ann = await room.join("ann")
    await room.order("open_tournament", level="easy", **options)
    await ann.do("sign_up")
    await room.order("start_tournament")
    await room.wait(0)
    return ann


async def test_a_tournament_goes_on_without_a_table_that_is_set_aside(room):
    ann = await in_a_tournament(room, rounds=1, deals=2)
    await room.play([ann], until=lambda view: view["round"]["deal"] == 2)
    room.store.commit([("UPDATE progress SET moves = 'x x'", ())])
    await room.restart()
    ann = await room.join("ann")
    assert ann.view["round"]["deal"] == 2
    await room.play([ann])
    await room.wait(1)
    standings = (await ann.do("standings"))["standings"]
    assert (standings["stage"], standings["deals_finished"]) == ("finished", 2)


async def test_a_tournament_that_cannot_be_restored_is_set_aside_with_its_tables(room, caplog):
    await in_a_tournament(room)
    ordinary = (await room.table())[0].view["table"]
    room.store.commit([("UPDATE tournaments SET state = '{}'", ())])
    await room.restart()
    assert ([*room.state.tables], room.state.tournament, len(room.state.set_aside)) == ([ordinary], None, 2)


async def test_a_table_opened_during_a_tournament_never_gets_its_deals(room):
    await in_a_tournament(room)
    await room.table(start=False)
    await room.restart()
    host = await room.join("p0")
    await host.do("start")
    assert not host.view["preset"]
    assert tuple(host.view["you"]["hand"]) != room.presets[0][0]


async def test_a_claim_admitted_for_the_next_deal_is_kept(room):
    [host, *_], late = await room.table(people=(0,)), await room.join("late")
    await late.do("watch", table=host.view["table"])
    await late.do("claim", seat=1)
    await host.do("admit", seat=1)
    await room.restart()
    host, late = await room.join("p0"), await room.join("late")
    await room.play([host], until=lambda view: view["last_hand"])
    assert late.view["you"]["seat"] == 1


async def test_what_a_tournament_writes_for_a_deal_does_not_grow(room, monkeypatch):
    written, commit = [], room.store.commit
    monkeypatch.setattr(room.store, "commit", lambda writes: (written.append(writes), commit(writes)))
    await (await in_a_tournament(room, rounds=6, deals=2)).do("leave")
    await room.wait(1)
    assert room.state.tournament.deals_finished == 12
    plans = [len(row[1]) for writes in written for statement, row in writes if "tournaments" in statement]
    assert len(plans) == 2 + 6 + 1  # opening and signing up, each round, and the end
    assert max(plans) - plans[2] < 10


def test_the_advice_for_a_damaged_file_is_to_replace_the_folder(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"notes" * 999)
    assert "replace the whole folder" in failure(tmp_path)
