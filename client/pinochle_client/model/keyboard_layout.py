"""Keys as an English keyboard has them, so that they work whichever layout is switched on."""

_ARABIC_LAYOUT = str.maketrans("ضصثقفغعهخحشسيبلاتنمئءؤرىةظ؟أإآﻻﻵﻷﻹز", "qwertyuiopasdfghjklzxcvnm/?hynbbgt.")
LAM_ALEF = {"لا": "b", "لآ": "b", "لأ": "g", "لإ": "t"}  # one key, which some systems send as two letters


def as_english(key: str) -> str:
    return LAM_ALEF.get(key) or key.lower().translate(_ARABIC_LAYOUT)


def key_name(key: str) -> str:
    """As it is printed on the key."""
    names = {
        "escape": "Esc",
        "c-c": "Ctrl-C",
        "pageup": "PgUp",
        "pagedown": "PgDn",
        "left": "←",
        "right": "→",
    }
    return names.get(key, key.capitalize() if len(key) > 1 else key)
