"""The rules file: its errors, writing one, and three sets of rules that people have published."""

import pytest

from pinochle_client.profile import rules_file
from pinochle_client.text.errors import ExplainedError
from pinochle_protocol.house import PRESETS, NamedRules, Rules
from pinochle_server.rules.house_rules_check import checked_rules

PUBLISHED = {
    # A club that pays nothing extra for doubles, and sticks the dealer below the opening bid.
    "http://sbirnbaum.hnccorp.com/pinochle/index.php": """
        min_bid = 200
        stuck_bid = 190
        dealer_last = true
        [meld_points]
        double_run = 300
        double_aces = 200
        double_pinochle = 80
    """,
    # One household's game for three.
    "http://gruntose.com/Info/Games/pinochle.txt": """
        preset = "three-handed"
        short_scores = true
        min_bid = 160
        marriage_for_trump = true
        misdeal_nines = 6
    """,
    # A county's games for seniors, in the single-deck event.
    "http://franklincosilvergames.com/page/?p=61": """
        min_bid = 100
        dealer_last = true
        hands = 4
        target = 10000
        set_to_others = true
    """,
}


@pytest.fixture
def read(tmp_path):
    def from_text(text):
        (tmp_path / "ours.toml").write_text(text, "utf-8")
        return checked_rules(rules_file.read(str(tmp_path / "ours.toml")))

    return from_text


@pytest.mark.parametrize("source", PUBLISHED)
async def test_published_rules_are_written_read_again_and_played(source, read, room):
    rules = read(PUBLISHED[source])
    assert read(rules_file.written(rules)) == rules not in PRESETS.values()
    given = rules_file.read("ours", [NamedRules("Ours", rules)])
    players = await room.table(people=(0,), rules=given, turn_seconds=0)
    assert (await room.play(players, until=lambda view: view["last_hand"]))["last_hand"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("# targit = 1\ntargit = 500", "Line 2: There is no house rule called targit. Did you mean target?"),
        ('\npreset = "racehoarse"', "Did you mean racehorse?"),
        (
            "[meld_points]\ndouble_run = 300\nrunn = 9",
            "Line 3: There is no meld called runn. Did you mean run?",
        ),
        (
            "[meld_point]\nrun = 250",
            "Line 1: There is no house rule called meld_point. Did you mean meld_points?",
        ),
        ("[meld_points]\nrun = 255", "Line 2: run (Run): Type a number from 0 to 5000, in steps of 10."),
        ("[meld_points]\nmoon = 500", "Line 2: moon is not a meld, so it goes above"),
        ("run = 250", "Line 1: run is a meld, so it goes under"),
        ("meld_points = 3", "Line 1: Write [meld_points]"),
        ("\n\nall_pass = 1", 'Line 3: all_pass (When everyone passes): Write one of: "dealer", "redeal".'),
        ("\nbury_trump = false", 'Line 2: bury_trump, kitty: "Trump may be buried" can be changed only with'),
        ('preset = "racehorse"\nkitty = true', "Line 2: kitty, pass_cards:"),
        ('preset = "double-deck"\nmoon = 50\n[meld_points]\nrun = 25', "Write: moon = 500, run = 250"),
    ],
)
def test_an_error_names_the_line_and_the_rule(read, text, said):
    with pytest.raises(ExplainedError) as error:
        read(text)
    assert said in str(error.value)


def test_melds_may_be_quoted_and_stand_beside_a_rules_table(read):
    rules = read('[rules]\nmoon = 500\n[meld_points]\nRun = "250"')
    assert (rules.moon, rules.meld_points.run) == (500, 250)


def test_a_misspelt_name_gets_the_nearest():
    with pytest.raises(ExplainedError, match="Did you mean Grandma"):
        rules_file.read("granma", [NamedRules("Grandma", Rules(moon=500))])
