"""The review of a hand: each bid beside its forecast, and the player's costliest cards."""

from functools import partial

from msgspec.structs import replace

from pinochle_client.model.action import Action
from pinochle_client.model.blocks import Block, Cards, Cell, Grid, Line, Paragraph, SuitSign
from pinochle_client.model.game import forecasts
from pinochle_client.model.history.replay import Replay
from pinochle_client.model.page import Query, Wanted
from pinochle_client.text import results, sides
from pinochle_client.text.i18n import _
from pinochle_client.text.scale import points, unit
from pinochle_protocol import replies, requests
from pinochle_protocol.forecast import CostlyCard
from pinochle_protocol.messages import Request
from pinochle_protocol.view import SeatView


class Review(Query[replies.Review]):
    def wanted(self) -> Wanted[replies.Review]:
        return Wanted(requests.Review(), self.player.view.last_hand)

    async def fetch(self, request: Request[replies.Review]) -> replies.Review:
        """A slow server checks a few cards each time, so ask for as long as it gets further."""
        reply = await super().fetch(request)
        while reply.unchecked:
            further = await super().fetch(request)
            if further.unchecked >= reply.unchecked:
                break
            reply = further
        return reply

    def _line(self, reply: replies.Review, card: CostlyCard) -> Line:
        rules = self.player.view.rules
        cost = points(rules, round(card.cost / unit(rules)) * unit(rules))
        cells: list[Cell] = [str(card.trick), [Cards([card.played])], [Cards([card.better])], cost]
        if reply.game is None:
            return Line(cells)
        replay = partial(Replay, self.player, reply.game, reply.hand, card.step)
        return Line(cells, Action(f"trick{card.trick}", _("Replay"), replay))

    def _cards(self, reply: replies.Review) -> list[Block]:
        if reply.cards is None:
            return []
        blocks: list[Block] = [Paragraph(_("Your play"), "heading")]
        if reply.cards:
            heads = [_("trick"), _("played"), _("expert"), _("cost")]
            blocks.append(Grid([self._line(reply, card) for card in reply.cards], heads, [0, 3]))
            note = _("The expert saw only what you saw. A cost is about how many points of lead you gave up.")
            blocks.append(Paragraph(note, "faint"))
        if reply.unchecked:
            blocks.append(Paragraph(_("The server was too busy to check every card. Open this again later.")))
        elif not reply.cards:
            blocks.append(Paragraph(_("None of your cards cost much.")))
        return blocks

    def blocks_of(self, reply: replies.Review) -> list[Block]:
        # In a tournament, that hand was played at another table than the present one.
        seats = tuple(SeatView(name, None, True) if name else None for name in reply.names)
        view = replace(self.player.view, seats=seats)
        shown = partial(points, view.rules)
        figures = []
        pictures = []
        for bid in reply.bids:
            forecast = bid.forecast
            call: Cell = [shown(bid.amount), SuitSign(bid.suit)]
            odds = shown(forecast.meld), shown(forecast.median), f"{forecast.chance(bid.amount):.0%}"
            figures.append(Line([sides.who(view, bid.seat), call, *odds]))
            pictures.append(Line([call, [forecasts.histogram(view.rules, forecast, bid.amount)]]))
        heads = [_("bidder"), _("bid"), _("meld"), _("forecast"), _("chance")]
        return [
            Paragraph(results.account(view, reply.score)),
            Grid(figures, heads, range(1, 5)),
            Grid(pictures),
            *self._cards(reply),
        ]
