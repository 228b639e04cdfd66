"""The game in sentences, for every screen."""

import math
from collections.abc import Callable

from pinochle_client.text import house_rules
from pinochle_client.text.i18n import _, from_server
from pinochle_protocol import replies, requests
from pinochle_protocol.cards import SUIT_SYMBOLS, Card, team
from pinochle_protocol.replies import Reference
from pinochle_protocol.view import HandScore, Options, PublicView, View


def rank(card: Card) -> str:
    return "10" if card[0] == "T" else card[0]


def card_label(card: Card) -> str:
    return rank(card) + SUIT_SYMBOLS[card[1]]


def suit_name(suit: str) -> str:
    return {"C": _("clubs"), "D": _("diamonds"), "H": _("hearts"), "S": _("spades")}[suit]


def compass(seat: int) -> str:
    return (_("South"), _("West"), _("North"), _("East"))[seat]


def meld_name(name: str) -> str:
    names = {
        "run": _("Run"),
        "double_run": _("Double run"),
        "trump_marriage": _("Trump marriage"),
        "marriage": _("Marriage"),
        "dix": _("Dix"),
        "aces": _("Aces around"),
        "kings": _("Kings around"),
        "queens": _("Queens around"),
        "jacks": _("Jacks around"),
        "double_aces": _("Double aces"),
        "double_kings": _("Double kings"),
        "double_queens": _("Double queens"),
        "double_jacks": _("Double jacks"),
        "pinochle": _("Pinochle"),
        "double_pinochle": _("Double pinochle"),
    }
    return names.get(name, name)


def level_name(level: str) -> str:
    return {"easy": _("easy"), "normal": _("normal"), "expert": _("expert")}[level]


def who(view: PublicView, seat: int) -> str:
    occupant = view.seats[seat]
    return occupant.name if occupant else compass(seat)


def sides(view: View) -> tuple[int, int]:
    """The two teams, the reader's first."""
    ours = team(view.you.seat or 0)
    return ours, 1 - ours


def team_name(view: View, side: int) -> str:
    if view.you.seat is None:
        return (_("N-S"), _("E-W"))[side]
    return _("Us") if side == team(view.you.seat) else _("Them")


def partners(view: PublicView, side: int) -> str:
    return _("{one} and {other}", one=who(view, side), other=who(view, side + 2))


def call(amount: int | None) -> str:
    return _("pass") if amount is None else str(amount)


def extras(options: Options, reference: Reference | None) -> list[str]:
    differences = house_rules.differences(options.rules, reference)
    return [_("hints on"), *differences] if options.hints else differences


def terms(options: Options, reference: Reference | None) -> str:
    return " · ".join([clock(options), *extras(options, reference)])


def clock(options: Options) -> str:
    if not options.turn_seconds:
        return _("no clock")
    if options.on_timeout == "bot":
        return _("{n} s a turn, then a bot plays", n=options.turn_seconds)
    return _("{n} s a turn, or forfeit", n=options.turn_seconds)


def running_out(view: PublicView) -> str:
    seconds = view.options.turn_seconds
    if not seconds:
        return _("There is no clock: take your time.")
    if view.options.on_timeout == "bot":
        return _("If a turn takes you over {n} s, a bot plays for you.", n=seconds)
    if view.round:
        return _("If a turn takes you over {n} s, your team loses the deal.", n=seconds)
    return _("If a turn takes you over {n} s, your team loses the whole game.", n=seconds)


def verdict(view: PublicView, score: HandScore) -> str:
    side = team(score.declarer)
    values = {
        "name": who(view, score.declarer),
        "bid": score.contract,
        "n": score.meld[side] + score.tricks[side],
    }
    if score.thrown_in:
        return _("{name} bid {bid} and gave up, losing {bid}.", **values)
    if score.change[side] >= 0:
        return _("{name} bid {bid} and the team made {n}: bid made.", **values)
    return _("{name} bid {bid} but the team made {n}: set, losing {bid}.", **values)


def outcome(view: View) -> tuple[str, str]:
    """Who won, and why."""
    if view.result is None:
        return _("The game is over."), ""
    if view.round and view.forfeit:
        return _("{name} forfeits this deal.", name=view.forfeit.name), _(
            "That team gets 0% for it, and the other 60%."
        )
    if view.round:
        return _("This deal will be compared with the other tables."), ""
    winner, loser = view.result.winner, 1 - view.result.winner
    won = view.you.seat is not None and team(view.you.seat) == winner
    if view.seats[winner] and view.seats[winner + 2]:
        names = partners(view, winner)
        headline = _("You win! Well played, {names}.", names=names) if won else _("{names} win.", names=names)
    elif view.you.seat is None:
        headline = _("{names} win.", names=team_name(view, winner))
    else:
        headline = _("You win!") if won else _("The other team wins.")
    if view.forfeit and view.forfeit.cause == "left":
        return headline, _("{name} left the game, so that team forfeits.", name=view.forfeit.name)
    if view.result.seat is not None:
        name = view.forfeit.name if view.forfeit else who(view, view.result.seat)
        return headline, _("{name} ran out of time, so that team forfeits.", name=name)
    values = {"high": view.scores[winner], "low": view.scores[loser], "target": view.options.rules.target}
    if view.scores[loser] >= view.scores[winner]:
        return headline, _("Both teams reached {target}, so the bidders win, {high} to {low}.", **values)
    return headline, _("First to {target}, by {high} to {low}.", **values)


