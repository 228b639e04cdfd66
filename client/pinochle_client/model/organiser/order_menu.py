"""The orders that can be given as the evening stands, with a list to pick from for each part of one."""

from collections.abc import Callable, Iterable
from functools import partial

from pinochle_client.model.action import Action, Dialog
from pinochle_client.model.common import identity
from pinochle_client.model.organiser import editors, orders
from pinochle_client.model.questions import Question, TextQuestion
from pinochle_client.text import organiser_status
from pinochle_client.text.entries import marked_if_away
from pinochle_client.text.i18n import _
from pinochle_client.text.organiser_status import Evening
from pinochle_protocol import pushes, requests
from pinochle_protocol.messages import Ok
from pinochle_protocol.standings import Standings
from pinochle_protocol.view import Listing


class OrderQuestion(Question):
    """Its answers do not change while it is open, so a pick never lands on someone else."""

    hides_turn = True


def _offered(name: str, label: str, listed: OrderQuestion) -> list[Action]:
    return [Action(name, label, listed)] if listed.answers else []


class OrderMenu:
    def __init__(self, evening: Evening, own_name: str, give: Callable[[requests.Order[Ok]], object]) -> None:
        self._evening = evening
        self._me = own_name
        self._give = give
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
        last_hand = _("End every game outside the tournament after the hand that is being played?")
        stop = self._confirm(_("Stop the server for everyone? The games are saved."), requests.Stop())
        return [
            *self._new_devices(),
            *self._tournament(),
            Action("notice", _("Show everyone a message"), notice),
            *_offered("remove", _("Remove a player"), self._pick(_("Remove whom?"), others, self._remove)),
            *self._bans_seats_and_settings(others),
            Action("last-hand", _("Call the last hand"), self._confirm(last_hand, requests.CallLastHand())),
            *_offered("close", _("Close a table"), self._tables_to_close()),
            Action("stop", _("Stop the server"), stop),
        ]

    def _new_devices(self) -> list[Action]:
        def question(device: pushes.NewDevice) -> OrderQuestion:
            no = self._action("no", _("No"), requests.AllowDevice(device.name, device.code, agree=False))
            yes = self._action("yes", _("Yes"), requests.AllowDevice(device.name, device.code))
            return OrderQuestion(identity.device_question(device), [no, yes])

        devices = self._evening.overview.new_devices
        return [
            Action(f"confirm {each.name}", _("Confirm {name}'s new device", name=each.name), question(each))
            for each in devices
        ]

    def _bans_seats_and_settings(self, others: list[str]) -> list[Action]:
        overview = self._evening.overview
        bans = [
            self._action(ban.name, organiser_status.ban(ban), requests.Unban(ban.name))
            for ban in overview.bans
        ]
        takers = self._pick(_("Give a seat to whom?"), self._people, self._seats_for)
        return [
            *_offered("ban", _("Ban a player"), self._pick(_("Ban whom?"), others, self._ban)),
            *_offered("unban", _("Lift a ban"), OrderQuestion(_("Lift whose ban?"), bans)),
            *_offered("give", _("Give someone a seat"), takers),
            Action("password", _("Change the password"), self._password(overview.locked)),
            Action("play-now", _("Set up Play now"), editors.play_now(overview.play_now, overview.our_rules)),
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
        def closing(table: Listing) -> OrderQuestion:
            text = _("Close table {id}? Its game is abandoned.", id=table.number)
            return self._confirm(text, requests.CloseTable(table.table))

        tables = [each for each in self._evening.tables if not each.tournament]
        options = [Action(each.table, organiser_status.table(each), closing(each)) for each in tables]
        return OrderQuestion(_("Close which table?"), options)

    def _seats_for(self, name: str) -> OrderQuestion:
        """Those of people who are away come first."""
        standings = self._evening.standings
        seats = list[tuple[str, str | None]]()
        if standings and standings.stage != "finished":
            in_teams = [each for standing in standings.teams for each in standing.team]
            seats += [(each, None) for each in in_teams or [each.name for each in standings.entrants]]
        for table in self._evening.tables:
            seats += [(seat.name, str(table.number)) for seat in table.seats if seat and not table.tournament]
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
        standings = self._evening.standings
        if standings is None or standings.stage == "finished":
            editor = partial(editors.tournament, saved=self._evening.overview.our_rules)
            return [
                Action("mixer", _("Open a mixer"), partial(editor, mixer=True)),
                Action("open", _("Open a tournament"), partial(editor, mixer=False)),
            ]
        text = _("End the tournament now? The deals that every table has finished stand.")
        end = Action("end", _("End the tournament"), self._confirm(text, requests.EndTournament()))
        return [
            *(self._before_start(standings) if standings.stage == "sign_up" else self._under_way(standings)),
            end,
        ]

    def _before_start(self, standings: Standings) -> list[Action]:
        entered = [each.name for each in standings.entrants]
        people = list(dict.fromkeys([*entered, *self._people]))

        def partners(name: str) -> OrderQuestion:
            others = (each for each in people if each != name)
            options = [self._action(each, self._label(each), requests.SetTeam(name, each)) for each in others]
            alone = self._action("", _("Anyone, drawn at the start"), requests.SetTeam(name))
            return OrderQuestion(_("Who plays with {name}?", name=name), [*options, alone])

        def turning_away(name: str) -> OrderQuestion:
            return self._confirm(_("Take {name} out of the tournament?", name=name), requests.TurnAway(name))

        question = _("Start with {n} signed up? Whoever has no partner is given one.", n=len(entered))
        if standings.mixer:
            question = _("Start with {n} signed up? Others can join from any round.", n=len(entered))
        doubts = [
            *organiser_status.unanswered(standings),
            *organiser_status.left_out(standings, self._evening.players),
        ]
        if not_ready := organiser_status.not_ready(standings):
            doubts += [*not_ready, organiser_status.start_anyway()]
        text = " ".join([question, *doubts])
        start = Action("start", _("Start the tournament"), self._confirm(text, requests.StartTournament()))
        return [
            *_offered(
                "team",
                _("Set a team"),
                self._pick(_("Whose team?"), [] if standings.mixer else people, partners),
            ),
            *([start] if entered else []),
            *_offered(
                "turn-away", _("Take back an entry"), self._pick(_("Whose entry?"), entered, turning_away)
            ),
        ]

    def _under_way(self, standings: Standings) -> list[Action]:
        placed = {each for standing in standings.teams for each in standing.team}
        here = dict.fromkeys([*standings.latecomers, *self._people])
        outside = [each for each in here if each not in placed and standings.bots]
        admit = self._pick(
            _("Who takes a bot's place?"), outside, self._giving(partial(orders.admission, standings))
        )
        refuse = self._pick(_("Turn whom away?"), standings.latecomers, self._giving(requests.TurnAway))
        labels = {"resume": _("Resume the tournament"), "pause": _("Pause the tournament")}
        step = "resume" if standings.paused else "pause"
        return [
            *_offered("admit", _("Admit a latecomer"), admit),
            *_offered("turn-away", _("Turn a latecomer away"), refuse),
            self._action(step, labels[step], requests.PauseTournament(not standings.paused)),
        ]
