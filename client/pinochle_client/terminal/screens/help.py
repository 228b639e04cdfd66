"""The help page: the keys, the game in brief, and the meld table."""

from pinochle_client.terminal.widgets.screen import Command
from pinochle_client.terminal.widgets.text import Text, columns, wrap
from pinochle_client.text import house_rules, words
from pinochle_client.text.i18n import _
from pinochle_client.text.rules_summary import game_in_brief, meld_heading, meld_table
from pinochle_protocol.house import Rules
from pinochle_protocol.replies import Reference


def house_lines(rules: Rules, reference: Reference | None) -> list[Text]:
    if differences := house_rules.differences(rules, reference):
        return [[("title", _("House rules, which override the usual ones"))], *differences, ""]
    return []


def help_lines(commands: list[Command], rules: Rules, reference: Reference | None, width: int) -> list[Text]:
    keys = [(" ".join(command.key_names), command.label) for command in commands]
    keys += words.keys_for_moves(rules)
    lines = house_lines(rules, reference)
    lines += [[("title", meld_heading(rules))]]
    for name, held, points in meld_table(rules, reference):
        if width >= 70:
            lines.append(columns((name, held, points), (20, 26, width - 46)))
        else:
            lines += [
                columns((name, points), (width - len(points), -len(points))),
                [("", "  "), ("faint", held)],
            ]
    lines += ["", [("title", _("Keys"))]]
    indent = 20 if width >= 60 else 11
    for key, label in keys:
        for row, part in enumerate(wrap(label, width - indent)):
            lines.append(columns(([("key", "" if row else key)], part), (indent, width - indent + 1)))
    lines += ["", [("title", _("The game"))]]
    return lines + [line for sentence in game_in_brief(rules, reference) for line in wrap(sentence, width)]
