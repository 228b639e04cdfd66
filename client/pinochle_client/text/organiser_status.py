"""What the organiser sees of the server, in words."""

from collections.abc import Mapping
from typing import NamedTuple

from pinochle_client.text import entries, sides, standings_text, words
from pinochle_client.text.i18n import _
from pinochle_protocol import pushes, replies
from pinochle_protocol.standings import Standings
from pinochle_protocol.text import name_key
from pinochle_protocol.view import Listing


class Evening(NamedTuple):
    players: replies.Players
    tables: tuple[Listing, ...]
    standings: Standings | None
    overview: replies.Overview
    reference: replies.Reference


class Section(NamedTuple):
    title: str
    lines: list[str]


def unanswered(standings: Standings) -> list[str]:
    """A line for each invitation that has not been accepted."""
    wishes = entries.wishes(standings)
    return [
        _("{one} has invited {other}, who has not answered.", one=each.name, other=each.partner)
        for each in standings.entrants
        if each.partner and wishes.get(name_key(each.partner)) != name_key(each.name)
    ]


def name_and_absence(player: replies.Whereabouts) -> str:
    return player.name if player.address else _("{name} (away)", name=player.name)


def left_out(standings: Standings, players: replies.Players) -> list[str]:
    entered = {name_key(each.name) for each in standings.entrants}
    others = [name_and_absence(each) for each in players.players if name_key(each.name) not in entered]
    return [_("Not signed up: {names}", names=", ".join(others))] if others else []


def not_ready(standings: Standings) -> list[str]:
    """Those who have signed up, and could not begin now."""
    lines = []
    if standings.away:
        lines.append(_("Signed up, but away: {names}.", names=", ".join(standings.away)))
    if standings.in_other_games:
        lines.append(_("Signed up, but in another game: {names}.", names=", ".join(standings.in_other_games)))
    return lines


def start_anyway() -> str:
    return _("Their tables wait up to 90 s, and then bots play for them. Start anyway?")


def _sign_ups(standings: Standings, players: replies.Players) -> list[str]:
    lines = [
        _("Team: {one} and {other}", one=one, other=other)
        for one, other in entries.partners(standings).items()
        if name_key(one) < name_key(other)
    ]
    lines += unanswered(standings)
    if standings.mixer and standings.entrants:
        lines.append(_("Signed up: {names}", names=", ".join(each.name for each in standings.entrants)))
    elif alone := [each.name for each in standings.entrants if not each.partner]:
        lines.append(_("To be given a partner: {names}", names=", ".join(alone)))
    return [*lines, *not_ready(standings), *left_out(standings, players)]


def tournament(evening: Evening) -> list[str]:
    if (standings := evening.standings) is None:
        return [_("There is no tournament.")]
    lines = [standings_text.headline(standings), words.terms(standings.options, evening.reference)]
    if standings.stage == "sign_up":
        return [*lines, *_sign_ups(standings, evening.players)]
    if standings.latecomers:
        lines.append(_("Asking for a place: {names}", names=", ".join(standings.latecomers)))
    for each in standings.tables:
        values = {"number": each.number, "played": each.played, "names": ", ".join(each.seats)}
        line = _("Table {number}, {played} of {deals} deals played: {names}", **values, deals=standings.deals)
        lines.append(line)
    return [
        *lines,
        *(f"{place}. {team}  {score}" for place, team, score in standings_text.standing_rows(standings)),
    ]


def _awaited(each: replies.Awaited, numbers: Mapping[str, int]) -> str:
    parts = [each.name, _("Table {id}", id=numbers.get(each.table, each.table))]
    if each.away:
        parts.append(_("away"))
    if each.seconds is not None:
        parts.append(_("{n} s left", n=each.seconds))
    return " · ".join(parts)


def _new_device(device: pushes.NewDevice) -> str:
    return _("{name}, with code {code}", name=device.name, code=device.code)


def table(listing: Listing) -> str:
    state = {"waiting": _("not started"), "over": _("Game over")}.get(listing.phase, _("playing"))
    return f"{words.table_title(listing.number)} ({state}): {sides.occupants(listing)}"


def _players(players: replies.Players) -> list[str]:
    groups = {
        _("In the lobby"): [each for each in players.players if each.address and not each.table],
        _("At a table"): [each for each in players.players if each.address and each.table],
        _("Away"): [each for each in players.players if not each.address],
    }
    lines = [f"{title}: {', '.join(each.name for each in group)}" for title, group in groups.items() if group]
    return [*lines, _("and {n} more", n=players.omitted)] if players.omitted else lines


def ban(banned: replies.Banned) -> str:
    return f"{banned.name} ({banned.address})" if banned.address else banned.name


def sections(evening: Evening) -> list[Section]:
    """What may need an order comes first. A section with nothing to say is left out."""
    standings = evening.standings
    overview = evening.overview
    numbers = {each.table: each.number for each in evening.tables}
    settings = [
        f"{_('Play now')}: {words.terms(overview.play_now, evening.reference)}",
        _("A password is needed to join.") if overview.locked else _("No password is needed to join."),
    ]
    found = [
        Section(_("New devices"), [*map(_new_device, overview.new_devices)]),
        Section(
            _("Latecomers"), [", ".join(standings.latecomers)] if standings and standings.latecomers else []
        ),
        Section(_("Waiting for"), [_awaited(each, numbers) for each in overview.awaited]),
        Section(_("Players"), _players(evening.players) or [_("Nobody is here.")]),
        Section(_("Tournament"), tournament(evening) if standings else []),
        Section(_("Tables"), [table(each) for each in evening.tables]),
        Section(_("Banned"), [*map(ban, overview.bans)]),
        Section(_("Settings"), settings),
    ]
    return [each for each in found if each.lines]


def as_lines(evening: Evening) -> list[str]:
    return [line for title, lines in sections(evening) for line in (f"{title}:", *(f"  {x}" for x in lines))]
