"""House rules from a TOML file, and to one."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path

import tomli_w

from pinochle_client.profile import rules_faults
from pinochle_client.profile.files import SWITCH_WORDS, read_small
from pinochle_client.text.errors import ExplainedError
from pinochle_client.text.house_rules import over_preset
from pinochle_client.text.i18n import _
from pinochle_client.text.nearest_name import set_called, suggestion
from pinochle_protocol.fields import GivenRules
from pinochle_protocol.house import PRESETS, NamedRules, Rules, changed
from pinochle_protocol.text import printable

LINE_LIMIT = 1000  # tomllib's work grows with the square of a dotted key's length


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
    if isinstance(given.get("rules"), dict) and given["rules"].keys().isdisjoint(given):
        given |= given.pop("rules")
    if isinstance(melds := given.get("meld_points"), dict):
        given["meld_points"] = {name: _as_meant(value) for name, value in melds.items()}
    return {name: _as_meant(value) for name, value in given.items()}


def _located(fault: rules_faults.Fault, text: str) -> str:
    """tomllib keeps no positions, so the line is found by its key."""
    key = re.compile(rf"""(^|[\s{{,.\["']){re.escape(fault.key)}["']?\s*[=.\]]""")
    for number, line in enumerate(text.lower().split("\n"), 1):
        if key.search(line.partition("#")[0]):
            return _("Line {line}: {problem}", line=number, problem=fault.text)
    return fault.text


def _not_found(source: str, saved: Sequence[NamedRules]) -> str:
    names = [*PRESETS, *(each.name for each in saved)]
    text = _("There is no such file. The presets are: {presets}.", presets=", ".join(names))
    return f"{text} {suggestion(source, names)}"


def read(source: str, saved: Sequence[NamedRules] = ()) -> GivenRules:
    """A TOML file, or the name of a preset or of a saved set, as the `rules` of a request."""
    try:
        if not Path(source).is_file():
            if source.lower() in PRESETS:
                return {"preset": source.lower()}
            if named := set_called(source, saved):
                return changed(named.rules)
        text = read_small(Path(source))
        rules = _parsed(text)
    except FileNotFoundError:
        problem = _not_found(source, saved)
    except OSError as error:
        problem = str(error.strerror)
    except (ValueError, RecursionError) as error:
        problem = _("Each line must be like target = 1500, or must_trump = true. {cause}", cause=error)
    else:
        fault = rules_faults.first_fault(rules)
        if rules and not fault:
            return rules
        problem = _located(fault, text) if fault else _("There are no rules in it.")
    raise ExplainedError(f"{source}: {printable(problem).strip()}")


def written(rules: Rules) -> str:
    return tomli_w.dumps(over_preset(rules))
