"""A typed line as a move: `250`, `pass`, `hearts`, `qs`, `10 of hearts`, `play queen spades`."""

import re
import unicodedata

from pinochle_client.model.game.narration import hand, holding
from pinochle_client.text import scale, words
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.cards import FACES, SUIT_NAMES, SUIT_SYMBOLS, SUITS
from pinochle_protocol.view import Legal, View


def _letters(text: str) -> str:
    """The text with each rank and suit as its one letter, and no spaces."""
    spelled = {"10": "T", "ten": "T", "nine": "9", "of": ""}
    spelled |= {"ace": "A", "king": "K", "queen": "Q", "jack": "J"}
    spelled |= {_("ace"): "A", _("king"): "K", _("queen"): "Q", _("jack"): "J"}
    for suit, name in SUIT_NAMES.items():
        spelled |= dict.fromkeys((name, name[:-1], words.suit_name(suit), SUIT_SYMBOLS[suit]), suit)
    pattern = "|".join(map(re.escape, sorted(spelled, key=len, reverse=True)))
    return re.sub(r"[\s,]", "", re.sub(pattern, lambda word: spelled[word[0]], text)).upper()


def move_in(line: str, view: View) -> requests.Move | None:
    text = "".join(str(unicodedata.decimal(each, each)) for each in line.lower())
    text = re.sub(r"^(bid|trump|play|give|bury)\s+", "", text.strip())
    if text in ("p", "pass", _("pass")):
        return requests.Pass(view.turn)
    if text.isdecimal() and len(text) < 10:
        return requests.Bid(view.turn, scale.typed(view.rules, int(text)))
    letters = _letters(text)
    for suit in SUITS:
        if letters == suit:
            return requests.Trump(view.turn, suit)
    pairs = [letters[at : at + 2] for at in range(0, len(letters), 2)]
    cards = [pair if pair in FACES else pair[::-1] for pair in pairs]
    if not cards or any(card not in FACES for card in cards):
        return None
    if view.burying:
        return requests.Bury(view.turn, tuple(cards))
    if len(cards) > 1 or view.passing:
        return requests.Give(view.turn, tuple(cards))
    return requests.Play(view.turn, cards[0])


def how_to_type(view: View, legal: Legal) -> str:
    lowest = scale.points(view.rules, legal.min_bid)
    if legal.cards:
        how = _("You may play {cards}. Type one, such as qs or 10h.", cards=holding(legal.cards))
        if legal.can_throw_in:
            how += " " + _("Or type concede, to give up the hand.")
    elif legal.give or legal.bury:
        how = hand(view) + " " + _("Type them on one line, such as: ah 10h qs.")
    elif len(legal.suits) == len(SUITS):
        how = _("Type clubs, diamonds, hearts or spades.")
    elif legal.suits:
        suits = ", ".join(map(words.suit_name, legal.suits))
        how = _("Type a suit in which you hold a marriage: {suits}.", suits=suits)
    elif legal.min_bid is None:
        how = _("Type pass.")
    elif legal.can_pass:
        how = _("Type a number, {n} or more, or pass.", n=lowest)
    else:
        how = _("Type a number, {n} or more.", n=lowest)
    for each in [each for each in view.you.meld_bids if each.shows != "declare"][:3]:
        how += f" {scale.points(view.rules, each.amount)} {words.meld_bid(view.rules, each.amount, [each])}."
    if view.clock_ms is not None:
        how += " " + _("You have {n} seconds.", n=round(view.clock_ms / 1000))
    return how
