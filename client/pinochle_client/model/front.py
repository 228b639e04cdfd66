"""How the client meets its player: on the full screen, or line by line."""

from collections.abc import Sequence
from typing import Protocol

from pinochle_client.model.player import PageOpener
from pinochle_client.net.session import Session
from pinochle_client.profile.settings import Settings


class Front(Protocol):
    """A player who declines to answer a question raises Declined."""

    settings: Settings

    def warm_up(self) -> None:
        """Load what a visit will need, while there is something else to wait for."""

    def tell(self, text: str) -> None: ...

    async def menu(self, offered: Sequence[str], notice: str = "") -> str | None: ...

    async def choose(self, text: str, answers: Sequence[str]) -> int: ...

    async def ask(self, text: str, suggestion: str = "", secret: bool = False) -> str: ...

    async def visit(
        self, session: Session, sole_page: PageOpener | None = None, inviting: bool = False
    ) -> None:
        """`inviting` begins it with the invitation."""
