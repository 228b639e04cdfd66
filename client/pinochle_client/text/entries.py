"""Who has entered a tournament with whom, and the words for it."""

from pinochle_client.text.i18n import _
from pinochle_protocol import pushes
from pinochle_protocol.standings import Entrant, Standings
from pinochle_protocol.text import name_key


def entry_of(event: Standings, name: str) -> Entrant | None:
    return next((each for each in event.entrants if name_key(each.name) == name_key(name)), None)


def _asks_for(entrant: Entrant | None, name: str) -> bool:
    return bool(entrant and entrant.partner and name_key(entrant.partner) == name_key(name))


def partner_of(event: Standings, name: str) -> str | None:
    """Only if each has picked the other."""
    own = entry_of(event, name)
    other = entry_of(event, own.partner) if own and own.partner else None
    return other.name if other and other is not own and _asks_for(other, name) else None


def inviters(event: Standings, name: str) -> list[str]:
    """Who has asked for this person, and has had no answer."""
    settled = partner_of(event, name), name
    return [each.name for each in event.entrants if _asks_for(each, name) and each.name not in settled]


def has_place(event: Standings, name: str) -> bool:
    return name not in event.bots and any(name in each.team for each in event.teams)


def wishes(event: Standings) -> dict[str, str]:
    """Whom each entrant has asked for, by the keys of their names."""
    return {name_key(each.name): name_key(each.partner or "") for each in event.entrants}


def lines(event: Standings) -> dict[str, str]:
    """By name, a line for each pair and for each person who is not in one."""
    asked, found = wishes(event), {}
    for each in event.entrants:
        own, other = name_key(each.name), name_key(each.partner or "")
        if other in ("", own):
            found[each.name] = each.name
        elif asked.get(other) != own:
            found[each.name] = _("{one} asks {other}", one=each.name, other=each.partner)
        elif own < other:
            found[each.name] = _("{one} and {other}", one=each.name, other=each.partner)
    return found


def own_entry(event: Standings, name: str) -> str:
    """Where this player's sign-up, or their request for a bot's place, stands."""
    if event.stage != "sign_up":
        asking = name in event.latecomers
        return _("You have asked for a bot's place. The organiser decides.") if asking else ""
    if partner := partner_of(event, name):
        return _("You are signed up, with {name}.", name=partner)
    if asking_me := inviters(event, name):
        return _("{name} asks to be your tournament partner.", name=asking_me[0])
    if (own := entry_of(event, name)) is None:
        return _("You are not signed up.")
    if own.partner and not _asks_for(own, name):
        return _("You are signed up. {name} has yet to pick you.", name=own.partner)
    return _("You are signed up, and will be given a partner.")


def news(push: pushes.Partner | pushes.Latecomer) -> str:
    """An invitation has none: it is put as a question, for as long as it stands."""
    match push:
        case pushes.Partner(name, "accepts"):
            return _("{name} is your partner in the tournament.", name=name)
        case pushes.Partner(name, "declines"):
            return _("{name} said no. You are still signed up, with no partner.", name=name)
        case pushes.Partner(name, "leaves"):
            return _("{name} is no longer your partner. You are still signed up.", name=name)
        case pushes.Latecomer("now"):
            return _("The organiser has given you a place in the tournament.")
        case pushes.Latecomer("next_deal"):
            return _("You have a place in the tournament, from the next deal.")
        case pushes.Latecomer("next_round"):
            return _("You have a place in the tournament, from the next round.")
        case pushes.Latecomer("never"):
            return _("The organiser has turned down your entry to the tournament.")
    return ""
