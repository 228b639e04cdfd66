"""The help page: the keys, the game in brief, and the meld table."""

from pinochle_client.terminal.widgets.screen import Command
from pinochle_client.terminal.widgets.text import Span, Text, columns, wrap
from pinochle_client.text import house_rules, words
from pinochle_client.text.i18n import _
from pinochle_protocol.house import Rules


def _heading(text: str) -> list[Span]:
    return [("title", text)]


def house_lines(rules: Rules) -> list[Text]:
    return [_heading(_("House rules, which override the usual ones")), *house_rules.differences(rules), ""]


def help_lines(commands: list[Command], rules: Rules, width: int) -> list[Text]:
    keys = [(" ".join(command.key_names), command.label) for command in commands]
    keys += [
        ("250 Enter", _("Bid; the arrows step by 10")),
        ("p F12", _("Pass")),
        ("h Enter", _("Name trump: s, h, c or d")),
        ("qs Enter", _("Play a card; or use the arrows, or click it")),
    ]
    lines = house_lines(rules) if house_rules.differences(rules) else []
    lines += [_heading(_("Melds (in brackets: held twice)"))]
    lines += [columns(row, (20, 28, width - 48)) for row in words.meld_table()]
    lines += ["", _heading(_("Keys"))]
    lines += [columns(([("key", key)], label), (20, width - 20)) for key, label in keys]
    lines += ["", _heading(_("The game"))]
    return lines + [line for sentence in words.game_in_brief() for line in wrap(sentence, width)]
