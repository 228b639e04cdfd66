"""The character set of a guest's terminal, from the locale that their ssh sends."""

import codecs
import locale
import re
from collections.abc import Mapping
from contextlib import suppress

from wcwidth import wcswidth

UTF8 = "utf-8"
KEEP_WIDTH = "pinochle-keep-width"  # the name of an error handler

# Python has codecs that are no terminal's, such as hex and utf-16.
_OF_TERMINALS = re.compile(r"ascii|big5.*|cp125\d|euc_.*|gb.*|iso8859-\d+|koi8-.|shift_jis|tis-620")


def _keep_width(error: UnicodeError) -> tuple[str, int]:
    """A question mark for each column of what cannot be sent, so that the rest of the row stays in place."""
    if isinstance(error, UnicodeEncodeError):
        return "?" * max(0, wcswidth(error.object[error.start : error.end])), error.end
    return "?", codecs.replace_errors(error)[1]


codecs.register_error(KEEP_WIDTH, _keep_width)


def encoding_of(environment: Mapping[str, str], utf8_mode: bool) -> str:
    """`utf8_mode` is the terminal's IUTF8 flag. With nothing to go by, it is UTF-8."""
    name = next(filter(None, map(environment.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "")[:64]
    character_set = locale.normalize(name).partition(".")[2].partition("@")[0]
    with suppress(LookupError, ValueError):
        codec = codecs.lookup(character_set).name
        # A bare de_DE has long meant Latin-1, but a bare ar_EG is more likely typed to choose the language.
        implied = "_" in name and codec in ("iso8859-1", "iso8859-15") and not utf8_mode
        if _OF_TERMINALS.fullmatch(codec) and ("." in name or implied):
            return codec
    return UTF8
