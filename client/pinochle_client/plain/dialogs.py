"""The open dialogs, line by line: each is printed once, and then the next line may answer it."""

from collections.abc import Sequence
from functools import partial

from pinochle_client.model.action import Action, Dialog, actions_in
from pinochle_client.model.editor import Editor
from pinochle_client.model.page import Page
from pinochle_client.model.player import Player
from pinochle_client.model.questions import Question, TextQuestion
from pinochle_client.plain import lines
from pinochle_client.plain.console import Console
from pinochle_client.text.i18n import _


def answer_among(answers: Sequence[Action], line: str, by_number: bool = False) -> Action | None:
    if by_number and line.isdecimal() and len(line) < 6 and 1 <= int(line) <= len(answers):
        return answers[int(line) - 1]
    word = {"y": "yes", "n": "no", _("Yes"): "yes", _("No"): "no"}.get(line.lower(), line.lower())
    return next((each for each in answers if word in (each.word.lower(), each.label.lower())), None)


def _is_to_work_in(dialog: Dialog) -> bool:
    """Then a line that it does not understand leaves it open."""
    return isinstance(dialog, Editor) or (isinstance(dialog, Page) and dialog.menu() is not None)


class DialogLines:
    def __init__(self, player: Player, console: Console) -> None:
        self._player = player
        self._console = console
        # With their answers as they were printed, so that a number keeps its meaning.
        self._printed: dict[Dialog, Sequence[Action]] = {}

    def show(self) -> None:
        player = self._player
        if any(isinstance(each, Page) and each.menu() for each in self._printed.keys() - player.dialogs):
            self._console.say(_("The console has closed."))
        self._printed = {
            dialog: answers for dialog, answers in self._printed.items() if dialog in player.dialogs
        }
        for dialog in list(player.dialogs):
            is_ready = not (isinstance(dialog, Page) and dialog.loading)
            is_covered = _is_to_work_in(dialog) and dialog is not player.dialogs[-1]
            if dialog not in self._printed and is_ready and not is_covered:
                self._printed[dialog] = self._print(dialog)

    def _print(self, dialog: Dialog) -> Sequence[Action]:
        say = self._console.say
        match dialog:
            case Question(text, [only]):
                say(text)
                self._player.dialogs.remove(dialog)
                self._player.do(only)
            case Question(text, answers):
                say(*lines.of_question(text, answers))
                return answers
            case TextQuestion(text):
                say(text)
            case Editor():
                save = Action("save", _("Save"), partial(self._player.save, dialog))
                answers = [*(lines.editing(dialog, row) for row in dialog.rows), save]
                say(*lines.of_question(dialog.title, answers))
                return answers
            case Page():
                say(*(line for block in dialog.blocks() for line in lines.of_block(block)))
                if menu := dialog.menu():
                    say(*lines.numbered(menu.answers))
                    say(_("Type a number to give an order, just Enter to look again, or quit."))
                    return menu.answers
                if self._player.onlooker:
                    self._player.quit()
                elif dialog.fills_screen:
                    say(*lines.how_to_do(dialog.actions()))
                    return [*actions_in(dialog.blocks()), *dialog.actions()]
        return ()

    def take(self, line: str) -> Action | None:
        """What the line does in the top dialog. With None, the dialog has made way for a command."""
        player = self._player
        for dialog in reversed(player.dialogs):
            if dialog in self._printed:
                if action := self._meaning(dialog, line):
                    return action
                player.close(dialog)
        return None

    def _meaning(self, dialog: Dialog, line: str) -> Action | None:
        player = self._player
        answers = self._printed[dialog]
        is_listed = _is_to_work_in(dialog) or (
            isinstance(dialog, Question) and not lines.is_yes_or_no(answers)
        )
        answer = (
            dialog.answer(line)
            if isinstance(dialog, TextQuestion)
            else answer_among(answers, line, is_listed)
        )
        if answer and line:
            if isinstance(dialog, Question | TextQuestion):
                player.dialogs.remove(dialog)
            return answer
        if not any(map(_is_to_work_in, player.dialogs)):
            return None
        if line.lower() == "quit" or not (line or isinstance(dialog, Page)):
            return Action("close", "", partial(player.close, dialog))
        advice = _("Type a number from 1 to {n}.", n=len(answers))
        return Action("again", "", partial(self._console.say, advice) if line else None)

    def print_again(self, dialog: Dialog) -> None:
        """An answer may have changed it."""
        self._printed.pop(dialog, None)
        if isinstance(dialog, Page):
            dialog.reload()
