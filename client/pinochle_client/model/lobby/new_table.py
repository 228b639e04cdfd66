"""New table: which game, and which clock."""

from functools import partial

from msgspec.structs import asdict, replace

from pinochle_client.model.action import Action, shortcut
from pinochle_client.model.blocks import paragraphs
from pinochle_client.model.common import our_rules
from pinochle_client.model.common.tables import open_table
from pinochle_client.model.page import SimplePage
from pinochle_client.model.player import Player
from pinochle_client.model.questions import Question
from pinochle_client.text import durations, house_rules, words
from pinochle_client.text.errors import Miswritten
from pinochle_client.text.i18n import _
from pinochle_client.text.nearest_name import set_called
from pinochle_protocol import requests
from pinochle_protocol.house import PRESETS, Rules
from pinochle_protocol.view import LEARNING, STANDARD, Options


def _which_clock(player: Player, game: Rules) -> Question:
    preset = house_rules.nearest_preset(game)

    def answer(name: str, label: str, options: Options, hands: int = game.hands) -> Action:
        rules = house_rules.over_preset(replace(game, hands=hands))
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
    """It opens before the saved rules have come, so that keys typed ahead do not reach the lobby."""

    def answer(name: str, line: str, game: Rules) -> Action:
        minutes = durations.minutes(house_rules.nearest_preset(game), game.hands)
        return Action(name, f"{line} · {_('about {n} min', n=minutes)}", partial(_which_clock, player, game))

    async def add_saved() -> None:
        saved = [answer(f"ours {each.name}", each.name, each.rules) for each in await our_rules.fetch(player)]
        if saved and question in player.dialogs:
            longer = Question(question.text, [*question.answers, *saved], question.title)
            player.dialogs[player.dialogs.index(question)] = longer
            player.session.changed()

    answers = [answer(name, house_rules.preset_line(name), game) for name, game in PRESETS.items()]
    question = Question(_("Which game?"), answers, _("New table"))
    player.start(add_saved())
    return question


def _with_clock(player: Player, game: Rules, words: list[str]) -> Action | None:
    wanted = " ".join(words) or "standard"
    return next((each for each in _which_clock(player, game).answers if each.name == wanted), None)


async def _open_saved(player: Player, given: list[str]) -> None:
    """A name may have spaces in it, so only the last word can be the clock."""
    sets = await our_rules.fetch(player)
    for name, clock in ((given, []), (given[:-1], given[-1:])):
        saved = set_called(" ".join(name), sets)
        if saved and (action := _with_clock(player, saved.rules, clock)):
            if task := player.do(action):
                await task
            return
    raise Miswritten


def _typed(player: Player, text: str) -> object:
    given = text.lower().split()
    preset = given.pop(0) if given and given[0] in PRESETS else "default"
    if not text:
        player.session.say(
            _("This is the simplest game. Type games for the others, and house NAME to change.")
        )
    return _with_clock(player, PRESETS[preset], given) or _open_saved(player, text.lower().split())


def new_table(player: Player) -> Action:
    usage = "new [GAME] [standard|short|learning|untimed]"
    asking = partial(_which_game, player)
    return Action("new", _("New table"), asking, ("n",), usage=usage, typed=partial(_typed, player))


def list_games(player: Player) -> Action:
    label = _("The games that a new table can play")

    async def show(text: str) -> None:
        lines = [f"{name}: {about}." for name, (_title, about) in house_rules.presets().items()]
        for each in await our_rules.fetch(player):
            lines.append(f"{each.name}: {house_rules.summary(each.rules, player.known.reference)}.")
        player.open(SimplePage(label, partial(paragraphs, *lines)))

    return shortcut("games", label, show)
