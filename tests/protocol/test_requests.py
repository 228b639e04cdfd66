import pytest

from pinochle_protocol import requests
from pinochle_protocol.address import Address, parse_address
from pinochle_protocol.errors import Refusal
from pinochle_protocol.text import checked_name, name_key


def test_unknown_fields_are_ignored():
    assert requests.parse({"type": "add_bot", "seat": 2, "hat": [b"x"]}) == requests.AddBot(2)


@pytest.mark.parametrize(
    ("message", "field"),
    [
        ({"type": "bid", "turn": 1}, "amount"),
        ({"type": "bid", "turn": True, "amount": 10}, "turn"),
        ({"type": "bid", "turn": 1, "amount": 10.0}, "amount"),
        ({"type": "sit", "table": b"abcd"}, "table"),
        ({"type": "sit", "table": "abcd", "seat": 4}, "seat"),
        ({"type": "play", "turn": 1, "card": "AS\n"}, "card"),
        ({"type": "trump", "turn": 1, "suit": "\x1b" * 9000}, "suit"),
        ({"type": "create", "turn_seconds": 3601}, "turn_seconds"),
        ({"type": "create", "on_timeout": "cry"}, "on_timeout"),
        ({"type": "ping", "id": True}, "id"),
        ({"type": "move", "turn": 1}, "type"),
        ({"type": ["ping"]}, "type"),
    ],
)
def test_a_malformed_request_names_its_field(message, field):
    with pytest.raises(Refusal, match=field) as refused:
        requests.parse(message)
    assert refused.value.code == "malformed"
    assert str(refused.value).isprintable()
    assert len(str(refused.value)) < 250


@pytest.mark.parametrize(
    "name", ["", "  ", "x" * 21, "a\nb", "\x1b[31m", "a\u202eb", "a\u2066b", "\u200d", "\u3164"]
)
def test_bad_names(name):
    with pytest.raises(Refusal) as refused:
        checked_name(name)
    assert refused.value.code == "name"


@pytest.mark.parametrize("name", ["x" * 20, "語" * 20, "e\u0301" * 20, "محمد", "علی\u200cرضا", "<b>&{0}%s"])
def test_good_names(name):
    assert checked_name(name) == name


@pytest.mark.parametrize(
    ("one", "other"), [("Zoë", "ZOE\u0308"), ("Straße", "STRASSE"), ("Ａnn", "an\u200dn")]
)
def test_names_that_are_the_same(one, other):
    assert name_key(one) == name_key(other) != name_key("Zoe")


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("pi.local", Address("pi.local", 7466)),
        ("10.0.0.2:99", Address("10.0.0.2", 99)),
        ("::1", Address("::1", 7466)),
        ("[fe80::1%eth0]:99", Address("fe80::1%eth0", 99)),
    ],
)
def test_addresses(text, address):
    assert parse_address(text) == address == parse_address(str(address))


@pytest.mark.parametrize(
    "text", ["", ":7466", "host:", "host:0", "host:70000", "host:x", "[::1", "[::1]x", "a b"]
)
def test_bad_addresses(text):
    with pytest.raises(ValueError):
        parse_address(text)
