"""Thousands of hands played side by side, as bit masks.

Bit 6 * suit + rank stands for a face, with trump as suit 0 and the ace as rank 0. A holding is a mask
for each copy in the deck: the faces held at least once, those held at least twice, and so on.
"""

import copy
from functools import reduce
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pinochle_protocol.cards import FACES, RANKS, Card
from pinochle_protocol.house import Rules
from pinochle_server.bots.expert import casual
from pinochle_server.bots.expert.network import Words, activations, bits, learned
from pinochle_server.rules.game_form import form_of
from pinochle_server.rules.tricks import COUNTERS, beats, points_in_play

Array = NDArray[Any]

JUDGE_SCALE = 50  # the trick points for which the judge's output is 1

_FACES = np.arange(24)
_BIT = (1 << _FACES).astype(np.uint32)
_SUIT = (63 << 6 * np.arange(4)).astype(np.uint32)
_TRUMP = np.uint32(63)
# For each face, those that take the lead from it. Clubs come first in the deck, so they stand for trump.
_BEATING = np.array([_BIT[[beats(face, best, "C") for face in FACES]].sum() for best in FACES], np.uint32)
# For one suit's unseen faces, those that none of them outranks; then the same for two suits at once.
_TOP = np.array([2 * (unseen & -unseen) - 1 if unseen else 63 for unseen in range(64)], np.uint32)
_TOPS = (_TOP[:, None] << 6 | _TOP).ravel()
_TRUMP_FIRST = (_FACES + 6 * np.arange(4)[:, None]) % 24


def trump_first(counts: Array, trump: int) -> Array:
    """Counts of faces in the deck's order, turned so that trump comes first."""
    return counts[..., _TRUMP_FIRST[trump]]


def face_of(card: Card, trump: int) -> int:
    return (FACES.index(card) - 6 * trump) % 24


def _masks(counts: Array, copies: int) -> list[Words]:
    return [((counts > held) @ _BIT.astype(np.float32)).astype(np.uint32) for held in range(copies)]


def _one_fewer(masks: list[Words], bit: Words) -> list[Words]:
    others = ~bit
    return [*(mask & (others | more) for mask, more in pairwise(masks)), masks[-1] & others]


def _if_any(preferred: Words, otherwise: Words) -> Words:
    return np.where(preferred, preferred, otherwise)


def best_legal(scores: Array, legal: Words) -> Array:
    faces: Array = (scores + bits(legal[:, None])[:, :24] * np.float32(1000)).argmax(axis=1)
    return faces


