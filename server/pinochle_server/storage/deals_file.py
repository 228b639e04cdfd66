"""Reading a file of preset deals, as people really save one."""

import re
import unicodedata
from collections import Counter
from functools import cache
from pathlib import Path

import pinochle_seeds
from pinochle_protocol.cards import FACES, HAND_SIZE, Card, in_order
from pinochle_protocol.text import decoded
from pinochle_server.rules.deal import Deal

SIZE_LIMIT = 16 * 1024 * 1024
LINE_LIMIT = 1000

_COMMENT = re.compile("[#＃﹟]")
_SPELLINGS = str.maketrans("♣♧♦♢♥♡♠♤,;\"'“”‘’", "CCDDHHSS        ", "\ufe0e\ufe0f\ufeff\u200b\u200e\u200f")
_COUNTS = {3: "three", 4: "four", 5: "five"}


class BadDeals(Exception):
    """Says which line is wrong, and why."""


def _quoted(word: str) -> str:
    return "".join(each if each.isprintable() else " " for each in word[:20])


def _hand(text: str, seat: int) -> list[Card]:
    cards = []
    for word in text.split():
        card = word.upper().replace("10", "T")
        if card not in FACES:
            raise BadDeals(
                f'"{_quoted(word)}" is not a card: write a rank (A 10 K Q J 9), then a suit (C D H S)'
            )
        cards.append(card)
    if len(cards) != HAND_SIZE:
        raise BadDeals(f"seat {seat} has {len(cards)} cards, not {HAND_SIZE}")
    return cards


def _deal(line: str) -> Deal:
    texts = line.split("/")
    if len(texts) != 4:
        raise BadDeals(f'a deal is four hands with "/" between them, but this has {len(texts)}')
    hands = [_hand(text, seat) for seat, text in enumerate(texts)]
    counts = Counter(card for hand in hands for card in hand)
    [(commonest, copies)] = counts.most_common(1)
    if copies > 2:
        short = ", ".join(card for card in FACES if counts[card] < 2)
        raise BadDeals(f"{_COUNTS.get(copies, copies)} {commonest}, but the deck has two (too few: {short})")
    return tuple(map(in_order, hands))


def _cards_of(line: str) -> str:
    """The line without its comment. It is measured first, since normalising can take quadratic time."""
    text = " ".join(_COMMENT.split(line, 1)[0].translate(_SPELLINGS).split())
    if len(text) > LINE_LIMIT:
        raise BadDeals(f"it has more than {LINE_LIMIT} characters before any comment")
    return unicodedata.normalize("NFKC", text).translate(_SPELLINGS).strip()


def parse(data: bytes) -> tuple[Deal, ...]:
    deals = []
    for number, line in enumerate(re.split(r"\r\n|\r|\n", decoded(data)), 1):
        try:
            if line and (text := _cards_of(line)):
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
