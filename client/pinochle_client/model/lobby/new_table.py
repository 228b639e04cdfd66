"""New table: which game, and which clock."""

from functools import partial

from msgspec.structs import asdict, replace

from pinochle_client.model.action import Action, shortcut
from pinochle_client.model.blocks import paragraphs
from pinochle_client.model.common.tables import open_table
from pinochle_client.model.page import SimplePage
from pinochle_client.model.player import Player
from pinochle_client.model.questions import Question
from pinochle_client.text import durations, house_rules, words
from pinochle_client.text.errors import Miswritten
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.house import PRESETS
from pinochle_protocol.view import LEARNING, STANDARD, Options


def _which_clock(player: Player, preset: str) -> Question:
    def answer(name: str, label: str, options: Options, hands: int = 0) -> Action:
        rules = {"preset": preset, "hands": hands} if hands else {"preset": preset}
        create = requests.Create(**{**asdict(options), "rules": rules})
        length = _("about {n} min", n=durations.minutes(preset, hands))
        return Action(name, f"{label} · {length}", partial(open_table, player.session, create))

    short = durations.SHORT_HANDS[preset]
    answers = [
        answer("standard", f"{_('Standard')}: {words.clock(STANDARD)}", STANDARD),
        answer("short", _("Short game: {n} hands", n=short), STANDARD, short),
        answer("learning", f"{_('Learning, with hints')}: {words.clock(LEARNING)}", LEARNING),
        answer("untimed", _("No clock"), replace(STANDARD, turn_seconds=0)),
    ]
    return Question(_("Other rules can be changed at the table."), answers, _("New table"))


def _which_game(player: Player) -> Question:
    answers = [
        Action(
            name,
            f"{house_rules.preset_line(name)} · {_('about {n} min', n=durations.minutes(name))}",
            partial(_which_clock, player, name),
        )
        for name in PRESETS
    ]
    return Question(_("Which game?"), answers, _("New table"))


def _typed(player: Player, text: str) -> Action:
    given = text.lower().split()
    preset = given.pop(0) if given and given[0] in PRESETS else "default"
    if not text:
        player.session.say(
            _("This is the simplest game. Type games for the others, and house NAME to change.")
        )
    for answer in _which_clock(player, preset).answers:
        if answer.name == (" ".join(given) or "standard"):
            return answer
    raise Miswritten


def new_table(player: Player) -> Action:
    usage = "new [GAME] [standard|short|learning|untimed]"
    asking = partial(_which_game, player)
    return Action("new", _("New table"), asking, ("n",), usage=usage, typed=partial(_typed, player))


def list_games() -> Action:
    lines = (f"{name}: {about}." for name, (_title, about) in house_rules.presets().items())
    label = _("The games that a new table can play")
    return shortcut("games", label, lambda text: SimplePage(label, partial(paragraphs, *lines)))
