"""The tournament on the full screen: its warnings, and its page at its fullest."""

import pytest
from msgspec.structs import replace

from pinochle_protocol import requests
from pinochle_protocol.standings import Entrant, OwnEntry, RoundTable, Standing, Standings
from pinochle_protocol.view import Options
from pinochle_server.table.table import TournamentRound
from tests.support.tables import table_at
from tests.support.terminal import CTRL_C, ENTER, ESCAPE


def in_a_tournament(**options):
    table = table_at("bidding", **options)
    return replace(
        table, round=TournamentRound(0, 0, table.presets.deals[:2], (0, 1), "easy", 0, False, False)
    )


def told(shown, event):
    mine = next((each for each in event.entrants if each.name == "Ann"), None)
    asking = [each.name for each in event.entrants if each.partner == "Ann" and event.stage == "sign_up"]
    own = OwnEntry(mine, asking[0]) if mine and asking else OwnEntry(mine, None, tuple(asking))
    shown.wire.replies[requests.Standings] = {"standings": event, "you": own}
    return shown.push({"type": "standings", "stage": event.stage})


@pytest.mark.parametrize("on_timeout", ["forfeit", "bot"])
def test_only_leaving_is_said_to_forfeit_and_only_where_it_does(stage, on_timeout):
    shown = stage(in_a_tournament(on_timeout=on_timeout))
    assert "until your grace ends" in shown.type(CTRL_C)
    shown.click("Keep playing")
    shown.type(ESCAPE)
    assert ("Forfeit this deal" in shown.click("Leave the table")) == (on_timeout == "forfeit")


def test_picking_another_partner_asks_first(stage):
    shown = stage()
    shown.wire.replies |= {requests.Who: {"names": ["Ann", "Bo", *(f"p{n:02}" for n in range(40)), "Zed"]}}
    told(
        shown,
        Standings("sign_up", False, 1, 1, 1, 0, Options(), (Entrant("Ann", "Bo"), Entrant("Bo", "Ann")), ()),
    )
    shown.type("t")
    assert "Zed" not in shown.type("p")
    assert "Zed" in shown.type("z")
    assert "You and Bo are a team" in shown.type(ENTER)
    assert requests.SignUp("Zed") not in shown.wire.sent
    shown.type("y")
    assert requests.SignUp("Zed") in shown.wire.sent


def test_an_invitation_waits_for_a_remark_to_be_typed_and_goes_when_it_is_taken_back(stage):
    shown, event = stage(), Standings("sign_up", False, 1, 1, 1, 0, Options(), (Entrant("Bo", "Ann"),), ())
    shown.type("/")
    assert "Bo asks" not in told(shown, event)
    assert "Bo asks" in shown.type(ESCAPE)
    assert "Bo asks" not in told(shown, replace(event, entrants=()))


def test_thirty_two_teams_and_their_tables_fit_a_projector(stage):
    teams = tuple(Standing(n + 1, (f"a{n}", f"b{n}"), 50) for n in range(32))
    tables = tuple(
        RoundTable(n + 1, (f"a{2 * n}", f"a{2 * n + 1}", f"b{2 * n}", f"b{2 * n + 1}"), 1 if n == 6 else 2)
        for n in range(16)
    )
    shown = stage()
    told(shown, Standings("playing", False, 1, 4, 4, 1, Options(), (), teams, tables=tables))
    text = shown.type("t")
    assert all(f"a{n} & b{n} " in text for n in range(32))
    assert "Table 16 E-W" in text and "Waiting for table 7, on deal 2 of 4." in text


@pytest.mark.parametrize("change", [{"stage": "playing"}, {"entrants": ()}])
def test_an_invitation_opened_from_the_page_goes_when_it_no_longer_stands(stage, change):
    shown, event = stage(), Standings("sign_up", False, 1, 1, 1, 0, Options(), (Entrant("Bo", "Ann"),), ())
    told(shown, event)
    shown.click("Decide later")
    shown.type("t")
    assert "Agree?" in shown.click("Answer")
    assert "Agree?" not in told(shown, replace(event, **change))
