"""The seats and the guest's cards as values, so that the markup of one that has not changed is reused."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from pinochle_client.model import game, turn
from pinochle_client.model.choices import GiveChoice
from pinochle_client.model.dialogs import Action
from pinochle_client.model.table_input import TableInput
from pinochle_client.text import sides, words
from pinochle_client.text.scale import points
from pinochle_protocol import requests
from pinochle_protocol.cards import Card
from pinochle_protocol.view import PublicView, View

_SIDES = {3: ("south", "west", "east"), 4: ("south", "west", "north", "east")}


class Held(NamedTuple):
    name: Card
    copy: int  # a hand may hold a card more than once
    lifted: bool
    plays: bool  # at the next tap
    dimmed: bool
    sent: bool
    markable: bool


def held(table_input: TableInput) -> Iterator[tuple[Held, Action]]:
    choice, move = table_input.choice, table_input.player.session.move
    cards = turn.sorted_hand(table_input.player.view.you.hand)
    playable, picked = (choice.legal.cards, choice.picked) if choice else ((), ())
    sent = move.card if isinstance(move, requests.Play) and move.card in playable else None
    for place, name in enumerate(cards):
        lifted = place in picked
        card = Held(
            name,
            copy=cards[:place].count(name),
            lifted=lifted,
            plays=lifted and bool(playable),
            dimmed=bool(playable) and name not in playable,
            sent=name == sent,
            markable=isinstance(choice, GiveChoice),
        )
        tap = partial(table_input.click_card, place, lifting=not card.plays)
        yield card, Action(f"{'play' if card.plays else 'lift'} {name} {place}", "", tap)


def side(view: PublicView, seat: int, own_seat: int | None) -> str:
    return _SIDES[len(view.seats)][(seat - (own_seat or 0)) % len(view.seats)]


class Seat(NamedTuple):
    side: str
    team: int  # 0 for the reader's own
    acting: bool
    winner: bool  # of the trick that lies there
    name: str
    tags: tuple[tuple[str, str], ...]
    melded: str
    call: str
    passed: bool
    meaning: str  # of the call
    call_id: str  # empty until they have called


def seats(view: View) -> Iterator[Seat]:
    winner = view.last_trick.winner if view.last_trick and view.rest == "trick" else None
    for seat in range(len(view.seats)):
        calls = [amount for caller, amount in view.bids if caller == seat]
        amount, meaning = game.last_call(view, seat) or (None, "")
        yield Seat(
            side=side(view, seat, view.you.seat),
            team=sides.in_turn(view).index(view.sides[seat]),
            acting=view.to_act == seat,
            winner=winner == seat,
            name=sides.who(view, seat),
            tags=tuple(game.seat_tags(view, seat)),
            melded=points(view.rules, sum(meld.points for meld in view.melds[seat])) if view.melds else "",
            call=words.call(view.rules, amount),
            passed=amount is None,
            meaning=meaning,
            call_id=f"{view.table}-{seat}-{len(calls)}" if calls else "",
        )
