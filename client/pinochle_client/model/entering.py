"""Entering a tournament: picking a partner, answering an invitation, and asking for a bot's place."""

from collections.abc import Callable
from functools import partial

from pinochle_client.model.dialogs import Action, Question, confirmation, proposal
from pinochle_client.model.player import Player
from pinochle_client.model.queries import Picker, Wanted
from pinochle_client.text import entries
from pinochle_client.text.i18n import _
from pinochle_protocol import replies, requests
from pinochle_protocol.standings import OwnEntry, Standings
from pinochle_protocol.text import name_key

Step = requests.SignUp | requests.Withdraw
Newest = Callable[[], replies.Tournament | None]


def asking_first(own: OwnEntry, step: Step) -> Step | Question:
    """A step that would split this player's pair becomes a question."""
    partner = own.partner
    wanted = step.partner if isinstance(step, requests.SignUp) else None
    if partner is None or name_key(wanted or "") == name_key(partner):
        return step
    return confirmation(_("You and {name} are a team. Split it? They will be told.", name=partner), step)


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


def may_ask_for_a_place(event: Standings, own: OwnEntry) -> bool:
    return event.stage == "playing" and bool(event.bots) and not (own.latecomer or own.team)


class Partners(Picker[replies.Who]):
    """Who is here or away, to pick one."""

    def __init__(self, player: Player, newest: Newest) -> None:
        super().__init__(player)
        self.title, self.if_empty = _("Pick a partner"), _("Nobody else is here yet.")
        self._newest = newest

    def wanted(self) -> Wanted[replies.Who]:
        return Wanted(requests.Who(), version=self.player.session.standings_news)

    def _pick(self, own: OwnEntry, name: str) -> Step | Question:
        self.player.close(self)
        return asking_first(own, requests.SignUp(name))

    def choices(self) -> list[Action]:
        """Those who have a partner come last."""
        newest, who = self._newest(), self.reply
        if not (who and newest and newest.standings and newest.standings.stage == "sign_up"):
            return []
        paired = entries.partners(newest.standings)
        others = {*who.names} - {self.player.session.name}

        def label(name: str) -> str:
            marked = entries.marked_if_away(name, who.away)
            return _("{name} (with {other})", name=marked, other=paired[name]) if name in paired else marked

        return [
            Action(f"with {name}", label(name), partial(self._pick, newest.you, name))
            for name in sorted(others, key=lambda name: (name in paired, name_key(name)))
        ]


def steps(player: Player, event: Standings, own: OwnEntry, newest: Newest) -> list[Action]:
    """What this player can do about their own entry."""
    if may_ask_for_a_place(event, own):
        return [Action("ask", _("Ask for a bot's place"), requests.AskToJoin())]
    if own.latecomer:
        return [Action("withdraw", _("Withdraw"), requests.Withdraw())]
    if event.stage != "sign_up":
        return []
    offered = [
        Action("pair", _("Pick a partner"), partial(Partners, player, newest)),
        Action("alone", _("Sign up alone"), asking_first(own, requests.SignUp())),
    ]
    if own.entrant:
        offered.append(Action("withdraw", _("Withdraw"), asking_first(own, requests.Withdraw())))
    if question := invitation(own):
        offered.insert(0, Action("answer", _("Answer"), question))
    return offered
