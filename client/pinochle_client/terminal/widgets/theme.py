"""Colours. Whatever has one sets both ink and paper, so that dark and light terminals read alike."""

from functools import cache

from prompt_toolkit.styles import Style

# Of the 256-colour palette, so that every terminal shows the same. Later classes override earlier ones.
_COLOUR = {
    "faint": "#808080",
    "felt": "bg:#005f00 #ffffff",
    "felt edge": "#5faf5f",
    "felt faint": "#afd7af",
    "panel": "bg:#262626 #eeeeee",
    "panel edge": "#ffd75f",
    "panel faint": "#b2b2b2",
    "panel title": "#ffd75f",
    "bar": "bg:#303030 #eeeeee",
    "bar faint": "#b2b2b2",
    "key": "bold #ffd75f",
    "title": "bold",
    "strong": "bold",
    "turn": "bold bg:#ffd75f #000000",
    "urgent": "bold bg:#d70000 #ffffff",
    "notice": "bold bg:#005f87 #ffffff",
    "button": "bg:#d0d0d0 #000000",
    "button chosen": "bg:#005f87 #ffffff bold",
    "button focused": "bg:#ffd75f #000000 bold",
    "entry": "bg:#e4e4e4 #000000",
    "cursor": "reverse",
    "card": "bg:#ffffff #000000",
    "card edge": "bg:#005f00 #ffffff",
    "card picked": "bg:#ffff87",
    "card picked edge": "bg:#005f00 #ffff87",
    "suit-c": "bold bg:#ffffff #005f00",
    "suit-d": "bold bg:#ffffff #005fd7",
    "suit-h": "bold bg:#ffffff #d70000",
    "suit-s": "bold bg:#ffffff #000000",
    **{f"picked suit-{suit}": "bg:#ffff87" for suit in "cdhs"},
    "card dimmed": "bg:#005f00",
    "card dimmed edge": "#5faf5f",
    **{f"dimmed suit-{suit}": "nobold bg:#005f00 #afd7af" for suit in "cdhs"},
}
_TWO_COLOURS = {"suit-c": "#000000", "suit-d": "#d70000"}
_NO_COLOUR = {
    **dict.fromkeys(("key", "title", "strong"), "bold"),
    **dict.fromkeys(("turn", "urgent", "notice", "focused", "cursor", "card picked"), "bold reverse"),
    **dict.fromkeys(("entry", "chosen"), "underline"),
    "card picked edge": "noreverse",
    **{f"suit-{suit}": "bold" for suit in "cdhs"},
    **{f"dimmed suit-{suit}": "nobold" for suit in "cdhs"},
}

ASCII = str.maketrans("♣♦♥♠╭╮╰╯─│╌╎←→▼▶◀•·…■↓↑▁▂▃▄▅▆▇█", "CDHS++++-|.:<>v><*-~#v^_..::|##")


@cache
def style(colour: bool, four_colours: bool) -> Style:
    looks = list((_COLOUR if colour else _NO_COLOUR).items())
    if colour and not four_colours:
        looks = [(names, f"{look} {_TWO_COLOURS.get(names, '')}") for names, look in looks]
    return Style([(" ".join(f"p-{name}" for name in names.split()), look) for names, look in looks])


def classes(names: str) -> str:
    """A prompt_toolkit style string. The prefix keeps our names apart from its built-in ones."""
    return " ".join(f"class:p-{name}" for name in names.split() if not name.startswith("@"))
