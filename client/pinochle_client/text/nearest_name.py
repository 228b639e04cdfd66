"""Finding what someone meant by a name."""

from collections.abc import Iterable
from difflib import get_close_matches

from pinochle_client.text.i18n import _
from pinochle_protocol.house import NamedRules
from pinochle_protocol.text import name_key

LONGEST = 60  # of a word that is compared or repeated


def suggestion(word: str, names: Iterable[str]) -> str:
    """A sentence that offers the nearest name, if any is near."""
    by_key = {name_key(name): name for name in names}
    near = get_close_matches(name_key(word[:LONGEST]), by_key, n=1)
    return _("Did you mean {name}?", name=by_key[near[0]]) if near else ""


def set_called(name: str, sets: Iterable[NamedRules]) -> NamedRules | None:
    return next((each for each in sets if name_key(each.name) == name_key(name)), None)
