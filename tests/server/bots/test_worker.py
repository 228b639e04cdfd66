"""The worker process, and the requests that it answers."""

import os

import psutil
import pytest
import trio

from pinochle_server.bots import worker_pool
from tests.support.games import game_with
from tests.support.processes import children, ends, needs_signals
from tests.support.remote import PATIENCE, play, simple_move


def with_experts(server, **options):
    ann = server.join("ann")
    ann.do("sit", table=ann.do("create", **options)["table"])
    for _ in range(3):
        ann.do("add_bot", level="expert")
    ann.do("start")
    return ann


def stuck_worker(server):
    """Started at a table with no clock, since numpy may take seconds to load."""
    server.table("w", hints=True, turn_seconds=0)[0].do("hint")
    [worker] = children(server.process)
    worker.suspend()
    return worker


def next_turn(player):
    turn = player.wait(lambda view: view["you"]["legal"])["turn"]
    player.do(**simple_move(player.view))
    return player.wait(lambda view: view["turn"] > turn and view["you"]["legal"])


@pytest.mark.long
@needs_signals
def test_it_starts_on_first_need_and_dies_with_the_server(server):
    ann = with_experts(server)
    assert children(server.process) == []
    while not next_turn(ann)["last_hand"]:
        pass
    assert "normal moves" not in server.log
    [worker] = children(server.process)
    server.kill()
    assert ends(worker)


@needs_signals
def test_normal_moves_for_a_stuck_or_dead_worker_and_people_never_wait(server):
    worker = stuck_worker(server)
    ann = with_experts(server, turn_seconds=2, on_timeout="bot")
    ann.do("bid", turn=1, amount=10)
    assert play(server.table(), until=lambda view: view["trump"])["trump"]
    ann.wait(lambda view: len(view["bids"]) > 1)
    assert "normal moves for the expert (no answer in 1 s)" in server.log
    worker.kill()
    ann.wait(lambda view: view["trump"])
    assert children(server.process) not in ([], [worker])


async def test_it_ends_when_idle(monkeypatch):
    monkeypatch.setattr(worker_pool, "IDLE_SECONDS", 0.01)
    with trio.fail_after(PATIENCE):
        async with trio.open_nursery() as nursery:  # which ends only when every worker has
            workers = worker_pool.Workers(nursery)
            assert await workers.move(game_with().sight(0), PATIENCE, with_people=True)


async def test_a_worker_that_dies_idle_costs_no_move(nursery):
    others = psutil.Process().children()
    workers = worker_pool.Workers(nursery)
    await workers.move(game_with(seed=1).sight(0), PATIENCE, with_people=True)
    [worker] = set(psutil.Process().children()).difference(others)
    worker.kill()
    assert ends(worker)
    assert await workers.move(game_with(seed=2).sight(0), PATIENCE, with_people=True)


def test_without_numpy_the_log_says_so_once_and_normal_plays(start_server, tmp_path):
    (tmp_path / "numpy.py").write_text("raise ImportError('A page of advice.\\nlibblas is missing')")
    server = start_server("--deals", "demo", env={**os.environ, "PYTHONPATH": str(tmp_path)})
    ann = with_experts(server)
    while not (view := next_turn(ann))["last_hand"]:
        pass
    assert view["fallen"]
    [line] = [line for line in server.log.splitlines() if "expert" in line and "normal" in line]
    assert "libblas is missing" in line
    assert "Traceback" not in server.log


def test_forecasts_and_hints_are_for_seated_players_at_tables_with_hints(server):
    plain, helped = server.table(), server.table("h", hints=True)
    watcher = server.join("watcher")
    watcher.do("watch", table=helped[0].view["table"])
    assert {each.refused(kind) for each in (plain[0], watcher) for kind in ("forecast", "hint")} == {
        "not_allowed"
    }
    assert (watcher.view["hints"], helped[1].refused("hint")) == (True, "not_allowed")
    hearts = helped[0].do("forecast")["suits"]["H"]
    assert hearts["meld"] == 200 < hearts["low"] < hearts["median"] < hearts["high"] < 600
    for phase in ("trump", "play", "scored"):
        hint = helped[0].do("hint")
        assert hint["reason"]["message"].endswith(".")
        helped[0].do(hint["move"].pop("type"), **hint["move"])
        if phase != "scored":
            helped[0].read()
            play(helped, until=lambda view, wanted=phase: view["phase"] == wanted)
    assert helped[0].refused("forecast") == "not_allowed"


def whole_review(player):
    reviews = (player.do("review") for _ in range(20))
    return next(review for review in reviews if not review.get("unchecked"))


def test_any_table_has_a_review_after_a_hand_and_after_a_restart(server):
    players = server.table()
    assert players[0].refused("review") == "not_allowed"
    last = play(players, until=lambda view: view["last_hand"])["last_hand"]
    review = whole_review(players[1])
    [bid] = review["bids"]
    assert (bid["seat"], bid["amount"], bid["suit"]) == (0, 10, last["trump"])
    assert review["made"] == last["meld"][0] + last["tricks"][0]
    server.restart()
    assert whole_review(server.rejoin(players[1])) == review


@needs_signals
def test_a_hint_that_does_not_come_leaves_time_for_the_move(server):
    worker = stuck_worker(server)
    players = server.table(turn_seconds=4, hints=True)
    players[0].send("forecast")
    assert players[0].refused("bid", turn=1, amount=10) == "unavailable"
    assert players[0].next("ok", "error")["type"] == "ok"
    worker.kill()
