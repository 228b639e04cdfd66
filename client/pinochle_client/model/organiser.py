"""The organiser's console: the evening kept current, and a list to pick from for each part of an order."""

import asyncio
from collections.abc import Callable, Iterable
from functools import partial

from pinochle_client.model import identity, order_forms, orders
from pinochle_client.model.dialogs import Action, Dialog, Question, TextQuestion
from pinochle_client.model.player import Player
from pinochle_client.net.organiser import prove_organiser, until_stopped
from pinochle_client.text import evening as evening_text
from pinochle_client.text.entries import marked_if_away
from pinochle_client.text.evening import Evening
from pinochle_client.text.i18n import _
from pinochle_client.text.trouble import Trouble
from pinochle_protocol import pushes, requests
from pinochle_protocol.messages import Ok
from pinochle_protocol.standings import Standings

LOOK_SECONDS = 1


class OrderQuestion(Question):
    """Its answers do not change while it is open, so a pick never lands on someone else."""

    hides_turn = True


def _offered(name: str, label: str, listed: OrderQuestion) -> list[Action]:
    return [Action(name, label, listed)] if listed.answers else []


class OrganiserConsole(Dialog):
    hides_turn = True

    def __init__(self, player: Player) -> None:
        self.player = player
        self.evening: Evening | None = None
        self.excuse = _("One moment...")  # shown while there is no evening
        self.first_look = asyncio.Event()
        self._looking: asyncio.Task[None] | None = None

    def refresh(self) -> None:
        if self._looking is None:
            self._looking = self.player.start(self._keep_looking())

    def stop(self) -> None:
        if self._looking:
            self._looking.cancel()

    async def _keep_looking(self) -> None:
        while True:
            await self.look()
            await asyncio.sleep(LOOK_SECONDS)

    async def look(self) -> None:
        session = self.player.session
        try:
            await prove_organiser(session)
            self.evening = await orders.look(session, session.reference)
        except Trouble as trouble:
            self.evening, self.excuse = None, str(trouble)
        self.first_look.set()
        session.changed()

    async def give(self, order: requests.Order[Ok]) -> None:
        session = self.player.session
        await prove_organiser(session)
        outcome = await orders.give(session, order)
        if isinstance(order, requests.Stop):
            await until_stopped(session)
            self.player.quit()
            return
        session.say(outcome)
        await self.look()

    def menu(self) -> OrderQuestion | None:
        return self.evening and OrderQuestion(_("Which order?"), _Orders(self, self.evening).all())


