"""The night's summary and the ratings, as a file and in the lobby."""

import re

from tests.support.remote import play
from tests.support.terminal import ENTER

HOSTILE = "<img src=x>\"'&lt;"


def test_the_file_stands_alone_and_keeps_names_as_text(start_server, command, tmp_path):
    server = start_server("--deals", "demo")
    play(server.table(HOSTILE))
    assert command("history", server.address, "--summary", tmp_path / "night.html") == ""
    page = (tmp_path / "night.html").read_text("utf-8")
    assert "&lt;img src=x&gt;&quot;&#x27;&amp;lt;0" in page
    assert not re.search(r'<img|<script|<link|href="[^#]', page)
    links = re.findall(r'href="#(.*?)"', page)
    assert len(links) == 6 and {*links} == {*re.findall(r'<section id="(.*?)"', page)}
    tricks = re.findall("(?s)<details>.*?</details>", page)
    assert {each.count('class="card') for each in tricks} == {48} and len(tricks) == len({*links})
    assert "No such file" in command("history", server.address, "--summary", tmp_path / "no" / "file")


def test_a_preset_deal_that_is_in_play_is_left_out_of_the_file(server, command, tmp_path):
    play(server.table(rules={"target": 100}))
    server.table("late")
    assert command("history", server.address, "--summary", tmp_path / "night.html") == ""
    page = (tmp_path / "night.html").read_text("utf-8")
    assert "Biggest meld" in page and 'class="card' not in page and "href" not in page


def test_the_lobby_has_both_pages_and_an_honour_opens_its_hand(server, pinochle):
    play(server.table())
    terminal = pinochle("join", server.address)
    terminal.see("History")
    terminal.type("a")
    terminal.see(r"1 +p\d +1\d\d\d +provisional")
    terminal.type("\x1b")
    terminal.click("History")
    terminal.click("Tonight")
    terminal.see("Boldest bid made")
    terminal.type(ENTER)
    terminal.see(r"0/\d\d")
