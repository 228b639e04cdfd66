"""The real client after a drop, a restart or a quit."""

from tests.support.terminal import CTRL_C, DOWN, ENTER


def seated(pinochle, server, *flags):
    host = server.join("Bo")
    table = host.do("create", turn_seconds=0)["table"]
    terminal = pinochle("join", server.address, "--table", table, *flags)
    host.wait(lambda view: view["seats"][0])
    host.do("sit", table=table)
    host.do("add_bot")
    host.do("add_bot")
    host.do("start")
    terminal.see("Your turn: bid")
    return terminal, host


def test_it_reconnects_by_itself_and_sends_the_move_made_meanwhile(pinochle, server):
    terminal, host = seated(pinochle, server)
    server.kill()
    terminal.see("Reconnecting")
    terminal.type("250" + ENTER)
    server.start()
    terminal.see("waiting for Bo")
    assert server.rejoin(host).wait(lambda view: view["bids"])["bids"] == [[0, 250]]


def test_started_again_it_has_its_seat_and_a_second_client_does_not(pinochle, server):
    terminal, _host = seated(pinochle, server)
    pinochle("join", server.address).see(r"Lobby.* 2")
    terminal.process.kill()
    terminal.finish()
    pinochle("join", server.address).see("Your turn: bid")


def test_quitting_offers_the_seat_to_a_bot(pinochle, server):
    terminal, host = seated(pinochle, server)
    terminal.type(CTRL_C)
    terminal.click("Let a bot play for me")
    assert terminal.finish() == 0
    assert host.wait(lambda view: view["bids"])["seats"][0]["stand_in"]


def test_solo_offers_its_unfinished_game_and_runs_beside_another(pinochle):
    flags = ("solo", "--deals", "demo", "--pace", "0", "--level", "normal")
    first = pinochle(*flags)
    first.see("Your turn: bid")
    first.type("300" + ENTER)
    first.see("Choose trump|[1-9]\\d\\d or more")
    pinochle(*flags).see("You must open")
    first.process.kill()
    first.finish()
    again = pinochle(*flags)
    again.see("unfinished game")
    again.type(ENTER)
    again.see(r"Auction[\s\S]* 300")
    again.type(CTRL_C + DOWN + ENTER)
    assert again.finish() == 0
