"""House rules from a TOML file, as people really write one."""

import tomllib
import unicodedata
from pathlib import Path

from pinochle_client.profile.files import SWITCH_WORDS, read_small
from pinochle_client.text.i18n import _, from_server
from pinochle_client.text.trouble import Trouble
from pinochle_protocol.errors import Refusal
from pinochle_protocol.fields import GivenRules
from pinochle_protocol.house import PRESETS, parse_rules

LINE_LIMIT = 1000  # tomllib's work grows with the square of a dotted key's length
_TYPESET = str.maketrans("“”‘’", "\"\"''", "\ufeff\u200b\u200e\u200f")


def _as_meant(value: object) -> object:
    """A number or a switch, even if it was put in quotes."""
    if not isinstance(value, str):
        return value
    word = value.strip()
    return int(word) if word.isdecimal() else SWITCH_WORDS.get(word, word)


def _parsed(typed: str) -> GivenRules:
    text = unicodedata.normalize("NFKC", typed).translate(_TYPESET).lower()
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > LINE_LIMIT:
            raise ValueError(_("Line {line} has more than {n} characters.", line=number, n=LINE_LIMIT))
    given = tomllib.loads("".join(str(unicodedata.decimal(each, each)) for each in text))
    rules = given["rules"] if [*given] == ["rules"] and isinstance(given["rules"], dict) else given
    return {name: _as_meant(value) for name, value in rules.items()}


def read(source: str) -> GivenRules:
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
        problem = from_server(refusal.error)
    else:
        if rules:
            return rules
        problem = _("There are no rules in it.")
    raise Trouble(f"{source}: {problem}")
