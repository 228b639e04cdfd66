"""Melds and scores: between a hand's stages, and as pages to open."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pinochle_client.model.blocks import (
    Block,
    Cards,
    Cell,
    Grid,
    Line,
    Paragraph,
    Styled,
    SuitSign,
    grid,
    paragraphs,
)
from pinochle_client.model.game import felt, forecasts
from pinochle_client.model.page import Page, Query, SimplePage, Wanted
from pinochle_client.model.player import Player
from pinochle_client.text import results, sides, words
from pinochle_client.text.i18n import _
from pinochle_client.text.scale import points, signed
from pinochle_protocol import replies, requests
from pinochle_protocol.view import HandScore, View


class Report(NamedTuple):
    """What takes the place of play, while there is none."""

    title: str
    blocks: Sequence[Block]


def _melds(view: View) -> list[Block]:
    if view.melds is None:
        return paragraphs(_("Melds are shown once trump is named."))
    seats = [seat for side in sides.in_turn(view) for seat in sides.members(view, side)]
    blocks: list[Block] = [felt.melds_of(view, seat) for seat in seats]
    noted = [Line([title, [Cards(cards)]]) for title, cards in felt.cards_of_note(view)]
    return [*blocks, Grid(noted)] if noted else blocks


def _sums(view: View, score: HandScore) -> list[Block]:
    shown = partial(points, view.rules)
    rows = [
        [
            sides.name(view, side),
            shown(score.meld[side]),
            shown(score.tricks[side]),
            signed(view.rules, score.change[side]),
            shown(view.scores[side]),
        ]
        for side in sides.in_turn(view)
    ]
    heads = ["", _("melds"), _("tricks"), _("scored"), _("total")]
    blocks: list[Block] = [Paragraph(results.account(view, score)), grid(rows, heads, range(1, 5))]
    if laid := view.laid_down:
        blocks.append(
            Grid([Line([_("{name} took the rest", name=sides.who(view, laid.seat)), [Cards(laid.cards)]])])
        )
    return blocks


def _last_trick(view: View) -> list[Block]:
    """The game ends with it, so it has had no pause of its own."""
    facts = felt.facts(view)
    if (
        not (facts.last_trick and view.last_hand)
        or view.forfeit
        or view.laid_down
        or view.last_hand.thrown_in
    ):
        return []
    return [Grid([Line([_("Last trick"), [Cards(facts.last_trick)], facts.last_winner])])]


def report(view: View, age: float) -> Report | None:
    if view.phase == "over":
        headline, reason = results.outcome(view)
        sums = _sums(view, view.last_hand) if view.last_hand and not view.forfeit else []
        title = _("Deal over") if view.round else _("Game over")
        return Report(title, [Paragraph(headline, "heading"), *paragraphs(reason), *sums, *_last_trick(view)])
    if view.pause:
        return Report(_("Paused"), paragraphs(words.new_round(view), words.pause_notice(view, age)))
    if view.rest == "meld":
        return Report(f"{_('Melds')} · {felt.facts(view).contract}", _melds(view))
    if view.rest == "scored" and view.last_hand:
        return Report(_("Hand {n}", n=view.hand_number), _sums(view, view.last_hand))
    return None


def melds_page(player: Player) -> Page:
    """Those shown or, until trump is named, the player's own under each suit."""

    def shown() -> list[Block]:
        calls = [(call.name, call.text) for call in felt.facts(player.view).auction]
        auction: list[Block] = [Paragraph(_("Auction"), "heading"), grid(calls, figures=[1])] if calls else []
        return [*_melds(player.view), *auction]

    if forecasts.choosing_contract(player):
        return forecasts.OwnMelds(player, _("Melds"))
    return SimplePage(_("Melds"), shown)


class ScoreSheet(Query[replies.ScoreSheet]):
    def wanted(self) -> Wanted[replies.ScoreSheet]:
        view = self.player.view
        return Wanted(requests.Sheet(), view.table, (view.last_hand, view.scores))

    def blocks_of(self, reply: replies.ScoreSheet) -> list[Block]:
        if not reply.hands:
            return paragraphs(_("No hand has been scored yet."))
        view = self.player.view
        order = sides.in_turn(view)
        shown = partial(points, view.rules)

        def scored(hand: HandScore, side: int) -> Cell:
            parts = Styled(f"{shown(hand.meld[side])}+{shown(hand.tricks[side])}", "faint")
            return [signed(view.rules, hand.change[side]), parts]

        lines = []
        for hand in reply.hands:
            bid: Cell = [shown(hand.contract), *([SuitSign(hand.trump)] if hand.trump else [])]
            lines.append(Line([sides.who(view, hand.declarer), bid, *(scored(hand, side) for side in order)]))
        lines.append(Line([_("total"), "", *(shown(view.scores[side]) for side in order)], marked=True))
        heads = [_("bidder"), _("bid"), *(sides.name(view, side) for side in order)]
        return [Grid(lines, heads, range(1, len(heads))), Paragraph(_("meld+tricks"), "faint")]
