"""Who has entered a tournament with whom, and the words for it."""

from collections.abc import Collection

from pinochle_client.text.i18n import _
from pinochle_protocol import pushes
from pinochle_protocol.standings import OwnEntry, Standings
from pinochle_protocol.text import name_key


def wishes(standings: Standings) -> dict[str, str]:
    """Whom each entrant has asked for, by the keys of their names."""
    return {name_key(each.name): name_key(each.partner or "") for each in standings.entrants}


def partners(standings: Standings) -> dict[str, str]:
    """By name, the partner of each entrant who has one: each has picked the other."""
    asked = wishes(standings)
    names = {name_key(each.name): each.name for each in standings.entrants}
    return {
        names[one]: names[other] for one, other in asked.items() if one != other and asked.get(other) == one
    }


def marked_if_away(name: str, away: Collection[str]) -> str:
    return _("{name} (away)", name=name) if name in away else name


def lines(standings: Standings) -> dict[str, str]:
    """By name, a line for each pair and for each person who is not in one."""
    asked = wishes(standings)
    found = {}
    for each in standings.entrants:
        own = name_key(each.name)
        other = name_key(each.partner or "")
        if other in ("", own):
            found[each.name] = each.name
        elif asked.get(other) != own:
            found[each.name] = _("{one} asks {other}", one=each.name, other=each.partner)
        elif own < other:
            found[each.name] = _("{one} and {other}", one=each.name, other=each.partner)
    return found


def _own_in_mixer(standings: Standings, own: OwnEntry) -> str:
    if not standings.takes_entries:
        return ""
    if own.entrant is None:
        return _("You are not signed up.")
    if own.sitting_out:
        return _("You are sitting out the next round.")
    return "" if own.team else _("You are in, from the next round.")


def own_entry(standings: Standings, own: OwnEntry) -> str:
    """Where this player's sign-up, or their request for a bot's place, stands."""
    if standings.mixer:
        return _own_in_mixer(standings, own)
    if standings.stage != "sign_up":
        return _("You have asked for a bot's place. The organiser decides.") if own.latecomer else ""
    if own.partner:
        return _("You are signed up, with {name}.", name=own.partner)
    if own.inviters:
        return _("{name} asks to be your tournament partner.", name=own.inviters[0])
    if own.entrant is None:
        return _("You are not signed up.")
    if own.entrant.partner and name_key(own.entrant.partner) != name_key(own.entrant.name):
        return _("You are signed up. {name} has yet to pick you.", name=own.entrant.partner)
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