class Playouts:
    def __init__(self, hands: Array, declarer: Array | int, rules: Rules) -> None:
        """`hands` is counts by deal, seat (then any buried) and face, trump first. The declarer leads."""
        size = len(hands)
        form = form_of(rules)
        self.rules = rules
        self.form = form
        self.length = form.players * form.hand_size
        self.played = 0
        self._points = np.tile([COUNTERS[rules.counters][rank] for rank in RANKS], 4)
        self._sides = np.array(form.sides)
        self._seats_on = (np.arange(form.players) + np.arange(form.players)[:, None]) % form.players
        self._rows = np.arange(size)
        self._first_seats = form.players * self._rows
        # A row for each deal, or for each of its seats:
        self._held = [mask.ravel() for mask in _masks(hands[:, : form.players], form.deck.copies)]
        self._voids = np.zeros(size * form.players, np.uint32)
        self.casual = np.zeros(size * form.players, bool)  # whether it plays so, and not as the network does
        self._left = _masks(hands.sum(axis=1, dtype=np.int8), form.deck.copies)
        self.declarer = np.broadcast_to(declarer, size)
        self.seat = self.winner = self.declarer.copy()
        self._led = self._best = self._at_stake = np.zeros(size, int)
        self.taken, self.tricks = np.zeros((2, size, form.side_count), int)
        self.taken[self._rows, self.side] = hands[:, form.players :].sum(axis=1) @ self._points

    def for_deals(self, rows: Array) -> "Playouts":
        """A copy with these deals, each as often as it is named."""
        new = copy.copy(self)
        players = self.form.players
        seats = (players * rows[:, None] + np.arange(players)).ravel()
        new._held = [mask[seats] for mask in self._held]
        new._voids = self._voids[seats]
        new.casual = self.casual[seats]
        new._left = [mask[rows] for mask in self._left]
        new._rows = np.arange(len(rows))
        new._first_seats = players * new._rows
        for name in ("declarer", "seat", "winner", "_led", "_best", "_at_stake", "taken", "tricks"):
            setattr(new, name, getattr(self, name)[rows])
        return new

    @property
    def side(self) -> Array:
        """Of the seat to act."""
        side: Array = self._sides[self.seat]
        return side

    @property
    def place(self) -> int:
        """In the trick, of the seat to act."""
        return self.played % self.form.players

    def _at(self, steps: int) -> Array:
        """Where the masks are of the seat so many places on from the one to act."""
        places: Array = self._first_seats + (self._seats_on[steps][self.seat] if steps else self.seat)
        return places

    def legal(self) -> Words:
        cards: Words = self._held[0][self._at(0)]
        if not self.place:
            return _if_any(cards & _TRUMP, cards) if self.rules.lead_trump and not self.played else cards
        cards = _if_any(cards & _SUIT[self._led], cards)
        if self.rules.must_trump:
            cards = _if_any(cards & _TRUMP, cards)
        winners = cards & _BEATING[self._best]
        return _if_any(winners if self.rules.must_beat else winners * (self._led == 0), cards)

    def ahead(self) -> Array:
        """Whether the trick is being won for the seat to act: by the declarers, or by any defender."""
        declarers = self._sides[self.declarer]
        same: Array = (self._sides[self.winner] == declarers) == (self.side == declarers)
        return same

    def player_inputs(self, legal: Words) -> Words:
        """What the seat to act knows, as words. Input 32 * word + bit is that bit; the weights fix this.

        word  bits 0-23, a face each        bits 24-31, from the lowest, with their widths
        0     held                          suits that the left (4) and the right (4) opponent lacks
        1     held twice                    the same for any partner (4); the declarer's seat from ours (4)
        2     unseen                        our place in the trick (4); one for each 3/16 of all played (4)
        3     unseen twice                  must_trump; must_beat; counters not simple; *ahead; *suit led (4)
        4     held, and top of its suit     *the best card's rank (6); *it is trump; *it is top of its suit
        5     legal, and takes the lead     *one for every 10 points in the trick, rounded (8)
        6...  held, then unseen, for each further copy in the deck

        * is 0 on a lead. "Top": no unseen card of the suit is higher. The last seat or place is always bit 3.
        """
        mine = self._at(0)
        place = self.place
        rules = self.rules
        players = self.form.players
        held = [mask[mine] for mask in self._held]
        unseen = [
            reduce(np.bitwise_or, (left & ~own for left, own in zip(self._left[more:], held, strict=False)))
            for more in range(len(held))
        ]
        tops = _TOPS[unseen[0] & 4095] | _TOPS[unseen[0] >> 12] << 12
        winners = legal & _BEATING[self._best] if place else legal
        words = np.array([*held[:2], *unseen[:2], held[0] & tops, winners, *held[2:], *unseen[2:]])
        style = rules.must_trump | rules.must_beat << 1 | (rules.counters != "simple") << 2
        order = np.array([*range(players - 1), 3])
        notes = np.zeros(words.shape, np.uint32)
        notes[0] = self._voids[self._at(1)] | self._voids[self._at(-1)] << 4
        notes[1] = 16 << order[self.declarer - self.seat]
        for steps in self.form.partners(0):
            notes[1] |= self._voids[self._at(steps)]
        notes[2] = 1 << order[place] | ((1 << min(4, 16 * self.played // (3 * self.length))) - 1) << 4
        notes[3] = style
        if place:
            notes[3] = style | self.ahead() << 3 | 16 << self._led
            notes[4] = 1 << self._best % 6 | (self._best < 6) << 6 | (tops & _BIT[self._best] > 0) << 7
            notes[5] = (1 << (self._at_stake + 5) // 10) - 1
        inputs: Array = np.ascontiguousarray((words | notes << 24).T)
        return inputs

    def judge_inputs(self, player_inputs: Words) -> Words:
        """Those words, then each other seat's holding, from the left."""
        places = map(self._at, range(1, self.form.players))
        others = np.stack([mask[seat] for seat in places for mask in self._held], axis=1)
        return np.concatenate([player_inputs, others], axis=1)

    def play(self, faces: Array | int) -> None:
        faces = np.full(len(self._rows), faces) if isinstance(faces, int) else faces
        mine = self._at(0)
        bit = _BIT[faces]
        suit = faces // 6
        for mask, fewer in zip(self._held, _one_fewer([mask[mine] for mask in self._held], bit), strict=True):
            mask[mine] = fewer
        self._left = _one_fewer(self._left, bit)
        if not self.place:
            self._led = suit
            self._best = faces
            self.winner = self.seat
            self._at_stake = self._points[faces]
        else:
            ahead = (_BEATING[self._best] & bit) > 0
            discards = suit != self._led
            self._best = np.where(ahead, faces, self._best)
            self.winner = np.where(ahead, self.seat, self.winner)
            self._at_stake = self._at_stake + self._points[faces]
            no_trump = discards & (suit > 0) & self.rules.must_trump
            self._voids[mine] |= (discards << self._led | no_trump).astype(np.uint32)
        self.played += 1
        self.seat = self._seats_on[1][self.seat] if self.place else self.winner
        if not self.place:
            bonus = self.form.deck.last_trick if self.played == self.length else 0
            self.taken[self._rows, self.side] += self._at_stake + bonus
            self.tricks[self._rows, self.side] += 1

    def likelihoods(self, face: int, temperature: float) -> Array:
        """The chance of this face from the seat to act: playing as the network, casually, and at random."""
        legal = self.legal()
        known = self.player_inputs(legal)
        allowed = bits(legal[:, None])[:, :24].astype(np.float32)
        by_network = activations(learned("player", self.form), known)[-1] / np.float32(temperature)
        by_habit = casual.scores(known, self.ahead(), self.place, self.form.players) / casual.TEMPERATURE
        scores = np.stack([by_network, by_habit, np.zeros_like(by_habit)])
        odds = np.exp(np.clip(scores - scores[..., face, None], -30, 30)) * allowed
        chances: Array = 1 / (odds @ np.ones(24, np.float32))
        return chances

    def swept(self) -> Array:
        """Whether the declarers have taken every trick so far."""
        swept: Array = self.tricks[self._rows, self._sides[self.declarer]] == self.played // self.form.players
        return swept

    def _for_the_moon(self, legal: Words, known: Words) -> Words:
        """While it is on, lead top cards, trumps first if any are out, and take a trick from a rival."""
        tops = known[:, 4] & legal
        if self.place:
            wanted = known[:, 5] & legal * ~self.ahead()
        else:
            wanted = _if_any(tops & _TRUMP * (known[:, 2] & _TRUMP > 0), tops)
        return _if_any(wanted * self.swept(), legal)

    def play_on(self, tricks: int | None = None, moon: bool = False) -> None:
        """Every seat chooses from its own knowledge, until so many tricks are over."""
        while self.played < min(self.length, self.form.players * (tricks or self.length)):
            legal = self.legal()
            faces = np.frexp(legal)[1].astype(int) - 1  # right where there is only one
            free = legal & (legal - 1) > 0
            casuals = self.casual[self._at(0)]
            if not free.any():
                self.play(faces)
                continue
            known = self.player_inputs(legal)
            if moon:
                legal = self._for_the_moon(legal, known)
            if len(rows := np.flatnonzero(free & ~casuals)):
                scores = activations(learned("player", self.form), known[rows])[-1]
                faces[rows] = best_legal(scores, legal[rows])
            if len(rows := np.flatnonzero(free & casuals)):
                scores = casual.scores(known[rows], self.ahead()[rows], self.place, self.form.players)
                faces[rows] = best_legal(scores, legal[rows])
            self.play(faces)

    def sides_from_actor(self) -> Array:
        """By deal: the side to act, and then the others from its left. The judge answers in this order."""
        order: Array = (self.side[:, None] + np.arange(self.form.side_count)) % self.form.side_count
        return order

    def expected(self) -> Array:
        """By deal and side: the trick points taken by the end, with those to come as the judge sees them."""
        if self.played == self.length:
            return self.taken
        inputs = self.judge_inputs(self.player_inputs(self.legal()))
        leads = activations(learned("judge", self.form), inputs)[-1] * JUDGE_SCALE
        to_come = points_in_play(self.rules) - self.taken.sum(axis=1, keepdims=True)
        shares = np.empty(self.taken.shape)
        np.put_along_axis(shares, self.sides_from_actor(), leads - leads.mean(axis=1, keepdims=True), axis=1)
        points: Array = self.taken + np.clip(shares + to_come / self.form.side_count, 0, to_come)
        return points
