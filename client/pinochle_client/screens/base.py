"""A screen that talks to a server."""

from collections.abc import Callable

from pinochle_client.session import Session
from pinochle_client.ui.screen import Screen
from pinochle_client.ui.shell import Shell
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

    def leave(self) -> None:
        self.shell.exit() if self.session.private else self.shell.start(self.session.leave())

    def quit(self) -> None:
        self.shell.exit()
