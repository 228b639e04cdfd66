import random

import pytest

import pinochle_seeds
from pinochle_protocol.house import PRESETS
from pinochle_server.rules.deal import by_form, shuffled, written
from pinochle_server.rules.game_form import FORMS, form_of
from pinochle_server.storage import deals_file
from tests.support.games import deal_with

DEAL = deal_with("AS AS KS")
LINE = written(DEAL)


@pytest.mark.parametrize(
    "data",
    [
        LINE.lower().encode(),
        LINE.replace("T", "10").encode(),
        LINE.translate(str.maketrans("CDHS", "♣♦♥♠")).encode(),
        LINE.replace("H", "♥\ufe0f").encode(),
        LINE.replace(" ", ", ").encode(),
        LINE.replace(" ", "\t").encode(),
        LINE.replace(" ", "\u00a0").encode(),
        LINE.replace(" / ", "/").encode(),
        f'"{LINE}",,\n,,\n'.encode(),
        f"\r\n# one / two\r\n\r\n{LINE} # a comment\r\n".encode(),
        f"# old Mac\r{LINE}\r".encode(),
        f"# Zoë's deal\n{LINE}".encode("cp1252"),
        *(f"{LINE}\r\n".encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(data):
    assert deals_file.parse(data) == (DEAL,)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (LINE.replace("KS", "AS", 1), "three AS"),
        (LINE.replace("AS ", "", 1), "seat 0 has 11 cards"),
        (LINE.replace("AS", "8S", 1), '"8S" is not a card'),
        (LINE.replace("AS", "\x1b[2J", 1), r'" \[2J" is not a card'),
        (LINE.replace("/", "", 2), "three or four hands"),
        (LINE.replace("/", "", 1), "seat 0 has 24 cards"),
    ],
)
def test_a_wrong_line_is_named_with_its_cause(line, cause):
    with pytest.raises(deals_file.BadDeals, match=f"^line 3: .*{cause}"):
        deals_file.parse(f"# fine\n{LINE}\n{line}\n".encode())


def test_a_file_with_no_deals_is_refused():
    with pytest.raises(deals_file.BadDeals, match="no deals"):
        deals_file.parse(b"# nothing\n")


@pytest.mark.parametrize("name", pinochle_seeds.names())
def test_every_built_in_set_loads_by_name(name):
    assert deals_file.load(name)


def test_an_unknown_name_lists_the_sets():
    with pytest.raises(deals_file.BadDeals, match=r"no such file.*demo, .*rare-melds"):
        deals_file.load("dmeo")


@pytest.mark.parametrize("form", FORMS.values(), ids=lambda form: form.name)
def test_each_form_finds_its_own_lines(form):
    deals = {each: shuffled(each, random.Random(1)) for each in FORMS.values()}
    read = deals_file.parse("\n".join(map(written, deals.values())).encode())
    assert by_form(read)[form] == (deals[form],)


def test_a_wrong_kitty_or_a_nine_in_a_double_deck_is_named():
    three, double = (
        written(shuffled(form_of(PRESETS[name]), random.Random(1)))
        for name in ("three-handed", "double-deck")
    )
    for line, cause in (
        (three[:-3], "the kitty has 2 cards, not 3"),
        ("9C" + double[2:], "80 cards has no 9C"),
    ):
        with pytest.raises(deals_file.BadDeals, match=cause):
            deals_file.parse(line.encode())


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_has_a_demo(preset):
    deals = deals_file.load("demo" if preset == "default" else f"demo-{preset}")
    assert by_form(deals)[form_of(PRESETS[preset])] == deals
