"""House rules in words. The client only names them; the server plays by them."""

import operator

from msgspec.structs import astuple

from pinochle_client.text.i18n import _
from pinochle_client.text.scale import points
from pinochle_protocol.fields import FormName
from pinochle_protocol.house import DEFAULT, PRESETS, Rules
from pinochle_protocol.replies import Reference

IN_POINTS = ("target", "min_bid", "fifties_from", "meld_to_save", "tricks_to_save")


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


def labels(rules: Rules, reference: Reference) -> dict[str, str]:
    step = points(rules, reference.high_bid_step)
    return {
        "deck": _("Deck"),
        "players": _("Players"),
        "kitty": _("A kitty for the declarer"),
        "target": _("Points to win"),
        "hands": _("The game ends after this many hands"),
        "min_bid": _("Lowest bid"),
        "fifties_from": _("Bids go up by {n} above", n=step),
        "dealer_last": _("The dealer speaks last"),
        "pass_is_final": _("A pass is final"),
        "pass_cards": _("Cards passed to the declarer and back"),
        "must_trump": _("Must trump when unable to follow"),
        "must_beat": _("Must take the lead in a trick if able"),
        "meld_needs_trick": _("Melds count only with a trick"),
        "counters": _("Points for cards"),
        "marriage_in_run": _("A run's K and Q are also a marriage"),
        "throw_in": _("The declarer may give up before leading"),
        "marriage_for_trump": _("Trump needs a marriage"),
        "meld_to_save": _("Least in melds that scores"),
        "tricks_to_save": _("Least in tricks to score at all"),
        "short_scores": _("Scores without the last zero"),
    }


def counters(rules: Rules, reference: Reference) -> str:
    """What the cards count."""
    by_rank = reference.counters[rules.counters]
    counting = {rank.replace("T", "10"): points(rules, each) for rank, each in by_rank.items() if each}
    if len(values := set(counting.values())) == 1:
        return _("{n} for each {ranks}", n=values.pop(), ranks=", ".join(counting))
    return " ".join(f"{rank}={each}" for rank, each in counting.items())


def value(rules: Rules, name: str, reference: Reference) -> str:
    held = getattr(rules, name)
    if isinstance(held, bool):
        return _("on") if held else _("off")
    if name == "deck":
        return _("double") if held == "double" else _("single")
    if name == "hands" and not held:
        return _("off")
    if name in IN_POINTS:
        return points(rules, held) if held else _("off")
    return counters(rules, reference) if name == "counters" else str(held)


def differences(rules: Rules, reference: Reference, base: Rules = DEFAULT) -> list[str]:
    """How these rules differ from those."""
    return [
        label if getattr(rules, name) is True else f"{label}: {value(rules, name, reference)}"
        for name, label in labels(rules, reference).items()
        if getattr(rules, name) != getattr(base, name)
    ]


def nearest_preset(rules: Rules) -> str:
    return min(PRESETS, key=lambda name: sum(map(operator.ne, astuple(rules), astuple(PRESETS[name]))))


def in_brief(rules: Rules, reference: Reference) -> list[str]:
    """The preset that they are nearest to, and how they differ from it."""
    name = nearest_preset(rules)
    return [
        *([] if name == "default" else [presets()[name][0]]),
        *differences(rules, reference, PRESETS[name]),
    ]


def preset_name(rules: Rules) -> str | None:
    return next((name for name, preset in PRESETS.items() if preset == rules), None)
