"""The settings file and the identity file, as people leave them."""

import json

import pytest

from pinochle_client.profile import settings
from pinochle_client.profile.identity import Identity, Saved
from pinochle_client.text import i18n
from pinochle_client.text.errors import ExplainedError

TEXT = '{\n  "name": "Zoë, } // #1",\n  "bell": false,\n  "level": "easy"\n}\n'


@pytest.fixture
def path(tmp_path):
    yield tmp_path / "settings.json"
    i18n.begin("en")


def load(path, data):
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return settings.load(path, {"LANG": "C"}, "someone")


@pytest.mark.parametrize(
    "data",
    [
        TEXT.replace('"easy"', '"easy",'),
        TEXT.replace('"easy"', '"easy", // for now\n /* "letters": true */ // "a'),
        TEXT.replace('"', "'").replace("false", "'False'"),
        TEXT.replace('"easy"', '"Easy"').replace('"bell": false', 'Bell:\u00a0"off"'),
        TEXT.replace("\n", "\r").encode("utf-8-sig"),
        TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
    ],
)
def test_settings_as_people_type_them_are_read_and_outlast_a_save(path, data):
    load(path, data).change(title=False)
    again = settings.load(path, {"LANG": "C"}, "someone")
    assert (again.name, again.bell, again.level, again.title) == ("Zoë, } // #1", False, "easy", False)
    assert len(json.loads(path.read_bytes())) == 4


def test_a_value_that_makes_no_sense_is_named_and_kept(path, capsys):
    loaded = load(path, TEXT.replace("easy", "easy."))
    loaded.change(title=False)
    assert (loaded.level, json.loads(path.read_bytes())["level"]) == ("expert", "easy.")
    assert "level is left at its default" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["AR", "ar_EG", "ar-EG", "Arabic"])
def test_the_names_of_arabic(path, name):
    assert load(path, json.dumps({"language": name})).language == "ar"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (TEXT.replace("false,", "false"), "line 4"),
        (TEXT.encode("cp1252"), "line 2: Not saved as UTF-8"),
        ("[1]", "line 1"),
        (TEXT.replace("false", "False"), 'line 3: Unexpected "F"'),
        (TEXT.replace('"easy"', "“easy”"), 'line 4: Unexpected "“"'),
        (TEXT.replace('"easy"', '"easy" # for now'), 'line 4: Unexpected "#"'),
        pytest.param('{"a":' + "[" * 8000 + "]" * 8000 + "}", "brackets", id="nested"),
        pytest.param("[" * 400_000, "16 KiB", id="too large"),
    ],
)
def test_an_unreadable_file_is_named_and_kept(path, data, cause):
    running = load(path, TEXT)
    with pytest.raises(ExplainedError, match=f"settings.json.*{cause}"):
        load(path, data)
    before = path.read_bytes()
    running.change(letters=True)
    assert (running.letters, path.read_bytes()) == (True, before)


@pytest.mark.parametrize(
    "text", ['{"a":' + "[" * 16_000, '{"token": "' + "a" * 9000 + '"}'], ids=["nested", "long token"]
)
def test_a_damaged_identity_is_a_new_one(tmp_path, cleanup, text):
    (file := tmp_path / "me.json").write_text(text, "utf-8")
    me = cleanup(Identity(file))
    assert (me.take(), me.saved) == (True, Saved())


def test_an_identity_file_has_a_size(tmp_path, cleanup):
    (file := tmp_path / "me.json").write_text(" " * 20_000, "utf-8")
    with pytest.raises(ExplainedError, match=r"me\.json is too large: the most is 16 KiB"):
        cleanup(Identity(file)).take()


def test_a_name_with_a_replacement_character_outlasts_a_save(path):
    load(path, TEXT).change(name="Zo\ufffd")
    assert load(path, path.read_bytes()).name == "Zo\ufffd"
