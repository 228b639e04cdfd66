"""The game in brief, by the rules in force. Its figures are the server's."""

from pinochle_client.text import house_rules
from pinochle_client.text.i18n import _
from pinochle_client.text.meld_names import meld_name
from pinochle_client.text.scale import points, signed
from pinochle_client.text.words import card_label
from pinochle_protocol.house import Rules
from pinochle_protocol.replies import Reference


def card_order(rules: Rules, reference: Reference) -> str:
    return " ".join(reference.decks[rules.deck].ranks).replace("T", "10")


def meld_heading(rules: Rules) -> str:
    if rules.deck == "double":
        return _("Melds (in brackets: held twice, three and four times)")
    return _("Melds (in brackets: held twice)")


def meld_table(rules: Rules, reference: Reference) -> list[tuple[str, str, str]]:
    """Each meld's name, cards and points, with those of its multiples in brackets."""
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

    def figures(values: tuple[int, ...]) -> str:
        once, *multiples = [points(rules, each) if each else "-" for each in values]
        return f"{once} ({', '.join(multiples)})" if multiples else once

    rows = []
    for name, values in rules.meld_points.over(reference.decks[rules.deck].melds).items():
        if any(values):
            rows.append((meld_name(name), cards.get(name, ""), figures(values)))
        if any(values) and name == "run" and rules.run_extra:
            rows.append((_("Beside a run"), _("each more K or Q of trump"), signed(rules, rules.run_extra)))
    return rows


def falling_short(rules: Rules) -> str:
    if rules.set_to_others:
        return _("If the bidders fall short, they score nothing, and the others gain the amount bid.")
    return _("If the bidders fall short, they score nothing and lose the amount bid.")


def moon_rule(rules: Rules) -> str:
    return _(
        "Before leading, the bidder may shoot the moon. Taking every trick then counts {n}; "
        "missing one loses that or the bid, whichever is more.",
        n=points(rules, rules.moon),
    )


def _before_play(rules: Rules) -> list[str]:
    lines = [
        _("Each plays alone. Bid the points that you will make. The highest bidder names trump.")
        if rules.players == 3
        else _("Bid the points that you and your partner will make. The highest bidder names trump.")
    ]
    if rules.kitty:
        lines.append(
            _("That bidder takes the kitty, and buries as many cards. Their points count for the bidder.")
        )
    if not rules.bury_trump:
        lines.append(_("At this table you may bury a trump only when you have no other card."))
    if rules.marriage_for_trump:
        lines.append(_("Trump must be a suit whose K and Q that bidder holds. With none, the bid is lost."))
    if rules.pass_cards:
        lines.append(_("The bidder's partner passes their best cards across, and gets as many back."))
    return lines


def _duties(rules: Rules) -> str:
    lines = [_("Follow suit if you can. If trump is led, beat it if you can. Trump beats other suits.")]
    if rules.lead_trump:
        lines.append(_("At this table the first lead must be a trump."))
    if rules.must_trump:
        lines.append(_("With no card of the suit led, you must play trump at this table."))
    if rules.must_beat:
        lines.append(_("At this table you must take the lead in the trick if you can."))
    return " ".join(lines)


def game_in_brief(rules: Rules, reference: Reference) -> list[str]:
    counters = house_rules.counters(rules, reference)
    last = points(rules, reference.decks[rules.deck].last_trick)
    cards = _("Cards rank {order}.", order=card_order(rules, reference))
    cards += " " + _("Those taken count {counters}, and the last trick {n}.", counters=counters, n=last)
    lines = [
        *_before_play(rules),
        _("Points come from melds in your hand, scored for you, and from tricks."),
        cards,
        _duties(rules),
        falling_short(rules),
    ]
    if rules.moon:
        lines.append(moon_rule(rules))
    if rules.meld_to_save:
        least = points(rules, rules.meld_to_save)
        lines.append(
            _("A side with under {least} in melds shows none; if it has the bid, it loses it.", least=least)
        )
    if rules.tricks_to_save:
        least = points(rules, rules.tricks_to_save)
        lines.append(_("A side with under {least} in tricks scores nothing.", least=least))
    return lines
