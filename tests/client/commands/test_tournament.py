"""Whole tournaments, through real sockets and the real commands."""

import csv
import io
import threading
from concurrent.futures import ThreadPoolExecutor

from tests.support.remote import PATIENCE, simple_move
from tests.support.terminal import DOWN, ENTER, ESCAPE


def compete(server, client, restarted, halt=lambda view: False):
    """Plays until the tournament ends or `halt` says so, coming back after the restart. Gives every view."""
    views = []
    while True:
        try:
            message = client.next("view", "closed")
            if message["type"] == "closed" or halt(message):
                return views
            views.append(message)
            if message["you"]["legal"]:
                client.send(**simple_move(message))
        except (EOFError, ConnectionError):
            assert restarted.wait(PATIENCE)
            client = server.rejoin(client)


def test_eight_teams_to_the_end_with_a_kill_a_timeout_and_a_leaver(start_server, command):
    server, restarted = start_server(), threading.Event()

    def admin(*words):
        assert command("admin", "--data", server.data, "tournament", *words) == "Done.\n"

    admin("open", "--rounds", 3, "--deals", 2, "--turn-seconds", 3, "--grace-seconds", 0, "--level", "easy")
    names = ["=1+1", "Zoë", "sleeper", "leaver", "killer", *(f"p{number}" for number in range(10))]
    clients = [server.join(name) for name in names]
    for client in clients:
        client.do("sign_up", partner={"=1+1": "Zoë", "Zoë": "=1+1"}.get(client.name))
    server.restart()  # the sign-up survives a kill too
    clients = [server.rejoin(client) for client in clients]
    admin("start")

    def halt(name, view):
        at = view["round"]["number"], view["round"]["deal"]
        if name == "sleeper" and at == (1, 1):
            view["you"]["legal"] = None
        if name == "leaver" and at == (1, 2):
            return clients[3].do("leave")
        if name == "killer" and at == (2, 1) and view["last_trick"] and not restarted.is_set():
            server.restart()
            restarted.set()
        return False

    with ThreadPoolExecutor(len(clients)) as pool:
        seen = list(
            pool.map(lambda c: compete(server, c, restarted, lambda view: halt(c.name, view)), clients)
        )
    onlooker = server.join("onlooker")
    final = onlooker.do("standings")["standings"]
    assert (restarted.is_set(), final["stage"], final["deals_finished"], len(final["teams"])) == (
        True,
        "finished",
        6,
        8,
    )
    results = [onlooker.do("deal_results", deal=deal)["results"] for deal in range(1, 7)]
    for deal, name in enumerate(["sleeper", "leaver"]):
        assert any(name in each["teams"][each["forfeited"]] for each in results[deal] if not each["score"])
    assert len({frozenset(map(tuple, each["teams"])) for deal in results for each in deal}) == 12
    for row in final["teams"]:
        own = [
            each["percent"][each["teams"].index(row["team"])]
            for deal in results
            for each in deal
            if row["team"] in each["teams"]
        ]
        assert abs(sum(own) / 6 - row["percent"]) < 1e-9
    dealt = {
        (
            view["round"]["number"],
            view["round"]["deal"],
            view["you"]["seat"],
            view["dealer"],
            tuple(view["you"]["hand"]),
        )
        for views in seen
        for view in views
        if view["phase"] == "bidding"
    }
    assert len(dealt) == 6 * 4
    rows = list(csv.reader(io.StringIO(command("standings", server.address, "--csv"))))
    assert (len(rows), ["'=1+1", "Zoë"] in [row[1:3] for row in rows]) == (9, True)


def test_signing_up_as_a_pair_and_the_projector(server, pinochle):
    organiser, bo = server.organiser(), server.join("Bo")
    ann, projector = pinochle("join", server.address, "--name", "Ann"), pinochle("standings", server.address)
    projector.see("There is no tournament")
    organiser.do("open_tournament", rounds=1, deals=1, level="easy")
    bo.do("sign_up", partner="Ann")
    projector.see("Bo asks Ann")
    ann.see("Bo asks to be your tournament partner")
    ann.type(DOWN + ENTER)
    projector.see("Ann and Bo")
    organiser.do("start_tournament")
    ann.see("Deal 1 of 1")
    bo.do("leave")
    projector.see(r"Final standings[\s\S]*4 +Ann & Bo +0.0%")
    ann.see("Final standings")
    ann.type("d")
    ann.see(r"Deal 1[\s\S]*forfeit")
    projector.type(ESCAPE)
    assert projector.finish() == 0


def test_the_review_is_of_the_newest_deal_that_every_table_has_finished(server):
    organiser, ann = server.organiser(), server.join("Ann")
    organiser.do("open_tournament", level="easy")
    assert organiser.refused("start_tournament") == "not_allowed"
    ann.do("sign_up")
    organiser.do("start_tournament")
    compete(server, ann, None, halt=lambda view: view["round"]["number"] == 2)
    review, results = ann.do("review"), ann.do("deal_results", deal=4)["results"]
    assert "Ann" in review["names"]
    assert review["score"] in [each["score"] for each in results]
