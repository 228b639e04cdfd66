"""Text that players write: what a name may be, and how any text is made safe to show."""

import json
import re
import secrets
import unicodedata
from functools import lru_cache

from pinochle_protocol.errors import Refusal

PLAYER_NAME_LIMIT = 20
TABLE_NAME_LIMIT = 40
CHAT_LIMIT = 300
MOST_COMPOSED = 4  # code points that Unicode composes into one character

_CONTROLS = {"Cc", "Cf", "Cs", "Zl", "Zp"}
_JOINERS = "\u200c\u200d"  # Persian spelling and emoji need these two format characters
_BLANKS = "\u034f\u115f\u1160\u2800\u3164\uffa0"  # letters and marks that draw nothing
# Copied text brings these along unseen: marks anywhere, and embeddings or isolates around it.
_PASTED_MARKS = "\u061c\u200b\u200e\u200f\ufeff"
_PASTED_AROUND = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_TAGS = {code: 0xE0000 + code for code in range(0x20, 0x80)}  # an unseen twin of each ASCII character
# England, Scotland and Wales. Any other run of tags is hidden text.
_FLAGS = [f"\U0001f3f4gb{nation}\x7f".translate(_TAGS) for nation in ("eng", "sct", "wls")]
_FLAG_OR_CHARACTER = re.compile("|".join([*_FLAGS, "."]), re.DOTALL)
_UNSEEN = {*_JOINERS, *_BLANKS, *_PASTED_MARKS, *_PASTED_AROUND, *map(chr, _TAGS.values())}


def _is_control(character: str) -> bool:
    return unicodedata.category(character) in _CONTROLS and character not in _JOINERS


def printable(text: str) -> str:
    """The text with a space for whatever could move the cursor, restyle it or reorder it."""
    if text.isprintable():
        return text
    return "".join(" " if _is_control(piece[0]) else piece for piece in _FLAG_OR_CHARACTER.findall(text))


def random_code(length: int) -> str:
    """For people to read out and type, so with no character that is mistaken for another."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(length))


@lru_cache(1024)  # a tournament compares all its entrants' names at each entry
def name_key(name: str) -> str:
    """Equal for names that differ only in case, Unicode form, spacing or invisible marks."""
    visible = "".join(c for c in name if c not in _UNSEEN and not "\ufe00" <= c <= "\ufe0f")
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", visible).casefold())
    return " ".join(folded.split())


def typed_key(name: str) -> str:
    """The key of a name that someone has typed to mean a player, at a bounded cost."""
    return name_key(name.strip()[: MOST_COMPOSED * PLAYER_NAME_LIMIT + 1])


def checked_name(name: str, limit: int = PLAYER_NAME_LIMIT) -> str:
    """The name without what pasting has added to it."""
    too_long = Refusal("name", "That name is too long: the most is {limit} characters.", limit=limit)
    # First, since normalising takes quadratic time over a run of marks, and `typed_key` reads no further.
    if len(name.strip()) > MOST_COMPOSED * limit:
        raise too_long
    name = re.sub(f"[{_PASTED_MARKS}]", "", name).strip(f" {_PASTED_AROUND}")
    if printable(name) != name:
        raise Refusal("name", "A name cannot hold control characters.")
    name = name.strip()
    if len(unicodedata.normalize("NFC", name)) > limit:
        raise too_long
    if not name_key(name):
        raise Refusal("name", "A name cannot be empty.")
    return name


def checked_message(text: str) -> str:
    if len(text) > CHAT_LIMIT:
        raise Refusal("limit", "A message can be {limit} characters at most.", limit=CHAT_LIMIT)
    if not (text := printable(text).strip()):
        raise Refusal("malformed", "A message cannot be empty.")
    return text


def decoded(data: bytes) -> str:
    """A text file in UTF-8, UTF-16 or UTF-32. Any other byte becomes U+FFFD, for the reader to report."""
    return data.decode(json.detect_encoding(data), "replace")
