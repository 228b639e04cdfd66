"""What the server sends unasked, besides the view."""

from typing import Literal

from msgspec import Struct

from pinochle_protocol.messages import Push
from pinochle_protocol.standings import Stage
from pinochle_protocol.view import Listing, View


class Lobby(Push, frozen=True):
    tables: tuple[Listing, ...]
    omitted: int = 0


class Closed(Push, frozen=True):
    table: str
    # "abandoned", "organiser", "tournament", "round"; for you alone, "dismissed", "replaced", "away", "left"
    reason: str


class Chat(Push, frozen=True):
    name: str
    text: str
    table: str | None = None  # None in the lobby


class Notice(Push, frozen=True):
    text: str


class Standings(Push, frozen=True):
    """The tournament has changed; ask again."""

    stage: Stage


class Partner(Push, frozen=True):
    """What someone has done about being your partner in the tournament."""

    name: str
    news: Literal["invites", "accepts", "declines", "leaves"]


class Latecomer(Push, frozen=True):
    """The organiser's answer, or their gift of a place."""

    when: Literal["now", "next_deal", "next_round", "never"]


class BotStoodIn(Push, frozen=True):
    """A bot had your seat while you were away."""


class NewDevice(Struct, frozen=True):
    """Someone says that they are this person, on another device."""

    name: str
    code: int  # which that device shows
    yours_to_confirm: bool = False


class NewDevices(Push, frozen=True):
    """All that are waiting to be confirmed."""

    devices: tuple[NewDevice, ...]


class Stopping(Push, frozen=True):
    """The organiser has ended the evening."""


class Probe(Push, frozen=True):
    """Answer with any request, to show that the link is alive."""


class Bye(Push, frozen=True):
    reason: str  # "replaced" or "removed"
    banned: bool = False


News = Closed | Notice | Partner | Latecomer  # kept for someone who is away

KINDS: dict[str, type[Push | View]] = {
    "view": View,
    **{str(kind.__struct_config__.tag): kind for kind in Push.__subclasses__()},
}
