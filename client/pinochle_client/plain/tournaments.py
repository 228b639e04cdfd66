"""The typed commands that concern a tournament."""

from collections.abc import Awaitable, Callable

from pinochle_client.model import entering
from pinochle_client.model.dialogs import Action, Question
from pinochle_client.model.player import Player
from pinochle_client.model.tournament import how_to_join, require_kept
from pinochle_client.text import entries, standings
from pinochle_client.text.i18n import _
from pinochle_client.text.trouble import Miswritten
from pinochle_protocol import requests
from pinochle_protocol.standings import OwnEntry, Standings


def _joined(row: list[object]) -> str:
    return ", ".join(map(str, row))


def _page(player: Player, event: Standings, own: OwnEntry) -> list[str]:
    lines = [standings.headline(event)]
    if not player.onlooker:
        lines.append(entries.own_entry(event, own))
        if entering.may_ask_for_a_place(event, own):
            lines.append(_("Type signup to ask for a bot's place."))
    lines += map(_joined, standings.standing_rows(event)) if event.teams else entries.lines(event).values()
    lines += (standings.table_line(event, table) for table in event.tables)
    return [*filter(None, [*lines, *standings.remarks(event), how_to_join(player.session, event)])]


async def show(player: Player, deal: str, key: str | None = None) -> list[str]:
    """The standings, or with a deal's number its results."""
    if not deal:
        found = await player.session.ask(requests.Standings(key))
        return (
            _page(player, found.standings, found.you) if found.standings else [_("There is no tournament.")]
        )
    if not (deal.isdecimal() and len(deal) < 5 and int(deal)):
        raise Miswritten
    reply = await player.session.ask(requests.DealResults(int(deal), key))
    return [_joined(standings.result_row(result, reply.rules)) for result in reply.results]


async def past(player: Player, text: str) -> list[str]:
    require_kept(player.session)
    if text:
        key, _space, deal = text.partition(" ")
        return await show(player, deal.strip(), key)
    listed = (await player.session.ask(requests.Tournaments())).tournaments
    lines = [f"{each.id}, {standings.summary(each)}" for each in listed]
    return lines or [_("No tournament has been played.")]


async def who(player: Player, text: str) -> list[str]:
    if player.session.reference is None:
        return [_("This server is too old to say who is here.")]
    found = await player.session.ask(requests.Who())
    return [
        _("Here: {names}.", names=", ".join(entries.marked_if_away(name, found.away) for name in found.names))
    ]


async def _take(player: Player, step: entering.Step) -> Action | list[str]:
    session = player.session
    found = await session.ask(requests.Standings())
    event = found.standings
    if event and isinstance(step, requests.SignUp) and entering.may_ask_for_a_place(event, found.you):
        await session.ask(requests.AskToJoin())
        return [_("You have asked for a bot's place. The organiser decides.")]
    if isinstance(question := entering.asking_first(found.you, step), Question):
        return Action("split", "", question)
    await session.ask(step)
    return [_("Done.")]


async def sign_up(player: Player, partner: str) -> Action | list[str]:
    return await _take(player, requests.SignUp(partner or None))


async def withdraw(player: Player, text: str) -> Action | list[str]:
    return await _take(player, requests.Withdraw())


def commands() -> list[tuple[str, str, Callable[[Player, str], Awaitable[Action | list[str]]]]]:
    """How each is written, what it is for, and what runs it."""
    return [
        ("standings [DEAL]", _("The tournament, or one deal's results"), show),
        ("tournaments [ID [DEAL]]", _("Past tournaments, or one of them"), past),
        ("who", _("Who is here, to pick a partner from"), who),
        ("signup [PARTNER]", _("Enter the tournament, or take your seat in it"), sign_up),
        ("withdraw", _("Withdraw"), withdraw),
    ]
