"""House rules from a file, in the lobby and at the table."""

import tomllib

import pytest

from pinochle_client.profile import rules_file
from pinochle_client.text.errors import ExplainedError
from pinochle_protocol import requests
from pinochle_protocol.house import PRESETS
from tests.support.tables import table_at
from tests.support.terminal import ENTER, RIGHT

TEXT = 'preset = "racehorse"  # Zoë\'s\ntarget = 1200\nmust_beat = false\n'
RACEHORSE = PRESETS["racehorse"]


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace("racehorse", "Racehorse").replace("target", "TARGET").encode(),
        TEXT.replace("1200", '"1200"').replace("false", '"No"').encode(),
        TEXT.replace("1200", '"١٢٠٠"').encode(),
        f"[rules]\r\n{TEXT}".encode(),
    ],
)
def test_a_rules_file_as_people_save_it(tmp_path, data):
    (tmp_path / "ours.toml").write_bytes(data)
    assert rules_file.read(str(tmp_path / "ours.toml")) == {
        "preset": "racehorse",
        "target": 1200,
        "must_beat": False,
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\ntarget: 5", "line 2"),
        ("\nmust_beat = no", "line 2"),
        ("\npreset = “racehorse”", "line 2"),
        ("\ntarget = ١٢٠٠", "line 2"),
        ("target = 500\nTarget = 600", "line 2"),
        ("targit = 500", "targit"),
        ("target = 5", "100"),
        ('target = "1,200"', "target"),
        pytest.param("a." * 200_000 + "a = 1", "16 KiB", id="too large"),
        pytest.param("\n" + "a." * 8000 + "a = 1", "Line 2 has more than 1000", id="dotted"),
        pytest.param("a = " + "[\n" * 8000, "Each line", id="nested"),
        pytest.param("target." + "a." * 490 + "a = 1", "target", id="deep value"),
    ],
)
def test_a_wrong_file_names_its_cause(tmp_path, text, cause):
    (tmp_path / "ours.toml").write_bytes(text.encode())
    with pytest.raises(ExplainedError, match=f"ours.toml.*{cause}"):
        rules_file.read(str(tmp_path / "ours.toml"))


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('preset = "double-deck"\ntarget = 500\nmin_bid = 50', "target = 5000, min_bid = 500"),
        ('preset = "double-deck"\nfifties_from = 60', "fifties_from = 600"),
        ('preset = "double-deck"\nmeld_to_save = "20"', "meld_to_save = 200"),
        ('preset = "double-deck"\ntricks_to_save = 20', "tricks_to_save = 200"),
        ("short_scores = true\ntarget = 150\nmin_bid = 25", "target = 1500, min_bid = 250"),
    ],
)
def test_points_in_their_short_form_are_refused_with_what_to_write(tmp_path, text, advice):
    (tmp_path / "ours.toml").write_text(text)
    with pytest.raises(ExplainedError, match=f"ours.toml.*Write: {advice}$"):
        rules_file.read(str(tmp_path / "ours.toml"))


@pytest.mark.parametrize(
    "text",
    [
        'preset = "double-deck"\ntarget = 1500\nmin_bid = 500\nmeld_to_save = 0',
        'preset = "double-deck"\nshort_scores = false\ntarget = 500\nmin_bid = 50',
        "short_scores = true\ntarget = 500\nmin_bid = 10",
    ],
)
def test_points_that_may_be_meant_in_full_are_taken(tmp_path, text):
    (tmp_path / "ours.toml").write_text(text)
    assert rules_file.read(str(tmp_path / "ours.toml")) == tomllib.loads(text)


def test_a_core_client_sits_only_where_it_can_play(server):
    core, full = server.join("core"), server.join("full", moves=["give"])
    table = full.do("create", rules={"preset": "racehorse"})["table"]
    assert "give" in core.ask("sit", table=table)["message"]
    full.do("sit", table=table)
    full.do("configure", rules={"preset": "racehorse", "pass_cards": 0})
    core.do("sit", table=table)
    assert full.refused("configure", rules={"pass_cards": 3}) == "not_allowed"


def test_the_rules_are_picked_and_seen_before_sitting(pinochle, server):
    host, guest = pinochle("join", server.address, "--name", "Ann"), pinochle("join", server.address)
    host.click("New table")
    host.click("Partnership")
    host.click("Standard")
    host.see("Wait for friends")
    host.click("Rules")
    host.see("Start from")
    host.type(RIGHT + ENTER)
    host.see("Racehorse · preset")
    guest.click("[ Rules ]")
    guest.see("The declarer may give up")


def test_passing_and_giving_up_at_the_table(stage):
    shown = stage(table_at("trump", words="- - - 250 H AH,TH,KH,QH", rules=RACEHORSE))
    assert "A♥ 10♥ K♥ Q♥" in shown.text
    assert "Must trump when" in shown.type("?")
    shown.type("?9c 9d " + RIGHT * 3 + " ")
    assert "4 of 4 marked" in shown.click("J♦")
    shown.type(ENTER)
    assert sorted(shown.moves[0].cards) == ["9C", "9D", "AH", "JD"]
    shown.show(table_at("play", words="- - - 250 H AH,TH,KH,QH 9C,9D,AH,JD", rules=RACEHORSE))
    assert "Give up this hand?" in shown.type("x")
    shown.type("y")
    assert shown.moves[1:] == [requests.ThrowIn(8)]


def test_plain_mode_gives_a_rules_range_in_the_figures_that_are_typed(pinochle, server):
    host = pinochle("--plain", "join", server.address, size=(300, 100))
    host.type(f"new double-deck{ENTER}house target 5{ENTER}")
    host.see(r"Points to win: Type a whole number from 10 to 1000\.")
    host.type(f"house target 350{ENTER}new nonsense{ENTER}")
    host.see("Points to win: 350")
    host.see("That is not how the command is written")
