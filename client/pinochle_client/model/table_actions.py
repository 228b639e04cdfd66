"""What a player can do at a table besides moving, worked out from the view for any kind of screen."""

from typing import NamedTuple

from pinochle_client.text import words
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.cards import partner
from pinochle_protocol.view import Legal, View

BOLD_JUMP = 300  # a bid further above the lowest is more likely a slip of the finger


class Offer(NamedTuple):
    label: str
    request: requests.Request


class Query(NamedTuple):
    """A question that another player has put to this one."""

    text: str
    yes: requests.Request
    no: requests.Request


def query(view: View) -> Query | None:
    for claim in view.claims:
        if claim.seat in view.to_admit:
            names = {"name": claim.name, "seat": words.who(view, claim.seat)}
            if view.you.seat == partner(claim.seat):
                text = _("Let {name} be your partner, in place of {seat}?", **names)
            else:
                text = _("Let {name} replace {seat} at the next deal?", **names)
            return Query(text, requests.Admit(claim.seat), requests.Admit(claim.seat, agree=False))
    if view.pause_asked and view.you.seat in view.pause_asked.undecided:
        text = _("{name} asks for a pause. Agree?", name=words.who(view, view.pause_asked.seat))
        return Query(text, requests.Pause(), requests.Resume())
    return None


def pending(view: View) -> str:
    """What has been asked, and awaits someone else."""
    if view.pause_asked:
        return _(
            "{name} has asked for a pause. Play goes on until the other team agrees.",
            name=words.who(view, view.pause_asked.seat),
        )
    for claim in view.claims:
        names = {"name": claim.name, "seat": words.who(view, claim.seat)}
        if claim.at_next_deal:
            return _("{name} replaces {seat} at the next deal.", **names)
        return _("{name} has asked to replace {seat}.", **names)
    return ""


def way_out_of_pause(view: View) -> Offer | None:
    if view.pause is None or not (view.you.seat is not None or view.hosting):
        return None
    if view.pause.reason in ("restart", "dropped"):
        return Offer(_("Go on with bots"), requests.GoOn())
    if view.pause.reason == "asked" and view.pause.ends_ms is None:
        return Offer(_("End the pause"), requests.Resume())
    return None


def seats_to_claim(view: View) -> list[Offer]:
    if view.you.seat is not None or view.phase in ("waiting", "over"):
        return []
    return [
        Offer(_("Ask to replace {name}", name=seat.name), requests.Claim(number))
        for number, seat in enumerate(view.seats)
        if seat and (seat.bot or not seat.connected)
    ]


def doubt(view: View, move: requests.Move) -> str | None:
    """The question to ask before sending a move that may be a slip."""
    legal = view.you.legal or Legal()
    if isinstance(move, requests.ThrowIn):
        return _("Give up this hand? Your team loses {n}, and the others score their melds.", n=view.contract)
    if isinstance(move, requests.Bid) and (legal.min_bid or 0) + BOLD_JUMP < move.amount <= (
        legal.max_bid or 0
    ):
        return _("Bid {n}? If your team makes less, it loses all {n}.", n=move.amount)
    return None


def alone_with_bots(view: View) -> bool:
    return sum(1 for seat in view.seats if seat and not seat.bot) == 1


def leaving_forfeits(view: View) -> bool:
    """Otherwise a bot takes the seat."""
    return bool(view.round) or view.options.on_timeout == "forfeit"


def absence_may_forfeit(view: View) -> bool:
    waits = alone_with_bots(view) and not view.round
    return view.options.on_timeout == "forfeit" and bool(view.options.turn_seconds) and not waits


def only_card(view: View) -> requests.Play | None:
    cards = view.you.legal.cards if view.you.legal else ()
    return requests.Play(view.turn, cards[0]) if len(cards) == 1 else None
