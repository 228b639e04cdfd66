"""The keys of the actions, for every front that has a keyboard."""

from collections.abc import Mapping

Keys = Mapping[str, tuple[str, ...]]  # by the name of an action

_CHAT = ("/", "f4")

BY_PLACE: Mapping[str, Keys] = {
    "lobby": {
        "play": ("p",),
        "new": ("n",),
        "tournament": ("t",),
        "tutorial": ("l",),
        "history": ("h",),
        "invite": ("i",),
        "chat": _CHAT,
        "settings": ("o", "f9"),
        "name": ("r",),
        "quit": ("escape",),
    },
    "seating": {
        "leave": ("escape",),
        "sit": ("t",),
        "bot": ("b",),
        "draw": ("d",),
        "yes": ("y",),
        "no": ("n",),
        "options": ("o",),
        "rules": ("r",),
        "start": ("s",),
        "invite": ("i",),
        "chat": _CHAT,
    },
    "game": {
        "yes": ("y",),
        "no": ("n",),
        "help": ("?", "f1"),
        "melds": ("m", "f2"),
        "scores": ("b", "f3"),
        "hint": ("i", "f5"),
        "review": ("r", "f6"),
        "give_up": ("x",),
        "sit": ("t",),
        "chat": _CHAT,
        "menu": ("escape",),
    },
}
ORGANISER = ("!", "f8")  # in every place; no move or card has these
IN_DIALOGS: Keys = {
    "next": ("right", " "),
    "back": ("left",),
    "later": ("pagedown",),
    "earlier": ("pageup",),
    "players": ("p",),
    "form": ("f",),
    "mute": ("tab",),
    "deals": ("d",),
    "withdraw": ("w",),
    "alone": ("s",),
    "pair": ("p",),
    "ask": ("a",),
    "past": ("e",),
}
# A stray Enter must not take a step that matters, so those have letters.
STEPS = {"rematch": "g", "resume": "g", "reseat": "c", "leave": "l", "ready": "enter"}

# So that a command's key works whichever of the two layouts is switched on.
_ARABIC_LAYOUT = str.maketrans("ضصثقفغعهخحشسيبلاتنمئءؤرىةظ؟أإآﻻﻵﻷﻹز", "qwertyuiopasdfghjklzxcvnm/?hynbbgt.")
LAM_ALEF = {"لا": "b", "لآ": "b", "لأ": "g", "لإ": "t"}  # one key, which some systems send as two letters


def as_english(key: str) -> str:
    return LAM_ALEF.get(key) or key.lower().translate(_ARABIC_LAYOUT)
