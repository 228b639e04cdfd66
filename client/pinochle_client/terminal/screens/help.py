"""The help page: the keys, the game in brief, and the meld table."""

from pinochle_client.terminal.widgets.screen import Command
from pinochle_client.terminal.widgets.text import Text, columns, wrap
from pinochle_client.text import house_rules, words
from pinochle_client.text.i18n import _
from pinochle_client.text.rules_summary import game_in_brief, meld_table
from pinochle_protocol.house import Rules
from pinochle_protocol.replies import Reference


def house_lines(rules: Rules, reference: Reference | None) -> list[Text]:
    if differences := house_rules.differences(rules, reference):
        return [[("title", _("House rules, which override the usual ones"))], *differences, ""]
    return []


def help_lines(commands: list[Command], rules: Rules, reference: Reference | None, width: int) -> list[Text]:
    keys = [(" ".join(command.key_names), command.label) for command in commands]
    keys += words.keys_for_moves()
    lines = house_lines(rules, reference)
    lines += [[("title", _("Melds (in brackets: held twice)"))]]
    lines += [columns(row, (20, 28, width - 48)) for row in meld_table(reference)]
    lines += ["", [("title", _("Keys"))]]
    lines += [columns(([("key", key)], label), (20, width - 20)) for key, label in keys]
    lines += ["", [("title", _("The game"))]]
    return lines + [line for sentence in game_in_brief(rules, reference) for line in wrap(sentence, width)]
