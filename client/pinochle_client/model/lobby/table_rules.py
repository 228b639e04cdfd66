"""What a guest reads of a table's rules before sitting."""

from pinochle_client.model.blocks import Block, Paragraph, paragraphs
from pinochle_client.text import house_rules
from pinochle_client.text.i18n import _
from pinochle_protocol.house import PRESETS, Rules
from pinochle_protocol.replies import Reference


def how_it_differs(rules: Rules, reference: Reference) -> list[Block]:
    """First from its game, which is all that someone who knows the game needs."""
    name = house_rules.nearest_preset(rules)
    game = house_rules.presets()[name][0]
    own = house_rules.differences(rules, reference, PRESETS[name])
    shared = [line for line in house_rules.differences(rules, reference) if line not in own]
    blocks: list[Block] = []
    if own:
        blocks += [
            Paragraph(_("How this table differs from {game}", game=game), "heading"),
            *paragraphs(*own),
        ]
    if shared:
        blocks += [Paragraph(house_rules.preset_line(name), "heading"), *paragraphs(*shared)]
    return blocks
