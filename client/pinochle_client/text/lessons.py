"""The teacher of new players. Its words follow from the view alone, so no legal move can confuse it."""

from pinochle_client.text import house_rules, sides, words
from pinochle_client.text.i18n import _
from pinochle_client.text.rules_summary import card_order, falling_short, moon_rule
from pinochle_client.text.scale import points
from pinochle_protocol.house import DEFAULT
from pinochle_protocol.meld_points import USUAL_MELDS
from pinochle_protocol.replies import Reference
from pinochle_protocol.view import View

TUTORIAL_BID = 300  # which its first lesson names


def welcome() -> list[str]:
    return [
        _("You will play one hand with three bots. There is no clock, and no wrong move."),
        _(
            "You and the player opposite are a team. Points come from melds, which are sets of cards in your "
            "hand, and from tricks, in which everyone plays one card and the best card takes all four."
        ),
        _(
            "First comes an auction. The highest bidder picks the strongest suit, called trump, but their "
            "team must then make at least the points bid."
        ),
    ]


def farewell(view: View) -> str:
    return _(
        "That was a whole hand. A game is more of the same, to {n}. Every table has Help.",
        n=points(view.rules, view.rules.target),
    )


def _bidding(view: View) -> str:
    if not view.options.tutorial:
        if view.you.legal and view.you.legal.can_redeal:
            return _("With so many nines and no meld, you may show your hand and have new cards dealt.")
        if view.you.legal and view.rules.set_to_others:
            return _(
                "A bid promises points from melds and tricks. Fall short, and the others gain that "
                "many. If unsure, pass or ask for a hint."
            )
        if view.you.legal and sides.alone(view):
            return _(
                "A bid promises points from your own melds and tricks. Fall short, and you lose that "
                "many. If unsure, pass or ask for a hint."
            )
        if view.you.legal:
            return _(
                "A bid promises points from your team's melds and tricks. Fall short, and you lose that "
                "many. If unsure, pass or ask for a hint."
            )
        if view.rules.one_bid_each:
            return _("Each player calls just once. The highest bidder names trump, the strongest suit.")
        return _("Each player bids higher or passes. The highest bidder names trump, the strongest suit.")
    if not view.bids:
        return _(
            "A bid promises points. If hearts are trump, your hand melds 220, and tricks and partner "
            "add about 200. Promise too much and you lose it, so leave room: bid 300."
        )
    if view.you.legal:
        return _("You have been outbid. Up to about 350 is safe with this hand; past that, pass.")
    return _("Each player bids higher or passes. Three passes after a bid end the auction.")


def _trick_won(view: View, reference: Reference) -> str:
    assert view.last_trick
    plays = dict(view.last_trick.cards)
    winner = view.last_trick.winner
    values = {"name": sides.who(view, winner), "card": words.card_label(plays[winner])}
    if plays[winner][1] != view.last_trick.cards[0][1][1]:
        why = _("{name} wins with {card}: trump beats any other suit.", **values)
    else:
        why = _("{name} wins with {card}, the highest of the suit led.", **values)
    why += " " + _("The cards count {counters}.", counters=house_rules.counters(view.rules, reference))
    return why + " " + _("The winner leads next.")


def _following(view: View) -> str:
    assert view.you.legal and view.you.seat is not None
    led = view.trick[0][1][1]
    if view.options.rules != DEFAULT and not view.options.tutorial:
        return _("Play a card that is not dimmed. Pick a dimmed one to learn which rule forbids it.")
    if not any(card[1] == led for card in view.you.hand):
        return _(
            "You have no {suit}, so play any card. A trump beats them all; or throw away a 9, J or Q, "
            "which are worth nothing.",
            suit=words.suit_name(led),
        )
    if led == view.trump:
        return _(
            "Trump was led. You must follow suit, and beat the best card if you can. Dimmed cards are barred."
        )
    text = _("You must follow suit: play one of your {suit}. The rest are dimmed.", suit=words.suit_name(led))
    if any(sides.is_partner(view, seat) for seat, _card in view.trick):
        text += " " + _("If your partner is winning, give them a K or a 10.")
    return text


def lesson(view: View, reference: Reference) -> str:
    if view.last_hand and view.phase in ("scored", "over") and view.rest != "trick":
        if view.last_hand.moon:
            return moon_rule(view.rules)
        if view.last_hand.paid_to_others:
            return falling_short(view.rules)
        if view.last_hand.is_made:
            return _("Melds and tricks add up. The bid was reached, so the bidders score all theirs.")
        return _("The bidders fell short: they are set. They score nothing, and lose the amount bid.")
    if view.phase == "bidding":
        return _bidding(view)
    if view.passing:
        return _("The bidder's partner passes their best cards across, and gets as many back.")
    if view.burying:
        return _("The bidder buries as many cards as the kitty held. Their points count; their melds do not.")
    if view.phase == "trump" and not view.options.tutorial:
        return _(
            "The highest bidder names trump, the suit that beats the others. A long suit that melds is best."
        )
    if view.phase == "trump":
        return _(
            "The highest bidder names trump, the suit that beats the others. Your best is hearts: you hold "
            "six, and A 10 K Q J of trump is a run."
        )
    if view.phase == "meld" and view.rules.meld_points != USUAL_MELDS:
        return _(
            "Melds are found and scored for you, and the cards stay in your hand. This table has its own "
            "values for them, which Help lists."
        )
    if view.phase == "meld":
        return _(
            "Melds are found and scored for you, and the cards stay in your hand. A marriage is a K and Q "
            "of one suit. Help lists them all."
        )
    if view.rest == "trick":
        return _trick_won(view, reference)
    if not view.you.legal:
        return _("Everyone plays one card, clockwise. The last trick earns a bonus.")
    if view.trick:
        return _following(view)
    if words.must_lead_trump(view):
        return _("At this table the first lead must be a trump.")
    return _(
        "You lead: play any card, and the others must follow its suit. Cards rank {order}, "
        "so an ace is a strong lead.",
        order=card_order(view.rules, reference),
    )
