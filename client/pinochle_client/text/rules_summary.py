"""The game in brief. Its figures are the server's, and are left out if it gives none."""

from pinochle_client.text import house_rules
from pinochle_client.text.i18n import _
from pinochle_client.text.words import card_label, meld_name
from pinochle_protocol.house import Rules
from pinochle_protocol.replies import Reference


def meld_table(reference: Reference | None) -> list[tuple[str, str, str]]:
    """Each meld's name, cards and points, with those of its double in brackets."""
    cards = {
        "run": _("A 10 K Q J of trump"),
        "trump_marriage": _("K Q of trump"),
        "marriage": _("K Q of another suit"),
        "dix": _("9 of trump"),
        "aces": _("an ace of each suit"),
        "kings": _("a king of each suit"),
        "queens": _("a queen of each suit"),
        "jacks": _("a jack of each suit"),
        "pinochle": f"{card_label('JD')} {card_label('QS')}",
    }

    def points(name: str) -> str:
        values = reference.melds.get(name, ()) if reference else ()
        return " ".join(f"({value})" if place else str(value) for place, value in enumerate(values))

    return [(meld_name(name), held, points(name)) for name, held in cards.items()]


def game_in_brief(rules: Rules, reference: Reference | None) -> list[str]:
    cards = _("Cards rank A 10 K Q J 9.")
    if reference:
        counters = house_rules.counters(rules.counters, reference)
        cards += " " + _(
            "Those taken count {counters}, and the last trick {n}.", counters=counters, n=reference.last_trick
        )
    return [
        _("Bid the points that you and your partner will make. The highest bidder names trump."),
        _("Points come from melds in your hand, scored for you, and from tricks."),
        cards,
        _("Follow suit if you can. If trump is led, beat it if you can. Trump beats other suits."),
        _("If the bidders fall short, they score nothing and lose the amount bid."),
    ]
