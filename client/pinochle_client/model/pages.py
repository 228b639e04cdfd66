"""What can be opened to read during a game."""

from dataclasses import dataclass

from msgspec.structs import replace

from pinochle_client.model.dialogs import Dialog
from pinochle_client.model.queries import Query, Wanted
from pinochle_protocol import replies, requests
from pinochle_protocol.view import Listing, SeatView, View


class Help(Dialog):
    pass


class Welcome(Dialog):
    """To the tutorial."""


class Melds(Dialog):
    """Those shown or, until trump is named, the player's own under each suit."""


@dataclass(eq=False)
class HouseRules(Dialog):
    table: Listing


class ScoreSheet(Query[replies.ScoreSheet]):
    def wanted(self) -> Wanted[replies.ScoreSheet]:
        view = self.player.view
        return Wanted(requests.Sheet(), view.table, (view.last_hand, view.scores))


class Review(Query[replies.Review]):
    def wanted(self) -> Wanted[replies.Review]:
        return Wanted(requests.Review(), self.player.view.last_hand)


def as_reviewed(view: View, review: replies.Review) -> View:
    """The view with that hand's score and names, which may be another table's."""
    seats = tuple(SeatView(name, None, True) if name else None for name in review.names)
    return replace(view, seats=seats, last_hand=review.score)
