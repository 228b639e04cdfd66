"""What can go wrong, each with a sentence for the player."""

from pinochle_client.text.i18n import _, from_server
from pinochle_protocol.errors import Error


class ExplainedError(Exception):
    """Something went wrong, and this sentence tells the player what to do."""


class Unreachable(ExplainedError):
    pass


class Dropped(ExplainedError):
    def __init__(self) -> None:
        super().__init__(_("The connection is down. Try again when it is back."))


class Garbled(ExplainedError):
    def __init__(self) -> None:
        super().__init__(_("The server sent something that this client cannot show."))


class Miswritten(ExplainedError):
    def __init__(self) -> None:
        super().__init__(_("That is not how the command is written. Type help."))


class Refused(ExplainedError):
    def __init__(self, error: Error, advice: str | None = None) -> None:
        super().__init__(advice or from_server(error))
        self.error = error
        self.code = error.code


class Declined(Exception):
    """The player would not answer a question."""


def typed_number(text: str) -> int:
    """A word of a typed command that must be 1 or more."""
    if not (text.strip().isdecimal() and len(text) < 7 and int(text)):
        raise Miswritten
    return int(text)
