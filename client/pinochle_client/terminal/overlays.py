"""The widget that shows each of the model's dialogs."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from pinochle_client.model import chat, dialogs, history, invitation, organiser, pages, tournament, turn
from pinochle_client.model.keys import BY_PLACE, IN_DIALOGS
from pinochle_client.model.queries import Picker, Query
from pinochle_client.model.visit import Visit
from pinochle_client.terminal.screens import forecasts, reports
from pinochle_client.terminal.screens.chat import ChatDialog
from pinochle_client.terminal.screens.help import help_lines, house_lines
from pinochle_client.terminal.screens.history import HistoryPage
from pinochle_client.terminal.screens.invitation import InvitationPage
from pinochle_client.terminal.screens.organiser import ConsolePage
from pinochle_client.terminal.screens.picker import PickerPage
from pinochle_client.terminal.screens.replay import ReplayPage
from pinochle_client.terminal.screens.tournament import ResultsPage, TournamentPage
from pinochle_client.terminal.widgets.dialogs import Dialog, Page, Prompt, Question
from pinochle_client.terminal.widgets.field import Field
from pinochle_client.terminal.widgets.form import Form
from pinochle_client.terminal.widgets.screen import Command, Screen
from pinochle_client.terminal.widgets.shell import Shell
from pinochle_client.terminal.widgets.text import Text, wrap
from pinochle_client.text import lessons, past_games
from pinochle_client.text.columns import lined_up_within
from pinochle_client.text.i18n import _
from pinochle_protocol import replies
from pinochle_protocol.messages import Ok

R = TypeVar("R", bound=Ok)

TYPED_LIMIT = 200

_SCREENS: dict[type, Callable[..., Screen]] = {
    organiser.OrganiserConsole: ConsolePage,
    chat.ChatBox: ChatDialog,
    history.History: HistoryPage,
    history.Replay: ReplayPage,
    invitation.Invitation: InvitationPage,
    tournament.Tournament: TournamentPage,
    tournament.DealResults: ResultsPage,
}


def _answered(query: Query[R], lines: Callable[[R, int], Sequence[Text]], width: int) -> Sequence[Text]:
    return lines(query.reply, width) if query.reply else wrap(query.excuse, width)


def _melds(visit: Visit, width: int) -> Sequence[Text]:
    if turn.choosing_contract(visit.player):
        return _answered(visit.own_melds, partial(reports.own_meld_lines, visit.player.view.rules), width)
    return reports.meld_lines(visit.player.view, width)


def _welcome(width: int) -> list[str]:
    lines = [line for text in lessons.welcome() for line in (*wrap(text, width), "")]
    return [*lines, _("Press Enter to begin.")]


def _tallies(reply: replies.Tallies, width: int) -> list[str]:
    return [line for rows in past_games.tally_tables(reply) for line in (*lined_up_within(rows, width), "")]


def _widget(shell: Shell, visit: Visit, dialog: dialogs.Dialog) -> Dialog:
    player, reference = visit.player, visit.player.session.reference
    keys = BY_PLACE["game"]

    def help_page(width: int) -> list[Text]:
        return help_lines(shell.screen.commands(), player.view.options.rules, reference, width)

    def sheet(reply: replies.ScoreSheet, width: int) -> list[Text]:
        return reports.sheet_lines(player.view, reply.hands, width)

    def review(reply: replies.Review, width: int) -> list[Text]:
        return forecasts.review_lines(pages.as_reviewed(player.view, reply), reply.bids, width)

    match dialog:
        case dialogs.Question(text, answers, title):
            return Question(shell, text, [(each.label, partial(player.do, each)) for each in answers], title)
        case dialogs.TextQuestion(text, secret=secret):
            field = Field("", TYPED_LIMIT, secret)
            return Prompt(shell, text, field, lambda typed: player.do(dialog.answer(typed)))
        case dialogs.Form():
            return Form(shell, dialog, partial(player.save, dialog))
        case pages.Help():
            return Page(shell, _("Help"), help_page, keys["help"])
        case pages.Melds():
            return Page(shell, _("Melds"), partial(_melds, visit), keys["melds"])
        case pages.ScoreSheet():
            return Page(shell, _("Scores"), partial(_answered, dialog, sheet), keys["scores"])
        case pages.Review():
            return Page(shell, _("Review"), partial(_answered, dialog, review), keys["review"])
        case pages.HouseRules(table):
            return Page(shell, table.name, lambda width: house_lines(table.options.rules, reference))
        case history.Tallies():
            page = Page(shell, _("Players"), partial(_answered, dialog, _tallies), ("p",))
            arrows = {"later": ("right",), "earlier": ("left",), "form": IN_DIALOGS["form"]}
            page.extra = lambda: [
                Command(arrows[each.name], each.label, partial(player.do, each)) for each in dialog.actions()
            ]
            return page
    return Page(shell, _("Welcome"), _welcome)


def overlay_for(shell: Shell, visit: Visit, dialog: dialogs.Dialog) -> Screen:
    if isinstance(dialog, Picker):
        return PickerPage(shell, visit, dialog)
    if screen := _SCREENS.get(type(dialog)):
        return screen(shell, visit, dialog)
    widget = _widget(shell, visit, dialog)
    widget.close = partial(visit.player.close, dialog)
    return widget
