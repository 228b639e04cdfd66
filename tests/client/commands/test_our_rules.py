"""Saved rules, in each front and in the commands."""

from pinochle_protocol.house import parse_rules
from tests.support.terminal import ENTER

GRAN = {"dealer_last": True, "all_pass": "redeal", "meld_points": {"run": 250}}


def rules_at_the_table(server):
    return server.join("Bo").do("list")["tables"][-1]["options"]["rules"]


def test_plain_mode_sets_saves_and_uses_them(pinochle, server):
    host = pinochle("--plain", "join", server.address, size=(300, 100))
    host.type(ENTER.join(["new", "house all_pass redeal", "house mon 500", ""]))
    host.see("The other rule is called dealer_last")
    host.see("Did you mean moon")
    host.type(
        ENTER.join(
            ["house dealer_last on", "house all_pass redeal", "house run 250", "ours save Our Gran", ""]
        )
    )
    host.see("New table now offers Our Gran")
    host.type(ENTER.join(["house racehorse", "house our gran", "games", ""]))
    host.see("Our Gran: The dealer speaks last; When everyone passes: deal again; Meld values: Run 250")
    assert rules_at_the_table(server) == GRAN
    host.type(ENTER.join(["leave", "new our gran learning", ""]))
    host.see("hints on.*Run 250")


def test_the_full_screen_opens_a_table_with_them_and_saves_them(pinochle, server):
    server.organiser().do("keep_rules", name="Gran", rules=GRAN)
    host = pinochle("join", server.address, "--name", "Ann")
    for label in ("New table", "Gran", "Standard"):
        host.click(label)
    host.see("Wait for friends")
    host.type("u")
    host.click("Save this table")
    host.see("A name for these rules")
    host.type(f"Mine{ENTER}")
    host.see("now offers Mine")
    assert [each["rules"] for each in server.join("Bo").do("our_rules")["sets"]] == [GRAN, GRAN]


def test_the_organiser_saves_exports_and_plays_them(pinochle, admin, server, tmp_path):
    file = tmp_path / "gran.toml"
    file.write_text('dealer_last = true\nall_pass = "redeal"\n[meld_points]\nrun = 250\n')
    assert "Done" in admin("rules", "save", "Gran", "--rules", file)
    file.write_text(admin("rules", "export", "gran"))
    assert "Done" in admin("play-now", "--rules", file)
    assert parse_rules(server.organiser().do("overview")["play_now"]["rules"]) == parse_rules(GRAN)
    said = admin("tournament", "open", "--rules", "Gran", "--yes")
    assert 'cannot deal again: "When everyone passes"' in said and "Done" in said
    solo = pinochle("--plain", "solo", "--rules", "gran", "--name", "Ann", size=(300, 100))
    solo.type(f"rules{ENTER}")
    solo.see("Run 250")


def test_the_console_says_what_a_tournament_leaves_out(pinochle, server):
    server.organiser().do("keep_rules", name="Gran", rules=GRAN)
    console = pinochle("--plain", "admin", "--data", server.data, size=(300, 100))
    console.type(ENTER.join(["mixer", "rules", "Gran", ""]))
    console.see("cannot deal again.*Save to go on without that")
    console.type(f"save{ENTER}")
    console.see("The dealer speaks last · Meld values: Run 250")
