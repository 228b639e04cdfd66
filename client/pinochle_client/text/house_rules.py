"""House rules in words. The client only names them; the server plays by them."""

import operator

from msgspec import to_builtins
from msgspec.structs import asdict, astuple

from pinochle_client.text.i18n import _
from pinochle_client.text.meld_names import meld_name
from pinochle_client.text.rule_words import Words, by_rule
from pinochle_client.text.scale import points
from pinochle_protocol.fields import FormName, GivenRules
from pinochle_protocol.house import DEFAULT, IN_POINTS, NEEDS, PRESETS, REDEALING_RULES, Rules, changed
from pinochle_protocol.meld_points import MULTIPLES
from pinochle_protocol.replies import Reference


def presets() -> dict[str, tuple[str, str]]:
    """Each one's name, and a line about it."""
    return {
        "default": (_("Partnership"), _("two teams, one deck; the simplest")),
        "racehorse": (_("Racehorse"), _("two teams; partners pass four cards")),
        "double-deck": (_("Double deck"), _("two teams, 20 cards each, big melds")),
        "three-handed": (_("Three-handed"), _("three play alone, with a kitty")),
    }


def preset_line(name: str) -> str:
    return ": ".join(presets()[name])


def form_name(form: FormName) -> str:
    return {
        "single-deck": _("Partnership"),
        "single-deck-kitty": _("Partnership, with a kitty"),
        "double-deck": _("Double deck"),
        "three-handed": _("Three-handed"),
        "three-handed-no-kitty": _("Three-handed, with no kitty"),
    }[form]


def counters(rules: Rules, reference: Reference) -> str:
    """What the cards count."""
    by_rank = reference.counters[rules.counters]
    counting = {rank.replace("T", "10"): points(rules, each) for rank, each in by_rank.items() if each}
    if len(values := set(counting.values())) == 1:
        return _("{n} for each {ranks}", n=values.pop(), ranks=", ".join(counting))
    return " ".join(f"{rank}={each}" for rank, each in counting.items())


def meld_values(rules: Rules, reference: Reference) -> dict[str, int]:
    """Of every meld that this deck has, by its name in `meld_points`."""
    return {
        multiple + name: each
        for name, values in rules.meld_points.over(reference.decks[rules.deck].melds).items()
        for multiple, each in zip(MULTIPLES, values, strict=False)
    }


def value(rules: Rules, name: str, words: Words, reference: Reference) -> str:
    held = getattr(rules, name)
    if isinstance(held, bool):
        return _("on") if held else _("off")
    if name == "counters":
        return counters(rules, reference)
    if name == "meld_points":
        own = changed(rules).get(name, {})
        return ", ".join(f"{meld_name(meld)} {points(rules, each)}" for meld, each in own.items())
    return words.values.get(held) or (points(rules, held) if name in IN_POINTS else str(held))


def differences(rules: Rules, reference: Reference, base: Rules = DEFAULT) -> list[str]:
    """How these rules differ from those."""
    if rules == base:
        return []
    return [
        words.label
        if getattr(rules, name) is True
        else f"{words.label}: {value(rules, name, words, reference)}"
        for name, words in by_rule(rules).items()
        if getattr(rules, name) != getattr(base, name)
    ]


def why_not(rules: Rules, name: str, other: str) -> str:
    """For a pair that `house.conflict` gives."""
    words = by_rule(rules)
    labels = {"rule": words[name].label, "other": words[other].label}
    if NEEDS.get(name) == other:
        return _('"{rule}" can be changed only with "{other}" on.', **labels)
    if other == "min_bid":
        return _('"{rule}" must be less than "{other}".', **labels)
    return _('"{rule}" and "{other}" cannot go together as they are set.', **labels)


def not_in_tournaments(rules: Rules) -> str:
    """What a tournament would have to leave out, if anything."""
    labels = [f'"{by_rule(rules)[name].label}"' for name in changed(rules) if name in REDEALING_RULES]
    text = _(
        "A tournament's tables all play the same deals, so it cannot deal again: {rules}.",
        rules=", ".join(labels),
    )
    return text if labels else ""


def nearest_preset(rules: Rules) -> str:
    return min(PRESETS, key=lambda name: sum(map(operator.ne, astuple(rules), astuple(PRESETS[name]))))


def over_preset(rules: Rules) -> GivenRules:
    """As the nearest preset, and what differs from it."""
    preset = nearest_preset(rules)
    own = {name: held for name, held in asdict(rules).items() if held != getattr(PRESETS[preset], name)}
    return {"preset": preset, **to_builtins(own)}


def in_brief(rules: Rules, reference: Reference) -> list[str]:
    """The preset that they are nearest to, and how they differ from it."""
    name = nearest_preset(rules)
    return [
        *([] if name == "default" else [presets()[name][0]]),
        *differences(rules, reference, PRESETS[name]),
    ]


def summary(rules: Rules, reference: Reference) -> str:
    return "; ".join(in_brief(rules, reference)) or presets()["default"][0]
