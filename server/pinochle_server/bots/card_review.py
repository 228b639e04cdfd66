"""The cards that cost one seat most in a finished hand, put to the workers one at a time."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import trio

from pinochle_protocol.cards import Card
from pinochle_protocol.forecast import CostlyCard
from pinochle_server.bots.worker_pool import NoAnswer, Workers
from pinochle_server.rules.game import Game, Sight
from pinochle_server.rules.moves import Play
from pinochle_server.rules.tricks import legal_cards

MOST_SHOWN = 3


class Choice(NamedTuple):
    sight: Sight
    card: Card
    step: int  # the hand's moves, up to and with this card


def choices(game: Game, cards: Sequence[Card], seat: int) -> list[Choice]:
    """Those of the seat's cards that were not forced, as `cards` are played on from `game`."""
    found = []
    for card in cards:
        hand = game.hand
        if hand.board.to_act == seat and len(legal_cards(hand.board, hand.held[seat])) > 1:
            found.append(Choice(game.sight(seat), card, len(hand.moves) + 1))
        game = game.after(Play(card))
    return found


async def costliest(
    workers: Workers, made: Sequence[Choice], deadline: float
) -> tuple[tuple[CostlyCard, ...], int]:
    """With how many choices there was no time for. The workers keep the rest, so asking again goes on."""
    costly = []
    unchecked = len(made)
    with trio.move_on_at(deadline), suppress(NoAnswer):
        for sight, card, step in made:
            if better := await workers.better_card(sight, card):
                costly.append(CostlyCard(len(sight.board.tricks) + 1, step, card, better.card, better.gain))
            unchecked -= 1
    costly.sort(key=lambda each: each.cost, reverse=True)
    return tuple(costly[:MOST_SHOWN]), unchecked
