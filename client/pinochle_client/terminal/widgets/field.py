"""One line of text being typed."""

from collections.abc import Callable

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from pinochle_protocol.text import printable


def _delete_word(line: Buffer) -> None:
    back = line.document.find_start_of_previous_word(WORD=True)
    line.delete_before_cursor(-back if back else line.cursor_position)


_EDITS: dict[str, Callable[[Buffer], object]] = {
    "backspace": Buffer.delete_before_cursor,
    "delete": Buffer.delete,
    "left": Buffer.cursor_left,
    "right": Buffer.cursor_right,
    **dict.fromkeys(("home", "c-a"), lambda line: line.cursor_left(len(line.text))),
    **dict.fromkeys(("end", "c-e"), lambda line: line.cursor_right(len(line.text))),
    "c-u": lambda line: line.delete_before_cursor(line.cursor_position),
    "c-w": _delete_word,
}


class Field(Buffer):
    def __init__(
        self, text: str = "", limit: int = 100, secret: bool = False, suggested: bool = False
    ) -> None:
        super().__init__(document=Document(text), multiline=False)
        self.limit = limit
        self.secret = secret
        self.suggested = suggested  # then typing replaces the text, unless it is edited first

    def insert(self, typed: str) -> None:
        if self.suggested:
            self.text = ""
            self.suggested = False
        self.insert_text(printable(typed)[: max(0, self.limit - len(self.text))])

    def press(self, key: str) -> bool:
        """Edit by one key; False if the key means nothing to a line of text."""
        if key in _EDITS:
            _EDITS[key](self)
            self.suggested = False
        elif len(key) == 1 or not key.isascii():  # one key may type two letters
            self.insert(key)
        else:
            return False
        return True
