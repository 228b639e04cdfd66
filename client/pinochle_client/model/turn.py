"""Making a move, and the aids to choosing one."""

from collections.abc import Iterable, Mapping
from functools import partial

from pinochle_client.model.dialogs import Action, confirmation
from pinochle_client.model.player import Player
from pinochle_client.model.queries import Query, Wanted
from pinochle_client.text import sides, words
from pinochle_client.text.i18n import _
from pinochle_client.text.scale import points
from pinochle_client.text.trouble import Refused
from pinochle_protocol import replies, requests
from pinochle_protocol.cards import RANKS, Card, Suit
from pinochle_protocol.forecast import BIN, Forecast
from pinochle_protocol.house import Rules
from pinochle_protocol.view import Legal, View

BOLD_JUMP = 300  # a bid further above the lowest is more likely a slip of the finger
USUAL_OPENING, ROUND_NUMBER = 100, 50
SUIT_ORDER: tuple[Suit, ...] = ("S", "H", "C", "D")  # black and red by turns


def sorted_hand(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=lambda card: (SUIT_ORDER.index(card[1]), RANKS.index(card[0])))


def _doubt(view: View, move: requests.Move) -> str | None:
    legal = view.you.legal or Legal()
    if isinstance(move, requests.ThrowIn):
        lost = points(view.rules, view.contract)
        if sides.alone(view):
            return _("Give up this hand? You lose {n}, and the others score their melds.", n=lost)
        return _("Give up this hand? Your team loses {n}, and the others score their melds.", n=lost)
    lowest, highest = legal.min_bid or 0, legal.max_bid or 0
    if isinstance(move, requests.Bid) and lowest + BOLD_JUMP < move.amount <= highest:
        if sides.alone(view):
            return _("Bid {n}? If you make less, you lose all {n}.", n=points(view.rules, move.amount))
        return _("Bid {n}? If your team makes less, it loses all {n}.", n=points(view.rules, move.amount))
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


def _bid_step(player: Player, lowest: int, at: int) -> int | None:
    """The first release's server does not give it, but the lowest bid shows it once anyone has bid."""
    if reference := player.session.reference:
        return reference.high_bid_step if 0 < player.view.rules.fifties_from < at else reference.bid_step
    highest = max((amount or 0 for _seat, amount in player.view.bids), default=0)
    return lowest - highest if highest else None


def stepped_bid(player: Player, amount: int | None, steps: int) -> int | None:
    """So many bids on from this one."""
    legal = player.view.you.legal or Legal()
    if amount is None or legal.min_bid is None or legal.max_bid is None:
        return legal.min_bid
    for _step in range(abs(steps)):
        beyond: int = amount + (1 if steps > 0 else -1)
        if not (step := _bid_step(player, legal.min_bid, beyond)):
            return legal.min_bid
        amount = beyond + -beyond % step if steps > 0 else beyond - beyond % step
    return max(legal.min_bid, min(legal.max_bid, amount))


async def hint(player: Player) -> None:
    """Nothing is said if the turn has been taken meanwhile."""
    session, turn = player.session, player.view.turn

    def still_wanted() -> bool:
        return session.move is None and session.view is not None and session.view.turn == turn

    try:
        reply = await session.ask(requests.Hint())
    except Refused:
        if still_wanted():
            raise
    else:
        if still_wanted():
            session.say(words.hint(reply, session.rules, player.name_card))
            player.on_hint(reply.move)


def choosing_contract(player: Player) -> bool:
    return player.session.playing and player.view.trump is None


def in_suit_order(forecasts: Mapping[Suit, Forecast]) -> list[tuple[Suit, Forecast]]:
    """There is none for a suit that may not be named."""
    return [(suit, forecasts[suit]) for suit in SUIT_ORDER if suit in forecasts]


def spread(forecast: Forecast, bars: int) -> tuple[range, list[float]]:
    """For a histogram: the points at which each bar begins, and its height, from 0 to 1."""
    step = -(-(forecast.high - forecast.low + 8 * BIN) // (bars * BIN)) * BIN
    first = max(0, ((forecast.low + forecast.high) // 2 - bars * step // 2) // BIN * BIN)
    edges = range(first, first + bars * step, step)
    shares = [forecast.chance(edge) - forecast.chance(edge + step) for edge in edges]
    return edges, [share / (max(shares) or 1) for share in shares]


def bids_to_pick(view: View, forecasts: replies.Forecasts | None) -> list[int]:
    """A few round ones, where there is no keyboard; or those that speak to a partner."""
    legal = view.you.legal or Legal()
    if legal.min_bid is None or legal.max_bid is None:
        return []
    if len(view.you.meld_bids) > 1:
        return [each.amount for each in view.you.meld_bids[:5]]
    likely = max(each.median for each in forecasts.suits.values()) if forecasts else 0
    first = -(-max(legal.min_bid, USUAL_OPENING, likely - 4 * ROUND_NUMBER) // ROUND_NUMBER) * ROUND_NUMBER
    return list(range(first, legal.max_bid + 1, ROUND_NUMBER)[:5])


def outlook(rules: Rules, forecast: Forecast, bid: int | None) -> str:
    if bid:
        return _("{chance}% to make {n}", chance=round(100 * forecast.chance(bid)), n=points(rules, bid))
    return _("about {n} points", n=points(rules, forecast.median))


def likely_range(rules: Rules, forecast: Forecast) -> str:
    return f"{points(rules, forecast.low)}-{points(rules, forecast.high)}"


class OwnMelds(Query[replies.OwnMelds]):
    def wanted(self) -> Wanted[replies.OwnMelds] | None:
        if not choosing_contract(self.player):
            return None
        return Wanted(requests.Melds(), (self.player.view.table, self.player.view.you.hand))


class Forecasts(Query[replies.Forecasts]):
    """Asked for anew at each of this player's turns, since the auction tells something of the hands."""

    _turn: int | None = None

    def wanted(self) -> Wanted[replies.Forecasts] | None:
        if not (choosing_contract(self.player) and (view := self.player.view).hints):
            return None
        if view.you.legal:
            self._turn = view.turn
        return Wanted(requests.Forecast(), (view.table, view.you.hand), self._turn)
