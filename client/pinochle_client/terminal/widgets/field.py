"""One line of text being typed."""

from pinochle_protocol.text import printable


class Field:
    def __init__(
        self, text: str = "", limit: int = 100, secret: bool = False, suggested: bool = False
    ) -> None:
        self.text = text
        self.cursor = len(text)
        self.limit = limit
        self.secret = secret
        self.suggested = suggested  # then typing replaces the text, unless it is edited first

    def insert(self, typed: str) -> None:
        if self.suggested:
            self.text, self.cursor, self.suggested = "", 0, False
        typed = printable(typed)[: max(0, self.limit - len(self.text))]
        self.text = self.text[: self.cursor] + typed + self.text[self.cursor :]
        self.cursor += len(typed)

    def press(self, key: str) -> bool:
        """Edit by one key; False if the key means nothing to a line of text."""
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        match key:
            case "backspace":
                before = before[:-1]
            case "delete":
                after = after[1:]
            case "left":
                before, after = before[:-1], before[-1:] + after
            case "right":
                before, after = before + after[:1], after[1:]
            case "home" | "c-a":
                before, after = "", self.text
            case "end" | "c-e":
                before, after = self.text, ""
            case "c-u":
                before = ""
            case "c-w":
                before = before.rstrip().removesuffix(before.split()[-1]) if before.split() else ""
            case _ if len(key) == 1 or not key.isascii():  # one key may type two letters
                self.insert(key)
                return True
            case _:
                return False
        self.text, self.cursor, self.suggested = before + after, len(before), False
        return True
