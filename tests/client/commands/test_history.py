"""The record of games: listing, replaying and exporting."""

import json
import re

import pytest

from pinochle_client.text import past_games
from pinochle_protocol.record import Name, Summary
from pinochle_protocol.view import Options, Result
from pinochle_server.storage import deals_file
from tests.support.remote import play
from tests.support.terminal import ENTER, RIGHT


def test_history_lists_games_and_players_and_exports_both_ways(start_server, command):
    server = start_server()
    players = server.table()
    first_hand, view = players[0].view["you"]["hand"], play(players)
    listed = command("history", server.address)
    winner = view["result"]["winner"]
    assert re.search(rf"{view['game']} .* p{winner} & p{winner + 2} +{view['scores'][winner]}:", listed)
    assert re.search(r"Pinochle +18\.\d%", listed)
    game = json.loads(command("history", server.address, "--export", view["game"]))
    assert (game["scores"], game["hands"][0]["deal"][0], game["options"]["rules"]["target"]) == (
        view["scores"],
        first_hand,
        1000,
    )
    own = [hand["score"] for hand in game["hands"] if hand["score"]["declarer"] == winner]
    misses = [score["meld"][winner] + score["tricks"][winner] - score["contract"] for score in own]
    miss = round(sum(misses) / len(own)) if own else ""
    assert re.search(rf"p{winner} +1 +1 +{len(own)}/{len(own)} *{miss}\n", listed)
    again = deals_file.parse(command("history", server.address, "--export-deals", view["game"]).encode())
    assert [list(deal[0]) for deal in again] == [
        hand["deal"][game["hands"][0]["dealer"]] for hand in game["hands"]
    ]


def test_only_a_hand_that_is_over_everywhere_can_be_replayed(server):
    ahead, behind = server.table(), server.table("b")
    game = ahead[0].view["game"]
    assert ahead[0].refused("replay", game=game) == ahead[0].refused("export", game=game) == "not_found"
    play(ahead, until=lambda view: view["last_hand"])
    assert behind[0].refused("replay", game=game) == "not_allowed"
    play(behind, until=lambda view: view["last_hand"])
    assert [len(cards) for cards in behind[0].do("replay", game=game, step=7)["position"]["held"]] == [
        11,
        11,
        12,
        12,
    ]
    assert behind[0].refused("replay", game=game, hand=2) == "not_found"


def test_a_replay_on_screen_and_in_plain_words(server, pinochle, command):
    game = play(server.table())["game"]
    terminal = pinochle("join", server.address)
    terminal.click("History")
    terminal.see("p0 & p2")
    terminal.type(ENTER)
    terminal.see(r"p0 +A♠ Q♠ A♥ 10♥[\s\S]*p3 +A♠ 10♠[\s\S]*0/53")
    terminal.type(RIGHT * 60)
    terminal.see("53/53.*bid made")
    assert command("history", server.address, "--replay", game, "--hand", "2").count(" plays the ") == 48


@pytest.mark.parametrize(
    ("result", "tournament", "hands", "row"),
    [
        (Result(1, "score"), False, 1, ["B & D", "90:10", "A & C", ""]),
        (Result(0, "forfeit", 1), False, 1, ["A & C", "10:90", "B & D", "B forfeited"]),
        (None, False, 1, ["-", "10:90", "A & C / B & D", "abandoned"]),
        (Result(1, "score"), True, 1, ["-", "10:90", "A & C / B & D", "Tournament"]),
        (Result(1, "forfeit", 0), True, 0, ["B & D", "-", "A & C", "Tournament, A forfeited"]),
    ],
)
def test_only_winners_are_named_as_winners(result, tournament, hands, row):
    game = Summary("g", 1e9, "", Options(), tuple(map(Name, "ABCD")), (10, 90), hands, result, tournament)
    heading, listed = past_games.games_table([game])
    assert (heading[2], listed[2:]) == ("winners", row)


def test_history_comes_in_pages(server):
    ann = server.join("ann")
    for _ in range(21):
        ann.do("sit", table=ann.do("create")["table"])
        for kind in ("add_bot", "add_bot", "add_bot", "start", "leave"):
            ann.do(kind)
    pages = [ann.do("history", page=page) for page in (1, 2)]
    assert [(len(page["games"]), page["more"]) for page in pages] == [(20, True), (1, False)]


def test_thrown_out_deals_and_the_moon_are_exported_and_replayed(start_server, command):
    server = start_server()
    rules = {"dealer_last": True, "all_pass": "redeal", "hands": 1, "moon": 500}
    players = server.table(rules=rules)
    first_dealer = players[0].view["dealer"]
    first_hand = players[first_dealer].view["you"]["hand"]

    def move(kind, **fields):
        view = players[0].view
        players[view["to_act"]].do(kind, turn=view["turn"], **fields)
        players[0].wait(lambda new: new["turn"] > view["turn"] and new["to_act"] is not None)

    for _seat in range(4):
        move("pass")
    move("bid", amount=250)
    for _seat in range(3):
        move("pass")
    move("trump", suit="H")
    move("shoot")
    game = play(players)["game"]
    exported = json.loads(command("history", server.address, "--export", game))
    [hand] = exported["hands"]
    assert ([void["moves"] for void in hand["void_deals"]], hand["moves"][5]) == ([["-"] * 4], "shoot")
    assert exported["options"]["rules"].keys() & {"moon", "meld_points", "lose_at"} == {"moon"}
    again = deals_file.parse(command("history", server.address, "--export-deals", game).encode())
    assert [list(deal[0]) for deal in again] == [first_hand, hand["deal"][first_dealer]]
    assert command("history", server.address, "--replay", game).count("shoots the moon") == 1
