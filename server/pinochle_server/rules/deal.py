"""A deal: each seat's cards, and then any kitty."""

import random
from collections.abc import Iterable, Mapping
from itertools import islice

from pinochle_protocol.cards import Card, in_order
from pinochle_server.rules.game_form import FORMS, Form

Deal = tuple[tuple[Card, ...], ...]
DealsByForm = Mapping[Form, tuple[Deal, ...]]

SYSTEM_RANDOM = random.SystemRandom()


def shuffled(form: Form, rng: random.Random = SYSTEM_RANDOM) -> Deal:
    deck = list(form.deck.cards)
    rng.shuffle(deck)
    cards = iter(deck)
    return tuple(in_order(islice(cards, size)) for size in form.deal_sizes)


def by_form(deals: Iterable[Deal]) -> DealsByForm:
    """For each form, those of these deals that fit it."""
    by_sizes: dict[tuple[int, ...], list[Deal]] = {}
    for deal in deals:
        by_sizes.setdefault(tuple(map(len, deal)), []).append(deal)
    return {form: tuple(by_sizes.get(form.deal_sizes, ())) for form in FORMS.values()}


def written(deal: Deal) -> str:
    """The deal as one line of a deals file."""
    return " / ".join(map(" ".join, deal))


def read(line: str) -> Deal:
    """Undo `written`. Files that people wrote go through `storage.deals_file` instead."""
    return tuple(in_order(hand.split()) for hand in line.split("/"))
