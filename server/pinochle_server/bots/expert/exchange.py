"""The kitty and the passing of cards, in many deals at once, by the rules of thumb of `bots.passing`."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from pinochle_protocol.cards import FACES, SUITS
from pinochle_protocol.house import Rules
from pinochle_server.bots import passing
from pinochle_server.bots.expert.appraisal import PLACE, by_face, times_held
from pinochle_server.bots.expert.playouts import Array
from pinochle_server.rules.game_form import form_of
from pinochle_server.rules.melds import Group, meld_groups

NOT_HELD = np.float32(10 * passing.FORBIDDEN)
_SAME_SUIT = np.array([[one[1] == other[1] and other[0] != "A" for other in FACES] for one in FACES], "f4")


@lru_cache(256)
def _faces_and_losses(group: Group) -> tuple[Array, Array]:
    """Its faces' places; and by the times that it is held, what it costs to hold it once less."""
    faces = np.array([PLACE[card] for card in group.cards])
    return faces, np.diff(np.array(group.points, np.float32), prepend=np.float32(0))


def _cheapest(hands: Array, count: int, groups: Sequence[Group], cost: Callable[[Array], Array]) -> Array:
    held = by_face(hands).copy()
    rows = np.arange(len(hands))
    for _ in range(count):
        costs = cost(held) + NOT_HELD * (held == 0)
        for group in groups:
            times = times_held(held, group)
            faces, losses = _faces_and_losses(group)
            lost = losses.take(times)
            costs[faces] += lost * (held[faces] == times)
            for card, least in group.needs:
                counted = lost * (held[PLACE[card]] == times) * (card in group.cards)
                costs[PLACE[card]] += (np.take(group.points, times) - counted) * (held[PLACE[card]] == least)
        held[costs.argmin(axis=0), rows] -= 1
    parted: Array = hands - held.T
    return parted


def _column(values: list[int]) -> Array:
    return np.array(values, np.float32)[:, None]


def partners_gift(hands: Array, trump: str, rules: Rules) -> Array:
    first = _column([passing.use_to_declarer(face, trump, twin_sent=False) for face in FACES])
    twin = _column([passing.use_to_declarer(face, trump, twin_sent=True) for face in FACES])
    dealt = by_face(hands)
    groups = passing.partners_groups(trump, rules)
    return _cheapest(hands, rules.pass_cards, groups, lambda held: -np.where(held < dealt, twin, first))


def declarers_discards(hands: Array, trump: str, rules: Rules) -> Array:
    kitty = form_of(rules).kitty
    use = _column([passing.use_if_kept(face, trump, rules) for face in FACES])

    def cost(held: Array) -> Array:
        costs: Array = use + passing.SUIT_LENGTH * (_SAME_SUIT @ held)
        return costs

    return _cheapest(hands, kitty or rules.pass_cards, meld_groups(trump, rules), cost)


def discard_place(declarer: int, rules: Rules) -> int:
    """In a deal, of the partner or the kitty: where the declarer's cards come from, and go to."""
    form = form_of(rules)
    return form.players if form.kitty else form.partners(declarer)[0]


def move(deals: Array, cards: Array, source: int, target: int) -> None:
    deals[:, source] -= cards
    deals[:, target] += cards


def with_kitty_taken(deals: Array, declarer: int, rules: Rules) -> Array:
    deals = deals.copy()
    form = form_of(rules)
    if form.kitty:
        move(deals, deals[:, form.players].copy(), form.players, declarer)
    return deals


def completed(deals: Array, declarer: int, trump: int, rules: Rules) -> Array:
    """With whatever is left to do done, going by how many cards the declarer holds."""
    form = form_of(rules)
    if not (form.kitty or rules.pass_cards):
        return deals
    deals = with_kitty_taken(deals, declarer, rules)
    other = discard_place(declarer, rules)
    suit = SUITS[trump]
    if deals[0, declarer].sum() == form.hand_size:
        move(deals, partners_gift(deals[:, other], suit, rules), other, declarer)
    move(deals, declarers_discards(deals[:, declarer], suit, rules), declarer, other)
    return deals
