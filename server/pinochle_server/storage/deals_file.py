"""Reading a file of preset deals."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

import pinochle_seeds
from pinochle_protocol.cards import FACES, Card, in_order
from pinochle_protocol.text import decoded
from pinochle_server.rules.deal import Deal
from pinochle_server.rules.game_form import FORMS, Form

SIZE_LIMIT = 16 * 1024 * 1024
LINE_LIMIT = 1000

_SPELLINGS = str.maketrans("♣♧♦♢♥♡♠♤,;\"'“”‘’", "CCDDHHSS        ", "\ufe0e\ufe0f\ufeff\u200b\u200e\u200f")
_COUNTS = {2: "two", 3: "three", 4: "four", 5: "five"}


class BadDeals(Exception):
    """Says which line is wrong, and why."""


def _quoted(word: str) -> str:
    return "".join(each if each.isprintable() else " " for each in word[:20])


def _card(word: str) -> Card:
    if (card := word.upper().replace("10", "T")) not in FACES:
        raise BadDeals(f'"{_quoted(word)}" is not a card: write a rank (A 10 K Q J 9), then a suit (C D H S)')
    return card


def _form_meant(sizes: list[int]) -> Form:
    """The one that a line with so many cards in each part comes nearest to."""
    forms = [form for form in FORMS.values() if len(form.deal_sizes) == len(sizes)]
    if not forms:
        raise BadDeals(
            f'a deal is three or four hands and any kitty, with "/" between them, but this has {len(sizes)}'
        )
    return min(forms, key=lambda form: sum(abs(a - b) for a, b in zip(form.deal_sizes, sizes, strict=True)))


def _deal(line: str) -> Deal:
    parts = [text.split() for text in line.split("/")]
    form = _form_meant([*map(len, parts)])
    deal = tuple(in_order(map(_card, words)) for words in parts)
    deck = form.deck
    for seat, (cards, size) in enumerate(zip(deal, form.deal_sizes, strict=True)):
        if len(cards) != size:
            whose = f"seat {seat}" if seat in form.seats else "the kitty"
            raise BadDeals(f"{whose} has {len(cards)} cards, not {size}")
    counts = Counter(card for cards in deal for card in cards)
    for card in sorted(counts.keys() - deck.faces):
        raise BadDeals(f"a deck of {len(deck.cards)} cards has no {card}")
    [(commonest, copies)] = counts.most_common(1)
    if copies > deck.copies:
        short = ", ".join(card for card in deck.faces if counts[card] < deck.copies)
        found = _COUNTS.get(copies, copies)
        allowed = _COUNTS[deck.copies]
        raise BadDeals(f"{found} {commonest}, but the deck has {allowed} (too few: {short})")
    return deal


def _cards_of(line: str) -> str:
    text = " ".join(line.partition("#")[0].translate(_SPELLINGS).split())
    if len(text) > LINE_LIMIT:
        raise BadDeals(f"it has more than {LINE_LIMIT} characters before any comment")
    return text


def parse(data: bytes) -> tuple[Deal, ...]:
    deals = []
    for number, line in enumerate(re.split(r"\r\n|\r|\n", decoded(data)), 1):
        try:
            if text := _cards_of(line):
                deals.append(_deal(text))
        except BadDeals as error:
            raise BadDeals(f"line {number}: {error}") from None
    if not deals:
        raise BadDeals("there are no deals in it")
    return tuple(deals)


@cache
def built_in(name: str) -> tuple[Deal, ...]:
    return parse(pinochle_seeds.read(name))


def load(source: str) -> tuple[Deal, ...]:
    """Read a file or, where there is none of that name, a set that ships with the game."""
    path = Path(source)
    try:
        if source in pinochle_seeds.names() and not path.is_file():
            return built_in(source)
        with path.open("rb") as file:
            data = file.read(SIZE_LIMIT + 1)
        if len(data) > SIZE_LIMIT:
            raise BadDeals("it is larger than 16 MiB")
        return parse(data)
    except FileNotFoundError:
        sets = ", ".join(pinochle_seeds.names())
        raise BadDeals(f"{source}: no such file; the built-in sets are {sets}") from None
    except OSError as error:
        raise BadDeals(f"{source}: {error.strerror}") from None
    except BadDeals as error:
        raise BadDeals(f"{source}: {error}") from None
