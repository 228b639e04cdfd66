"""The aids to choosing a contract: a player's own melds and forecasts under each trump."""

from bisect import bisect_left
from collections.abc import Sequence

from pinochle_client.model.blocks import Block, Cell, Histogram, Paragraph, SuitSign, paragraphs
from pinochle_client.model.game.felt import holding
from pinochle_client.model.game.hand_order import SUIT_ORDER
from pinochle_client.model.page import Query, Wanted
from pinochle_client.model.player import Player
from pinochle_client.text import words
from pinochle_client.text.i18n import _
from pinochle_client.text.scale import points
from pinochle_protocol import replies, requests
from pinochle_protocol.forecast import BIN, Forecast
from pinochle_protocol.house import Rules

BARS = 15


def choosing_contract(player: Player) -> bool:
    return player.session.playing and player.view.trump is None


def histogram(rules: Rules, forecast: Forecast, bid: int | None) -> Histogram:
    step = -(-(forecast.high - forecast.low + 8 * BIN) // (BARS * BIN)) * BIN
    first = max(0, ((forecast.low + forecast.high) // 2 - BARS * step // 2) // BIN * BIN)
    edges = range(first, first + BARS * step, step)
    shares = [forecast.chance(edge) - forecast.chance(edge + step) for edge in edges]
    heights = [round(share / (max(shares) or 1), 2) for share in shares]
    return Histogram(
        points(rules, edges.start), points(rules, edges.stop), heights, bisect_left(edges, bid or 0)
    )


def outlook(rules: Rules, forecast: Forecast, bid: int | None) -> str:
    if bid:
        return _("{chance}% to make {n}", chance=round(100 * forecast.chance(bid)), n=points(rules, bid))
    return _("about {n} points", n=points(rules, forecast.median))


class OwnMelds(Query[replies.OwnMelds]):
    def wanted(self) -> Wanted[replies.OwnMelds] | None:
        if not choosing_contract(self.player):
            return None
        return Wanted(requests.Melds(), (self.player.view.table, self.player.view.you.hand))

    def blocks_of(self, reply: replies.OwnMelds) -> list[Block]:
        blocks: list[Block] = [Paragraph(_("Your melds, by trump"), "heading")]
        for suit in SUIT_ORDER:
            owner: Cell = [SuitSign(suit), words.suit_name(suit)]
            blocks.append(holding(self.player.rules, owner, reply.suits[suit], _("no melds")))
        return blocks


class Forecasts(Query[replies.Forecasts]):
    """Asked for anew at each of this player's turns, since the auction tells something of the hands."""

    _turn: int | None = None

    def wanted(self) -> Wanted[replies.Forecasts] | None:
        if not (choosing_contract(self.player) and (view := self.player.view).hints):
            return None
        if view.you.legal:
            self._turn = view.turn
        return Wanted(requests.Forecast(), (view.table, view.you.hand), self._turn)


class ForecastsInWords(Query[replies.Forecasts]):
    def __init__(self, player: Player, bid: int | None) -> None:
        super().__init__(player)
        self._bid = bid

    def wanted(self) -> Wanted[replies.Forecasts]:
        return Wanted(requests.Forecast())

    def blocks_of(self, reply: replies.Forecasts) -> Sequence[Block]:
        rules = self.player.rules
        lines = []
        for suit, forecast in reply.suits.items():
            figures = {
                name: points(rules, getattr(forecast, name)) for name in ("meld", "low", "median", "high")
            }
            text = _("melds {meld}; about {median} in all, most likely {low} to {high}", **figures)
            odds = "; " + outlook(rules, forecast, self._bid) if self._bid else ""
            lines.append(f"{words.suit_name(suit)}: {text}{odds}.")
        return paragraphs(*lines)