def pause_notice(view: PublicView, age: float) -> str:
    assert view.pause
    if view.pause.reason == "storage":
        return _("Paused: the server cannot save (is its disk full?). Play goes on when it can.")
    if view.pause.reason == "organiser":
        return _("The organiser has paused the tournament.")
    if view.pause.ends_ms is not None:
        return _("Play goes on in {n} s.", n=max(0, math.ceil(view.pause.ends_ms / 1000 - age)))
    if view.pause.seat is not None:
        return _("Paused, as {name} asked.", name=who(view, view.pause.seat))
    missing = ", ".join(seat.name for seat in view.seats if seat and not seat.connected and not seat.stand_in)
    return _("Paused, waiting for {names}.", names=missing)


def situation(view: View, age: float = 0) -> str:
    """What the table is waiting for, `age` seconds after this view came."""
    if view.phase == "over" and view.round and not view.pause:
        last = view.round.deal == view.round.deals
        return _("Waiting for the other tables.") if last else _("The next deal comes in a moment.")
    if view.phase == "over" and not view.round:
        ready = _("Ready for a rematch: {names}.", names=", ".join(who(view, seat) for seat in view.ready))
        return _("The game is over.") + (" " + ready if view.ready else "")
    if view.pause:
        return pause_notice(view, age)
    if view.phase == "meld":
        return _("Melds are shown and scored.")
    if view.rest == "trick" and view.last_trick:
        return _("{name} takes the trick.", name=who(view, view.last_trick.winner))
    if view.to_act is None:
        return _("The hand is scored.")
    if view.you.legal:
        return _your_turn(view)
    name = who(view, view.to_act)
    if view.phase == "bidding":
        return _("{name} is bidding.", name=name)
    if view.passing:
        return _("{name} is choosing cards to pass.", name=name)
    if view.phase == "trump":
        return _("{name} won the auction, and is choosing trump.", name=name)
    return _("{name} is playing.", name=name)


def _your_turn(view: View) -> str:
    if view.phase == "bidding":
        return _("Your turn: bid the points that your team will make.")
    if view.you.legal and view.you.legal.give:
        return _("Your turn: pass {n} cards to your partner.", n=view.you.legal.give)
    if view.phase == "trump":
        return _("You won the auction: choose trump.")
    if not view.trick:
        return _("Your turn: lead any card.")
    return _("Your turn: {suit} were led.", suit=suit_name(view.trick[0][1][1]))


def destinations() -> dict[str, tuple[str, str]]:
    """The first menu's entries: a name and a line about each."""
    return {
        "solo": (_("Solo"), _("Play with three bots")),
        "tutorial": (_("Tutorial"), _("Never played? Learn in one hand")),
        "host": (_("Host"), _("Start a server for your friends")),
        "join": (_("Join"), _("Play with others on this network")),
    }


def hint(reply: replies.Hint, name_card: Callable[[Card], str]) -> str:
    match reply.move:
        case requests.Play(card=card):
            move = name_card(card)
        case requests.Trump(suit=suit):
            move = suit_name(suit)
        case requests.Bid(amount=amount):
            move = str(amount)
        case requests.Give(cards=cards):
            move = ", ".join(map(name_card, cards))
        case requests.ThrowIn():
            move = _("Give up")
        case requests.Pass():
            move = _("pass")
    return _("Hint: {move}. {reason}", move=move, reason=from_server(reply.reason))


def heading(view: View) -> list[str]:
    """Which hand this is, and what is unusual about the table."""
    if view.round:
        facts = [_("Deal {n} of {deals}", n=view.round.deal, deals=view.round.deals)]
    else:
        facts = [_("Hand {n}", n=view.hand_number), _("preset deals") if view.preset else ""]
    facts += [
        _("hints on") if view.hints else "",
        _("{n} watching", n=view.watchers) if view.watchers else "",
    ]
    return [fact for fact in facts if fact]


def keys_for_moves() -> list[tuple[str, str]]:
    return [
        ("250 Enter", _("Bid; or use the arrows")),
        ("p", _("Pass")),
        ("h Enter", _("Name trump: s, h, c or d")),
        ("qs Enter", _("Play a card; or use the arrows, or click it")),
    ]
