"""Names as people paste them."""

import pytest

from pinochle_protocol.errors import Refusal
from pinochle_protocol.text import checked_message, checked_name, name_key, typed_key

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    "pasted", ["\u200eAnn", "An\u200fn", "Ann \u061c", "\u202a Ann\u202c", "\u2068Ann\u2069", "\ufeffAnn"]
)
def test_a_pasted_direction_mark_is_dropped(pasted):
    assert checked_name(pasted) == "Ann"
    assert typed_key(pasted) == name_key("Ann")


def test_the_flag_of_scotland_is_kept():
    assert checked_name(f"Ann {SCOTLAND}") == checked_message(f"Ann {SCOTLAND}") == f"Ann {SCOTLAND}"


@pytest.mark.parametrize(
    "name",
    ["\u200f", "Ann" + SCOTLAND[1:], SCOTLAND + "\U000e0061", "\u200e" * 90 + "Ann"],
    ids=["only a mark", "tags with no flag", "a tag after a flag", "past what a ban reads"],
)
def test_unseen_characters_hide_nothing(name):
    with pytest.raises(Refusal):
        checked_name(name)
