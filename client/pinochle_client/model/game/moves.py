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
HUNDRED = 100


def no_marriage_warning(view: View) -> str:
    """While bidding under a rule that would then throw the hand in. A kitty may yet bring one."""
    hand = view.you.hand
    has_marriage = any(f"K{suit}" in hand and f"Q{suit}" in hand for suit in SUITS)
    if view.phase != "bidding" or not hand or has_marriage or not view.rules.marriage_for_trump:
        return ""
    if view.rules.set_to_others:
        return _("You hold no marriage. If you win the auction without one, the others gain your bid.")
    if view.rules.kitty:
        return _("You hold no marriage. Unless the kitty gives you one, winning the auction loses the bid.")
    return _("You hold no marriage, so if you win the auction you lose the bid.")


def _giving_up(view: View) -> str:
    bid = points(view.rules, view.contract)
    if view.rules.set_to_others:
        return _("Give up this hand? The others score their melds, and your bid of {n}.", n=bid)
    if sides.alone(view):
        return _("Give up this hand? You lose {n}, and the others score their melds.", n=bid)
    return _("Give up this hand? Your team loses {n}, and the others score their melds.", n=bid)


def _bold_bid(view: View, amount: int) -> str:
    bid = points(view.rules, amount)
    if view.rules.set_to_others:
        return _("Bid {n}? If you fall short, the others gain all {n}.", n=bid)
    if sides.alone(view):
        return _("Bid {n}? If you make less, you lose all {n}.", n=bid)
    return _("Bid {n}? If your team makes less, it loses all {n}.", n=bid)


def _shooting(view: View) -> str:
    rules = view.rules
    return _(
        "Shoot the moon? If your side takes every trick, they count {n}. "
        "If it misses one, it scores nothing and loses {lost}.",
        n=points(rules, rules.moon),
        lost=points(rules, max(rules.moon, view.contract or 0)),
    )


def doubt(view: View, move: requests.Move) -> str | None:
    """What to ask before this move is sent, if anything."""
    legal = view.you.legal or Legal()
    if isinstance(move, requests.ThrowIn):
        return _giving_up(view)
    if isinstance(move, requests.Shoot):
        return _shooting(view)
    if isinstance(move, requests.Redeal):
        return _("Show your hand to everyone, and have the cards dealt again?")
    if isinstance(move, requests.Bid) and (legal.min_bid or 0) + BOLD_JUMP < move.amount <= (
        legal.max_bid or 0
    ):
        return _bold_bid(view, move.amount)
    if isinstance(move, requests.Bid) and (warning := no_marriage_warning(view)):
        return f"{warning} {_('Bid {n}', n=points(view.rules, move.amount))}?"
    return None


def making(player: Player, move: requests.Move) -> Action:
    """It asks first if the move may be a slip. An illegal one is sent too: the refusal names the rule."""
    make = partial(player.session.make, move)
    if not player.view.you.legal:
        return Action("move", "", partial(player.session.say, _("It is not your turn.")))
    question = doubt(player.view, move)
    return Action("move", "", confirmation(question, make) if question else make)


def only_card(view: View) -> requests.Play | None:
    """If there is nothing else to do: a lead would end the chance to shoot, or to give up."""
    legal = view.you.legal or Legal()
    is_forced = len(legal.cards) == 1 and not (legal.can_shoot or legal.can_throw_in)
    return requests.Play(view.turn, legal.cards[0]) if is_forced else None


def bid_step(player: Player, amount: int) -> int:
    """What a bid of this size must be a multiple of."""
    reference = player.known.reference
    if 0 < player.rules.hundreds_from < amount:
        return HUNDRED
    return reference.high_bid_step if 0 < player.rules.fifties_from < amount else reference.bid_step


def stepped_bid(player: Player, amount: int | None, steps: int) -> int | None:
    """So many bids on from this one."""
    legal = player.view.you.legal or Legal()
    if amount is None or legal.min_bid is None or legal.max_bid is None:
        return legal.min_bid
    for _step in range(abs(steps)):
        beyond: int = amount + (1 if steps > 0 else -1)
        step = bid_step(player, beyond)
        amount = beyond + -beyond % step if steps > 0 else beyond - beyond % step
    return max(legal.min_bid, min(legal.max_bid, amount))
