"""Making a move, and stepping through the bids."""

from functools import partial

from pinochle_client.model.action import Action
from pinochle_client.model.player import Player
from pinochle_client.model.questions import confirmation
from pinochle_client.text import sides
from pinochle_client.text.i18n import _
from pinochle_client.text.scale import points
from pinochle_protocol import requests
from pinochle_protocol.cards import SUITS
from pinochle_protocol.view import Legal, View

BOLD_JUMP = 300  # a bid further above the lowest is more likely a slip of the finger


def no_marriage_warning(view: View) -> str:
    """While bidding under a rule that would then throw the hand in. A kitty may yet bring one."""
    hand = view.you.hand
    has_marriage = any(f"K{suit}" in hand and f"Q{suit}" in hand for suit in SUITS)
    if view.phase != "bidding" or not hand or has_marriage or not view.rules.marriage_for_trump:
        return ""
    if view.rules.kitty:
        return _("You hold no marriage. Unless the kitty gives you one, winning the auction loses the bid.")
    return _("You hold no marriage, so if you win the auction you lose the bid.")


def _doubt(view: View, move: requests.Move) -> str | None:
    legal = view.you.legal or Legal()
    if isinstance(move, requests.ThrowIn):
        lost = points(view.rules, view.contract)
        if sides.alone(view):
            return _("Give up this hand? You lose {n}, and the others score their melds.", n=lost)
        return _("Give up this hand? Your team loses {n}, and the others score their melds.", n=lost)
    if isinstance(move, requests.Bid) and (legal.min_bid or 0) + BOLD_JUMP < move.amount <= (
        legal.max_bid or 0
    ):
        if sides.alone(view):
            return _("Bid {n}? If you make less, you lose all {n}.", n=points(view.rules, move.amount))
        return _("Bid {n}? If your team makes less, it loses all {n}.", n=points(view.rules, move.amount))
    if isinstance(move, requests.Bid) and (warning := no_marriage_warning(view)):
        return f"{warning} {_('Bid {n}', n=points(view.rules, move.amount))}?"
    return None


def making(player: Player, move: requests.Move) -> Action:
    """It asks first if the move may be a slip. An illegal one is sent too: the refusal names the rule."""
    make = partial(player.session.make, move)
    if not player.view.you.legal:
        return Action("move", "", partial(player.session.say, _("It is not your turn.")))
    doubt = _doubt(player.view, move)
    return Action("move", "", confirmation(doubt, make) if doubt else make)


def only_card(view: View) -> requests.Play | None:
    cards = view.you.legal.cards if view.you.legal else ()
    return requests.Play(view.turn, cards[0]) if len(cards) == 1 else None


def stepped_bid(player: Player, amount: int | None, steps: int) -> int | None:
    """So many bids on from this one."""
    legal = player.view.you.legal or Legal()
    reference = player.known.reference
    if amount is None or legal.min_bid is None or legal.max_bid is None:
        return legal.min_bid
    for _step in range(abs(steps)):
        beyond: int = amount + (1 if steps > 0 else -1)
        step = reference.high_bid_step if 0 < player.rules.fifties_from < beyond else reference.bid_step
        amount = beyond + -beyond % step if steps > 0 else beyond - beyond % step
    return max(legal.min_bid, min(legal.max_bid, amount))
