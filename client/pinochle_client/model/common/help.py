"""The help page: the game in brief, the melds, and the keys."""

from collections.abc import Callable, Iterable
from functools import partial

from pinochle_client.model.action import Action
from pinochle_client.model.blocks import Block, KeyList, Paragraph, grid, paragraphs
from pinochle_client.model.keyboard_layout import key_name
from pinochle_client.model.page import SimplePage
from pinochle_client.model.player import Player
from pinochle_client.text import house_rules, rules_summary, words
from pinochle_client.text.i18n import _
from pinochle_protocol.house import Rules
from pinochle_protocol.replies import Reference

KeyedActions = Callable[[], Iterable[Action]]


def house_blocks(rules: Rules, reference: Reference) -> list[Block]:
    differences = house_rules.differences(rules, reference)
    heading = Paragraph(_("House rules, which override the usual ones"), "heading")
    return [heading, *paragraphs(*differences)] if differences else []


def _blocks(player: Player, keyed: KeyedActions) -> list[Block]:
    rules = player.rules
    reference = player.known.reference
    keys = [(" ".join(map(key_name, each.keys)), each.label) for each in keyed()]
    return [
        *house_blocks(rules, reference),
        Paragraph(rules_summary.meld_heading(rules), "heading"),
        grid(rules_summary.meld_table(rules, reference), figures=[2]),
        KeyList(_("Keys"), [*keys, *words.keys_for_moves(rules)]),
        Paragraph(_("The game"), "heading"),
        *paragraphs(*rules_summary.game_in_brief(rules, reference)),
    ]


def open_help(player: Player, keyed: KeyedActions) -> Action:
    page = partial(SimplePage, _("Help"), partial(_blocks, player, keyed))
    return Action("help", _("Help"), page, ("?", "f1"), harmless=True, usage="rules")
