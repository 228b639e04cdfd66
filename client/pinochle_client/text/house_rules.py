"""House rules in words, and from a file. The client only names them; the server plays by them."""

import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from pinochle_client.net.connection import Trouble
from pinochle_client.profile.files import SWITCH_WORDS, read_small
from pinochle_client.text.i18n import _, from_server
from pinochle_protocol.errors import Refusal
from pinochle_protocol.house import DEFAULT, PRESETS, Rules, parse_rules

LINE_LIMIT = 1000  # tomllib's work grows with the square of a dotted key's length
_TYPESET = str.maketrans("“”‘’", "\"\"''", "\ufeff\u200b\u200e\u200f")


def labels() -> dict[str, str]:
    return {
        "target": _("Points to win"),
        "min_bid": _("Lowest bid"),
        "dealer_last": _("The dealer speaks last"),
        "pass_is_final": _("A pass is final"),
        "pass_cards": _("Cards passed to the declarer and back"),
        "must_trump": _("Must trump when unable to follow"),
        "must_beat": _("Must take the lead in a trick if able"),
        "meld_needs_trick": _("Melds count only with a trick"),
        "counters": _("Points for cards"),
        "marriage_in_run": _("A run's K and Q are also a marriage"),
        "throw_in": _("The declarer may give up before leading"),
    }


COUNTERS = {"simple": "A=10 10=10 K=10", "classic": "A=11 10=10 K=4 Q=3 J=2", "middle": "A=10 10=10 K=5 Q=5"}


def differences(rules: Rules) -> list[str]:
    """How these rules differ from the defaults."""
    changed = {name: value for name, value in asdict(rules).items() if value != getattr(DEFAULT, name)}
    return [
        labels()[name] + ("" if value is True else f": {COUNTERS.get(value, value)}")
        for name, value in changed.items()
    ]


def preset_name(rules: Rules) -> str | None:
    return next((name for name, preset in PRESETS.items() if preset == rules), None)


def _as_meant(value: object) -> object:
    """A number or a switch, even if it was put in quotes."""
    if not isinstance(value, str):
        return value
    word = value.strip()
    return int(word) if word.isdecimal() else SWITCH_WORDS.get(word, word)


def _parsed(typed: str) -> dict[str, Any]:
    text = unicodedata.normalize("NFKC", typed).translate(_TYPESET).lower()
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > LINE_LIMIT:
            raise ValueError(_("Line {line} has more than {n} characters.", line=number, n=LINE_LIMIT))
    given = tomllib.loads("".join(str(unicodedata.decimal(each, each)) for each in text))
    rules = given["rules"] if [*given] == ["rules"] and isinstance(given["rules"], dict) else given
    return {name: _as_meant(value) for name, value in rules.items()}


def read(source: str) -> dict[str, Any]:
    """A preset's name or a TOML file, as the `rules` of a request."""
    if source.lower() in PRESETS and not Path(source).is_file():
        return {"preset": source.lower()}
    try:
        rules = _parsed(read_small(Path(source)))
        parse_rules(rules)
    except FileNotFoundError:
        problem = _("There is no such file. The presets are: {presets}.", presets=", ".join(PRESETS))
    except OSError as error:
        problem = str(error.strerror)
    except (ValueError, RecursionError) as error:
        problem = _("Each line must be like target = 1500, or must_trump = true. {cause}", cause=error)
    except Refusal as refusal:
        problem = from_server(refusal.reply(None))
    else:
        if rules:
            return rules
        problem = _("There are no rules in it.")
    raise Trouble(f"{source}: {problem}")
