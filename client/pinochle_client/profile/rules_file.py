"""House rules from a TOML file."""

import tomllib
from pathlib import Path

from pinochle_client.profile.files import SWITCH_WORDS, read_small
from pinochle_client.text import scale
from pinochle_client.text.errors import ExplainedError
from pinochle_client.text.i18n import _, from_server
from pinochle_protocol.errors import Refusal
from pinochle_protocol.fields import GivenRules
from pinochle_protocol.house import PRESETS, parse_rules

LINE_LIMIT = 1000  # tomllib's work grows with the square of a dotted key's length

# Under short scores, these make sense only with a zero added: a game of one hand, or bids that start at 5.
_ONLY_SHORT = {
    "target": range(1, 300),
    "min_bid": range(11, 100),
    "fifties_from": range(1, 101),
    "meld_to_save": range(1, 50),
    "tricks_to_save": range(11, 26),
}
_ONLY_SHORT_BY_DECK = {"single": _ONLY_SHORT, "double": {**_ONLY_SHORT, "target": range(1, 1000)}}


def _as_meant(value: object) -> object:
    """A number or a switch, even if it was put in quotes."""
    if not isinstance(value, str):
        return value
    word = value.strip()
    return int(word) if word.isdecimal() else SWITCH_WORDS.get(word, word)


def _parsed(text: str) -> GivenRules:
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > LINE_LIMIT:
            raise ValueError(_("Line {line} has more than {n} characters.", line=number, n=LINE_LIMIT))
    given = tomllib.loads(text.lower() + "\n")  # with a last newline, every error has a line
    rules = given["rules"] if [*given] == ["rules"] and isinstance(given["rules"], dict) else given
    return {name: _as_meant(value) for name, value in rules.items()}


def _corrections(given: GivenRules) -> list[str]:
    """The lines to write in place of those that give points in their short form."""
    rules = parse_rules({name: value for name, value in given.items() if name not in _ONLY_SHORT})
    only_short = _ONLY_SHORT_BY_DECK[rules.deck] if rules.short_scores else {}
    return [
        f"{name} = {scale.typed(rules, value)}"
        for name, value in given.items()
        if type(value) is int and value in only_short.get(name, ())
    ]


def read(source: str) -> GivenRules:
    """A preset's name or a TOML file, as the `rules` of a request."""
    if source.lower() in PRESETS and not Path(source).is_file():
        return {"preset": source.lower()}
    try:
        rules = _parsed(read_small(Path(source)))
        if corrections := _corrections(rules):
            text = _("Scores are short in this game, but a file keeps their last zero. Write:")
            raise ExplainedError(f"{source}: {text} {', '.join(corrections)}")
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
    raise ExplainedError(f"{source}: {problem}")
