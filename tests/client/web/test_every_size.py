"""Every screen can be read and tapped on every phone."""

import asyncio
import re

import pytest

from pinochle_client.web import drawing
from tests.support.browser import chromium
from tests.support.layout import blank_page, faults
from tests.support.scenes import every_scene, one_scene

SIZES = [(320, 460), (360, 560), (375, 553), (390, 664), (640, 304), (712, 327), (802, 293)]
TOO_NEW = {
    "container queries": r"@container|\bcontainer(-type)?:|\dcq[a-z]+",
    "new viewport units": r"\d[dsl]v(h|w|min|max)",
    ":has()": r":has\(",
    "range syntax": r"@media[^{]*[<>=]",
    "individual transforms": r"[{;\s](translate|rotate|scale):",
    "overflow: clip": r"overflow[-a-z]*:[^;]*\bclip",
    "safe alignment": r":\s*safe\s",
    "unprefixed appearance": r"(?<!-webkit-appearance: none;) appearance:",
}


KINDS = [
    *(f"dialog sheet {kind}" for kind in ("question", "text_question", "editor", "chat", "page", "replay")),
    *("bidding", "suits", "extras", "kitty", "by-trump", "noted", "asked", "words lesson", "qr-code"),
]


@pytest.mark.long
def test_everything_can_be_read_and_tapped():
    scenes = asyncio.run(every_scene())
    markup = "".join(part for scene in scenes for part in scene["parts"].values())
    assert [kind for kind in KINDS if f'class="{kind}"' not in markup] == [], "the walk missed these"
    with chromium() as browser:
        assert faults(blank_page(browser, "play", SIZES[0]), scenes, SIZES) == []


def test_a_tournaments_deal_is_named_once():
    assert "".join(asyncio.run(one_scene("tournament"))["parts"].values()).count("Deal 1 of 1") == 1


def test_a_waiting_table_sets_partners_together():
    sides = asyncio.run(one_scene("waiting"))["parts"]["main"].split('class="side"')[1:]
    assert [re.findall(r'dir="auto">\D+(\d+)', side) for side in sides] == [["000", "002"], ["001", "003"]]


@pytest.mark.parametrize("feature", TOO_NEW)
def test_the_style_sheet_suits_ios_15_and_chrome_90(feature):
    assert re.findall(TOO_NEW[feature], drawing.assets()["page.css"].body.decode()) == []
