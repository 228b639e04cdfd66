import re

import polib
import pytest

from pinochle_client.text import i18n
from pinochle_protocol.errors import Refusal
from tests.support.sentences import LANGUAGES, sentences
from tests.support.tables import table_at


@pytest.mark.parametrize("language", i18n.languages()[1:])
def test_every_sentence_is_translated_with_its_values(language):
    catalog = {entry.msgid: entry.msgstr for entry in polib.pofile(LANGUAGES / f"{language}.po")}
    assert catalog.keys() == set(sentences())
    for english, translated in catalog.items():
        assert translated
        assert set(re.findall("{.*?}", translated)) == set(re.findall("{.*?}", english))


@pytest.mark.parametrize(
    ("environment", "language"),
    [({"LANG": "ar_EG.UTF-8"}, "ar"), ({"LANG": "ar", "LC_ALL": "C"}, "en"), ({"LANGUAGE": "fr:ar"}, "ar")],
)
def test_the_locale_chooses(environment, language):
    assert i18n.of_locale(environment) == language


@pytest.mark.parametrize(
    ("name", "language"),
    [("Arabic_Saudi Arabia", "ar"), ("Arabic (Egypt)", "ar"), ("ar-SA", "ar"), ("Armenian_Armenia", "en")],
)
def test_windows_names_its_locales_in_words(monkeypatch, name, language):
    monkeypatch.setattr(i18n.locale, "getlocale", lambda: (name, "1256"))
    assert i18n.of_locale({}) == language


def test_melds_and_refusals_in_arabic(stage):
    shown = stage(table_at("play"), language="ar")
    assert "سلسلة" in shown.text
    refusal = Refusal("illegal", "You must follow suit: {suit} were led.", suit="clubs").error
    assert shown._context.run(i18n.from_server, refusal) == "عليك اتباع النوع: المطلوب سباتي."
