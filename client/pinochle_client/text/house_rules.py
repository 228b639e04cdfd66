"""House rules in words. The client only names them; the server plays by them."""

from msgspec.structs import asdict

from pinochle_client.text.i18n import _
from pinochle_protocol.house import DEFAULT, PRESETS, Rules
from pinochle_protocol.replies import Reference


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


def counters(scheme: str, reference: Reference | None) -> str:
    """What the cards count. A server that does not say leaves only the scheme's name."""
    points = reference.counters.get(scheme) if reference else None
    if not points:
        return scheme
    counting = {rank.replace("T", "10"): each for rank, each in points.items() if each}
    if len(values := set(counting.values())) == 1:
        return _("{n} for each {ranks}", n=values.pop(), ranks=", ".join(counting))
    return " ".join(f"{rank}={each}" for rank, each in counting.items())


def differences(rules: Rules, reference: Reference | None) -> list[str]:
    """How these rules differ from the defaults."""
    lines = []
    for name, value in asdict(rules).items():
        if value != getattr(DEFAULT, name):
            shown = counters(value, reference) if name == "counters" else value
            lines.append(labels()[name] if value is True else f"{labels()[name]}: {shown}")
    return lines


def preset_name(rules: Rules) -> str | None:
    return next((name for name, preset in PRESETS.items() if preset == rules), None)
