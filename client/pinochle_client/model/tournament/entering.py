"""Entering a tournament: picking a partner, answering an invitation, and asking for a bot's place."""

from collections.abc import Callable
from functools import partial

from pinochle_client.model.action import Action, shortcut
from pinochle_client.model.blocks import Block, Buttons, Paragraph
from pinochle_client.model.page import Query, Wanted
from pinochle_client.model.player import Player
from pinochle_client.model.questions import Question, confirmation, proposal
from pinochle_client.text import entries
from pinochle_client.text.i18n import _
from pinochle_protocol import replies, requests
from pinochle_protocol.standings import OwnEntry, Standings
from pinochle_protocol.text import name_key

Step = requests.SignUp | requests.Withdraw | requests.SitOut
Newest = Callable[[], replies.Tournament | None]


def asking_first(own: OwnEntry, step: Step) -> Step | Question:
    """A step that would split this player's pair becomes a question."""
    wanted = step.partner if isinstance(step, requests.SignUp) else None
    if own.partner is None or name_key(wanted or "") == name_key(own.partner):
        return step
    return confirmation(_("You and {name} are a team. Split it? They will be told.", name=own.partner), step)


def invitation(own: OwnEntry) -> Question | None:
    """The oldest that is unanswered. It comes with the standings, so it outlasts a lost link."""
    if not own.inviters:
        return None
    name = own.inviters[0]
    if own.partner:
        text = _("Leave {partner}, and be {name}'s tournament partner?", partner=own.partner, name=name)
    else:
        text = _("{name} asks to be your tournament partner. Agree?", name=name)
    return proposal(text, requests.SignUp(name), requests.Decline(name))


def _may_ask_for_a_place(standings: Standings, own: OwnEntry) -> bool:
    return standings.stage == "playing" and bool(standings.bots) and not (own.latecomer or own.team)


class People(Query[replies.Who]):
    """Who is here or away. During a sign-up, any of them can be picked as a partner."""

    hides_turn = True
    fills_screen = True

    def __init__(self, player: Player, newest: Newest) -> None:
        super().__init__(player, _("Pick a partner"))
        self._newest = newest

    def wanted(self) -> Wanted[replies.Who]:
        return Wanted(requests.Who(), version=self.player.known.standings_changes)

    def _pick(self, own: OwnEntry, name: str) -> Step | Question:
        self.player.close(self)
        return asking_first(own, requests.SignUp(name))

    def blocks_of(self, reply: replies.Who) -> list[Block]:
        labels = {name: entries.marked_if_away(name, reply.away) for name in reply.names}
        newest = self._newest()
        if (
            not (newest and newest.standings and newest.standings.stage == "sign_up")
            or newest.standings.mixer
        ):
            return [Paragraph(_("Here: {names}.", names=", ".join(labels.values())))]
        labels.pop(self.player.session.link.name, None)
        paired = entries.partners(newest.standings)
        for name in labels.keys() & paired:
            labels[name] = _("{name} (with {other})", name=labels[name], other=paired[name])
        unpaired_first = sorted(labels, key=lambda name: (name in paired, name_key(name)))
        picks = [
            Action(f"with {name}", labels[name], partial(self._pick, newest.you, name))
            for name in unpaired_first
        ]
        return [Buttons(picks) if picks else Paragraph(_("Nobody else is here yet."))]


def _steps_in_mixer(standings: Standings, own: OwnEntry) -> list[Action]:
    if not standings.takes_entries:
        return []
    if own.entrant is None:
        return [Action("alone", _("Join the mixer"), requests.SignUp(), ("s",), look="primary")]
    next_round = Action("sitout", _("Sit out the next round"), requests.SitOut(), ("o",))
    if own.sitting_out:
        next_round = Action("alone", _("Play the next round after all"), requests.SignUp(), ("s",))
    going = confirmation(f"{_('A bot will finish your round.')} {_('Go anyway?')}", requests.Withdraw())
    return [
        next_round,
        Action("withdraw", _("Leave the mixer"), going if own.team else requests.Withdraw(), ("w",)),
    ]


def steps(player: Player, standings: Standings, own: OwnEntry, newest: Newest) -> list[Action]:
    """What this player can do about their own entry."""
    if standings.mixer:
        return _steps_in_mixer(standings, own)
    withdraw = Action("withdraw", _("Withdraw"), asking_first(own, requests.Withdraw()), ("w",))
    if _may_ask_for_a_place(standings, own):
        return [Action("ask", _("Ask for a bot's place"), requests.AskToJoin(), ("a",))]
    if standings.stage != "sign_up":
        return [withdraw] if own.latecomer else []
    question = invitation(own)
    return [
        *([Action("answer", _("Answer"), question)] if question else []),
        Action("pair", _("Pick a partner"), partial(People, player, newest), ("p",)),
        Action("alone", _("Sign up alone"), asking_first(own, requests.SignUp()), ("s",)),
        *([withdraw] if own.entrant else []),
    ]


async def _take(player: Player, step: Step) -> None:
    session = player.session
    found = await session.ask(requests.Standings())
    if (
        found.standings
        and isinstance(step, requests.SignUp)
        and _may_ask_for_a_place(found.standings, found.you)
    ):
        await session.ask(requests.AskToJoin())
    elif isinstance(question := asking_first(found.you, step), Question):
        player.open(question)
    else:
        await session.ask(step)
        session.say(_("Done."))


def shortcuts(player: Player, newest: Newest) -> list[Action]:
    sign_up = _("Enter the tournament, or take your seat in it")
    return [
        shortcut("who", _("Who is here, to pick a partner from"), lambda text: People(player, newest)),
        shortcut("signup [PARTNER]", sign_up, lambda name: _take(player, requests.SignUp(name or None))),
        shortcut("sitout", _("Sit out the next round"), lambda text: _take(player, requests.SitOut())),
        shortcut("withdraw", _("Withdraw"), lambda text: _take(player, requests.Withdraw())),
    ]
