"""A screen that talks to a server."""

from collections.abc import Callable, Sequence

from pinochle_client.net.session import Session
from pinochle_client.terminal.screens.chat import ChatBox
from pinochle_client.terminal.widgets.dialogs import Page
from pinochle_client.terminal.widgets.screen import Command, Screen
from pinochle_client.terminal.widgets.shell import Shell
from pinochle_client.terminal.widgets.text import Text, wrap
from pinochle_client.text.i18n import _, from_server
from pinochle_protocol.framing import Message
from pinochle_protocol.requests import Request
from pinochle_protocol.view import View


class SessionScreen(Screen):
    def __init__(self, shell: Shell, session: Session) -> None:
        self.shell = shell
        self.session = session

    @property
    def view(self) -> View:
        assert self.session.view
        return self.session.view

    def update(self) -> None:
        """Something in the session has changed."""

    def ask(self, request: Request) -> None:
        self.shell.start(self.session.ask(request))

    def asks(self, request: Request) -> Callable[[], None]:
        return lambda: self.ask(request)

    def chat_command(self) -> Command:
        return Command(("/", "f4"), _("Chat"), lambda: self.shell.open(ChatBox(self.shell, self.session)))

    def page(self, keys: tuple[str, ...], title: str, lines: Callable[[int], Sequence[Text]]) -> Command:
        return Command(keys, title, lambda: self.shell.open(Page(self.shell, title, lines, keys)))

    def report(
        self, request: Request, state: object, lines: Callable[[Message], Sequence[Text]]
    ) -> Sequence[Text]:
        """Lines made from the server's reply, once it has come."""
        reply = self.session.look_up(request, state)
        if reply is None:
            return [_("One moment...")]
        return lines(reply) if reply["type"] == "ok" else wrap(from_server(reply), 76)

    def leave(self) -> None:
        self.shell.exit() if self.session.private else self.shell.start(self.session.leave())

    def quit(self) -> None:
        self.shell.exit()