class _Orders:
    """Those that can be given as the evening stands."""

    def __init__(self, console: OrganiserConsole, evening: Evening) -> None:
        self._give, self._evening = console.give, evening
        self._me, self._presets = console.player.session.name, console.player.session.presets
        self._people = [each.name for each in evening.players.players]
        self._away = {each.name for each in evening.players.players if not each.address}

    def _pick(self, text: str, names: Iterable[str], then: Callable[[str], object]) -> OrderQuestion:
        return OrderQuestion(text, [Action(name, self._label(name), partial(then, name)) for name in names])

    def _label(self, name: str) -> str:
        return marked_if_away(name, self._away)

    def _action(self, name: str, label: str, order: requests.Order[Ok]) -> Action:
        return Action(name, label, partial(self._give, order))

    def _giving(self, order: Callable[[str], requests.Order[Ok]]) -> Callable[[str], object]:
        return lambda text: self._give(order(text))

    def _confirm(self, text: str, order: requests.Order[Ok]) -> OrderQuestion:
        return OrderQuestion(text, [Action("no", _("No")), self._action("yes", _("Yes"), order)])

    def all(self) -> list[Action]:
        others = [name for name in self._people if name != self._me]
        notice = TextQuestion(_("A message for everyone:"), self._giving(requests.Notice))
        stop = self._confirm(_("Stop the server for everyone? The games are saved."), requests.Stop())
        return [
            *self._new_devices(),
            *self._tournament(),
            Action("notice", _("Show everyone a message"), notice),
            *_offered("remove", _("Remove a player"), self._pick(_("Remove whom?"), others, self._remove)),
            *self._since_first_release(others),
            *_offered("close", _("Close a table"), self._tables_to_close()),
            Action("stop", _("Stop the server"), stop),
        ]

    def _new_devices(self) -> list[Action]:
        def question(device: pushes.NewDevice) -> OrderQuestion:
            no = self._action("no", _("No"), requests.AllowDevice(device.name, device.code, agree=False))
            yes = self._action("yes", _("Yes"), requests.AllowDevice(device.name, device.code))
            return OrderQuestion(identity.device_question(device), [no, yes])

        devices = self._evening.overview.new_devices if self._evening.overview else ()
        return [
            Action(f"confirm {each.name}", _("Confirm {name}'s new device", name=each.name), question(each))
            for each in devices
        ]

    def _since_first_release(self, others: list[str]) -> list[Action]:
        if (overview := self._evening.overview) is None:
            return []
        bans = [
            self._action(ban.name, evening_text.ban(ban), requests.Unban(ban.name)) for ban in overview.bans
        ]
        takers = self._pick(_("Give a seat to whom?"), self._people, self._seats_for)
        return [
            *_offered("ban", _("Ban a player"), self._pick(_("Ban whom?"), others, self._ban)),
            *_offered("unban", _("Lift a ban"), OrderQuestion(_("Lift whose ban?"), bans)),
            *_offered("give", _("Give someone a seat"), takers),
            Action("password", _("Change the password"), self._password(overview.locked)),
            Action("play-now", _("Set up Play now"), order_forms.play_now(overview.play_now)),
        ]

    def _remove(self, name: str) -> OrderQuestion:
        text = _("Remove {name}? A bot takes their seat, and they can join again.", name=name)
        return self._confirm(text, requests.RemovePlayer(name))

    def _ban(self, name: str) -> OrderQuestion:
        text = _("Ban {name}? A bot takes their seat, and they and their name are kept out.", name=name)
        label = _("Yes, and everyone at their address")
        with_address = self._action("address", label, requests.Ban(name, by_address=True))
        return OrderQuestion(text, [*self._confirm(text, requests.Ban(name)).answers, with_address])

    def _tables_to_close(self) -> OrderQuestion:
        def closing(table: str) -> OrderQuestion:
            text = _("Close table {id}? Its game is abandoned.", id=table)
            return self._confirm(text, requests.CloseTable(table))

        tables = [each for each in self._evening.tables if not each.tournament]
        options = [Action(each.table, evening_text.table(each), closing(each.table)) for each in tables]
        return OrderQuestion(_("Close which table?"), options)

    def _seats_for(self, name: str) -> OrderQuestion:
        """Those of people who are away come first."""
        event, seats = self._evening.event, list[tuple[str, str | None]]()
        if event and event.stage != "finished":
            in_teams = [each for standing in event.teams for each in standing.team]
            seats += [(each, None) for each in in_teams or [each.name for each in event.entrants]]
        for table in self._evening.tables:
            seats += [(seat.name, table.table) for seat in table.seats if seat and not table.tournament]
        bots = {seat.name for table in self._evening.tables for seat in table.seats if seat and seat.bot}
        options = []
        for holder, at in sorted(seats, key=lambda seat: (seat[0] in bots, seat[0] not in self._away)):
            text = _("Give {name} the seat of {other}, who loses it?", name=name, other=holder)
            label = f"{holder} · {_('Table {id}', id=at) if at else _('Tournament')}"
            if holder != name:
                giving = self._confirm(text, requests.GiveSeat(name, holder, at))
                options.append(Action(holder, label, giving))
        return OrderQuestion(_("Whose seat?") if options else _("Nobody else has a seat."), options)

    def _password(self, locked: bool) -> Dialog:
        typing = TextQuestion(_("The new password:"), self._giving(requests.SetPassword), secret=True)
        if not locked:
            return typing
        none = self._confirm(_("Let anyone join, with no password?"), requests.SetPassword(""))
        options = [Action("new", _("Type a new one"), typing), Action("none", _("Have no password"), none)]
        return OrderQuestion(_("Those already in stay in."), options)

    def _tournament(self) -> list[Action]:
        event = self._evening.event
        if event is None or event.stage == "finished":
            form = order_forms.tournament(self._presets, with_on_timeout=self._evening.overview is not None)
            return [Action("open", _("Open a tournament"), form)]
        text = _("End the tournament now? The deals that every table has finished stand.")
        end = Action("end", _("End the tournament"), self._confirm(text, requests.EndTournament()))
        return [*(self._before_start(event) if event.stage == "sign_up" else self._under_way(event)), end]

    def _before_start(self, event: Standings) -> list[Action]:
        entered = [each.name for each in event.entrants]
        people = list(dict.fromkeys([*entered, *self._people]))

        def partners(name: str) -> OrderQuestion:
            others = (each for each in people if each != name)
            options = [self._action(each, self._label(each), requests.SetTeam(name, each)) for each in others]
            alone = self._action("", _("Anyone, drawn at the start"), requests.SetTeam(name))
            return OrderQuestion(_("Who plays with {name}?", name=name), [*options, alone])

        def turning_away(name: str) -> OrderQuestion:
            return self._confirm(_("Take {name} out of the tournament?", name=name), requests.TurnAway(name))

        question = _("Start with {n} signed up? Whoever has no partner is given one.", n=len(entered))
        doubts = [*evening_text.unanswered(event), *evening_text.left_out(event, self._evening.players)]
        if not_ready := evening_text.not_ready(event):
            doubts += [*not_ready, evening_text.start_anyway()]
        text = " ".join([question, *doubts])
        start = Action("start", _("Start the tournament"), self._confirm(text, requests.StartTournament()))
        if self._evening.overview is None:
            return [start]
        return [
            *_offered("team", _("Set a team"), self._pick(_("Whose team?"), people, partners)),
            *([start] if entered else []),
            *_offered(
                "turn-away", _("Take back an entry"), self._pick(_("Whose entry?"), entered, turning_away)
            ),
        ]

    def _under_way(self, event: Standings) -> list[Action]:
        placed = {each for standing in event.teams for each in standing.team}
        here = dict.fromkeys([*event.latecomers, *self._people])
        outside = [each for each in here if each not in placed and event.bots]
        admit = self._pick(
            _("Who takes a bot's place?"), outside, self._giving(partial(orders.admission, event))
        )
        refuse = self._pick(_("Turn whom away?"), event.latecomers, self._giving(requests.TurnAway))
        labels = {"resume": _("Resume the tournament"), "pause": _("Pause the tournament")}
        step = "resume" if event.paused else "pause"
        return [
            *_offered("admit", _("Admit a latecomer"), admit),
            *_offered("turn-away", _("Turn a latecomer away"), refuse),
            self._action(step, labels[step], requests.PauseTournament(not event.paused)),
        ]


def open_console(player: Player) -> list[Action]:
    if player.session.server_data is None:
        return []
    return [Action("admin", _("Organiser"), partial(OrganiserConsole, player))]
