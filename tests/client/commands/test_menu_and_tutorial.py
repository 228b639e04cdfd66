"""The menu, the tutorial and the plain mode, as real programs."""

import json
import random
import re

import pytest

from pinochle_client.model.game.typed_moves import move_in
from pinochle_client.profile import settings
from pinochle_client.terminal.widgets.text import wrap
from pinochle_client.text import lessons
from pinochle_protocol import requests
from pinochle_server.bots import easy
from pinochle_server.table import play
from tests.support.games import cards_before_the_end, random_move
from tests.support.tables import table_at
from tests.support.terminal import CTRL_C, ENTER, RIGHT, UP


def test_the_menu_remembers_the_name_and_the_settings(pinochle):
    first = pinochle()
    first.see("P I N O C H L E")
    first.click("Settings")
    first.click("Letters in place")
    first.click("[ Save ]")
    first.see("QS")
    first.type(UP + "\x15Zoë" + ENTER + "2")
    first.see(r"Zoë[\s\S]*Welcome")
    first.type(CTRL_C)
    first.see("P I N O C H L E")
    first.type("q")
    assert (first.finish(), first.restored) == (0, True)
    pinochle().see(r"QS[\s\S]*Your name +Zoë")


def test_a_damaged_setting_costs_only_itself(tmp_path):
    (path := tmp_path / "settings.json").write_text(
        '\ufeff{"name": "Zoë", "bell": "loud", "new": 1}', "utf-8"
    )
    loaded = settings.load(path, {}, "someone")
    loaded.change(letters=True)
    assert (loaded.name, loaded.bell) == ("Zoë", True)
    assert '"new": 1' in path.read_text("utf-8")


def test_the_tutorial_from_start_to_finish(pinochle):
    terminal = pinochle("tutorial", "--pace", "0")
    terminal.see("Enter Go on")
    for keys, lesson in [(ENTER, "promises"), ("300" + ENTER, "names trump"), ("h" + ENTER, "marriage")]:
        terminal.type(keys)
        terminal.see(lesson)
    for _trick in range(12):
        terminal.type(ENTER)
        terminal.see("Your turn")
        terminal.type(RIGHT + ENTER)
        terminal.see("takes the trick")
    terminal.type(ENTER)
    terminal.see("Melds and tricks add|The bidders fell")
    terminal.type(ENTER + ENTER)
    assert terminal.finish() == 0


@pytest.mark.parametrize("language", ["en", "ar"])
def test_the_coach_has_words_that_fit_after_any_legal_move(stage, language):
    shown, said = stage(language=language), set()
    for seed in range(6):
        table, rng = table_at("bidding", tutorial=True), random.Random(seed)
        while table.rest != "scored" and not table.game.result:
            if table.rest:
                table = play.end_rest(table)
            else:
                move = (
                    easy.choose(table.game.sight(table.to_act))
                    if table.to_act
                    else random_move(table.game, rng)
                )
                table = play.make(table, move)
            said.add(shown._context.run(lessons.lesson, shown.view_of(table), shown.session.known.reference))
    assert len(said) > 15
    assert max(len(wrap(lesson, 22)) for lesson in said) <= 11


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("٢٥٠", requests.Bid(1, 250)),
        ("Bid 250", requests.Bid(1, 250)),
        ("PASS", requests.Pass(1)),
        ("trump Hearts", requests.Trump(1, "H")),
        ("10♥", requests.Play(1, "TH")),
        ("play queen of spades", requests.Play(1, "QS")),
        ("s9", requests.Play(1, "9S")),
        ("ace", None),
        ("hello", None),
    ],
)
def test_typed_moves(stage, line, move):
    assert move_in(line, stage().view_of(table_at("bidding"))) == move


@pytest.mark.long
def test_a_whole_game_in_plain_mode(pinochle, server, command):
    terminal, heard = pinochle("--plain", "join", server.address, size=(200, 24)), 0

    def hear(pattern):
        nonlocal heard
        found = terminal.until(lambda _text: re.compile(pattern.encode()).search(terminal.output, heard))
        heard = found.end()
        return found[0].decode()

    hear("No tables yet")
    terminal.type("new\rclock 0\rbot\rbot\rbot easy\rsay hello\rstart\r")
    hear("says: hello")
    while "rematch" not in (prompt := hear(r"(You may play|Type a number|Type clubs|Type rematch).*\n")):
        if cards := re.match(r"You may play (\w+): (\w+)", prompt):
            terminal.type(f"{cards[2]} of {cards[1]}\r")
        else:
            terminal.type("hearts\r" if "clubs" in prompt else "pass\r" if "pass" in prompt else "200\r")
    terminal.type("scores\rquit\r")
    assert terminal.finish() == 0
    # With no pauses, a hand's last card, or the tricks that a bot lays down, are in no view.
    reader = server.join("reader")
    game = reader.do("history")["games"][0]["game"]
    told = [hand.count(b" plays the ") for hand in re.split(rb"Hand \d+\. ", terminal.output)[1:]]
    played = [
        cards_before_the_end(hand, bots=(1, 2, 3))
        for hand in json.loads(command("history", server.address, "--export", game))["hands"]
    ]
    assert told[:-1] == played[:-1] and told[-1] >= played[-1]
    assert b"\x1b" not in terminal.output
