"""Entering a tournament: picking a partner, answering an invitation, and asking for a bot's place."""

from collections.abc import Callable
from functools import partial

from pinochle_client.model.dialogs import Action, Dialog, Question, TextQuestion, confirmation, proposal
from pinochle_client.model.player import Player
from pinochle_client.model.queries import Picker, Wanted
from pinochle_client.text import entries
from pinochle_client.text.i18n import _
from pinochle_protocol import replies, requests
from pinochle_protocol.standings import Standings
from pinochle_protocol.text import name_key

Step = requests.SignUp | requests.Withdraw
Newest = Callable[[], Standings | None]


def asking_first(event: Standings, me: str, step: Step) -> Step | Question:
    """A step that would split this player's pair becomes a question."""
    partner = entries.partner_of(event, me) if event.stage == "sign_up" else None
    wanted = step.partner if isinstance(step, requests.SignUp) else None
    if partner is None or name_key(wanted or "") == name_key(partner):
        return step
    return confirmation(_("You and {name} are a team. Split it? They will be told.", name=partner), step)


def invitation(player: Player, event: Standings | None) -> Question | None:
    """The oldest that is unanswered. It comes from the standings, so it outlasts a lost link."""
    session = player.session
    if not (event and event.stage == "sign_up" and session.reference):
        return None
    if (name := next(iter(entries.inviters(event, session.name)), None)) is None:
        return None
    if partner := entries.partner_of(event, session.name):
        text = _("Leave {partner}, and be {name}'s tournament partner?", partner=partner, name=name)
    else:
        text = _("{name} asks to be your tournament partner. Agree?", name=name)
    return proposal(text, requests.SignUp(name), requests.Decline(name))


def is_lapsed(dialog: Dialog, standing: Question | None) -> bool:
    """Whether it puts an invitation other than the one that stands."""
    if not isinstance(dialog, Question) or (standing and dialog.text == standing.text):
        return False
    return any(isinstance(answer.does, requests.Decline) for answer in dialog.answers)


def may_ask_for_a_place(event: Standings, me: str) -> bool:
    """The first release's server lists no bots' places, and so is never asked."""
    waiting = me in event.latecomers or entries.has_place(event, me)
    return event.stage == "playing" and bool(event.bots) and not waiting


class Partners(Picker[replies.Who]):
    """Who is here, to pick one."""

    def __init__(self, player: Player, newest: Newest) -> None:
        super().__init__(player)
        self.title, self.if_empty = _("Pick a partner"), _("Nobody else is here yet.")
        self._newest = newest

    def wanted(self) -> Wanted[replies.Who]:
        return Wanted(requests.Who(), version=self.player.session.standings_news)

    def _pick(self, event: Standings, name: str) -> Step | Question:
        self.player.close(self)
        return asking_first(event, self.player.session.name, requests.SignUp(name))

    def choices(self) -> list[Action]:
        """Those who have a partner come last."""
        event, me = self._newest(), self.player.session.name
        if not (self.reply and event and event.stage == "sign_up"):
            return []
        paired = {each.name: entries.partner_of(event, each.name) for each in event.entrants}
        names = sorted({*self.reply.names} - {me}, key=lambda name: (bool(paired.get(name)), name_key(name)))

        def label(name: str) -> str:
            return _("{name} (with {other})", name=name, other=paired[name]) if paired.get(name) else name

        return [Action(f"with {name}", label(name), partial(self._pick, event, name)) for name in names]


def steps(player: Player, event: Standings, newest: Newest) -> list[Action]:
    """What this player can do about their own entry."""
    me = player.session.name
    if may_ask_for_a_place(event, me):
        return [Action("ask", _("Ask for a bot's place"), requests.AskToJoin())]
    if me in event.latecomers:
        return [Action("withdraw", _("Withdraw"), requests.Withdraw())]
    if event.stage != "sign_up":
        return []
    typed = TextQuestion(_("Your partner's name. They must pick you too."), requests.SignUp)
    pick = partial(Partners, player, newest) if player.session.reference else typed
    offered = [
        Action("pair", _("Pick a partner"), pick),
        Action("alone", _("Sign up alone"), asking_first(event, me, requests.SignUp())),
    ]
    if entries.entry_of(event, me):
        offered.append(Action("withdraw", _("Withdraw"), asking_first(event, me, requests.Withdraw())))
    if question := invitation(player, event):
        offered.insert(0, Action("answer", _("Answer"), question))
    return offered
