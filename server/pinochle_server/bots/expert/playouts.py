"""Thousands of hands played side by side, as bit masks.

Bit 6 * suit + rank stands for a face, with trump as suit 0 and the ace as rank 0. A holding is two
masks: the faces held at least once, and those held twice.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pinochle_protocol.cards import FACES, RANKS, Card
from pinochle_protocol.house import Rules
from pinochle_server.bots.expert.network import Words, activations, bits, learned
from pinochle_server.rules.tricks import COUNTERS, LAST_TRICK, beats

Array = NDArray[Any]

TRICK_POINTS = 8 * sum(COUNTERS["simple"].values()) + LAST_TRICK  # in a hand, whatever the counters
JUDGE_SCALE = 100  # the judge's output is our trick points to come less theirs, in hundreds

_FACES = np.arange(24)
_BIT = (1 << _FACES).astype(np.uint32)
_SUIT = (63 << 6 * np.arange(4)).astype(np.uint32)
_TRUMP, _ALL = np.uint32(63), np.uint32((1 << 24) - 1)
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


def _mask(present: Array) -> Words:
    packed = np.packbits(present, axis=-1, bitorder="little").astype(np.uint32)
    mask: Array = packed[..., 0] | packed[..., 1] << 8 | packed[..., 2] << 16
    return mask


class Playouts:
    def __init__(self, hands: Array, declarer: Array | int, rules: Rules) -> None:
        """`hands` is counts by hand, seat and face, trump first. The declarer is to lead."""
        size = len(hands)
        self.rules = rules
        self._rows = np.arange(size)
        self._once, self._twice = _mask(hands > 0).ravel(), _mask(hands > 1).ravel()
        self._left_once, self._left_twice = np.full(size, _ALL), np.full(size, _ALL)
        self._voids = np.zeros(4 * size, np.uint32)
        self._points = np.tile([COUNTERS[rules.counters][rank] for rank in RANKS], 4)
        self._declarer = np.broadcast_to(declarer, size)
        self.played = 0
        self.seat = self.winner = self._declarer.copy()
        self._led = self._best = self._at_stake = np.zeros(size, int)
        self.taken = np.zeros((size, 2), int)
        self.tricks = np.zeros((size, 2), int)

    def _at(self, steps: int) -> Array:
        """Where the masks are of the seat so many places on from the one to act."""
        places: Array = 4 * self._rows + ((self.seat + steps) & 3)
        return places

    def legal(self) -> Words:
        cards: Words = self._once[self._at(0)]
        if self.played % 4 == 0:
            return cards
        cards = _if_any(cards & _SUIT[self._led], cards)
        if self.rules.must_trump:
            cards = _if_any(cards & _TRUMP, cards)
        winners = cards & _BEATING[self._best]
        return _if_any(winners if self.rules.must_beat else winners * (self._led == 0), cards)

    def player_inputs(self, legal: Words) -> Words:
        """What the seat to act knows, as 6 words. Input 32 * word + bit is that bit; the weights fix this.

        word  bits 0-23, a face each        bits 24-31, from the lowest, with their widths
        0     held                          suits that the left (4) and the right (4) opponent lacks
        1     held twice                    the same for the partner (4); the declarer's seat from ours (4)
        2     unseen                        our place in the trick (4); one for every 9 cards played (4)
        3     unseen twice                  must_trump; must_beat; counters not simple; *ours; *suit led (4)
        4     held, and top of its suit     *the best card's rank (6); *it is trump; *it is top of its suit
        5     legal, and takes the lead     *one for every 10 points in the trick, rounded (8)

        * is 0 on a lead. "Ours": our team is winning the trick. "Top": no unseen card of the suit is higher.
        """
        mine, place, rules = self._at(0), self.played % 4, self.rules
        once, twice = self._once[mine], self._twice[mine]
        unseen_twice = self._left_twice & ~once
        unseen = self._left_once & ~once | self._left_twice & ~twice
        tops = _TOPS[unseen & 4095] | _TOPS[unseen >> 12] << 12
        winners = legal & _BEATING[self._best] if place else legal
        words = np.stack([once, twice, unseen, unseen_twice, once & tops, winners], axis=1)
        style = rules.must_trump | rules.must_beat << 1 | (rules.counters != "simple") << 2
        notes = np.zeros((len(once), 6), np.uint32)
        notes[:, 0] = self._voids[self._at(1)] | self._voids[self._at(3)] << 4
        notes[:, 1] = self._voids[self._at(2)] | 16 << (self._declarer - self.seat) % 4
        notes[:, 2] = 1 << place | ((1 << min(4, self.played // 9)) - 1) << 4
        notes[:, 3] = style
        if place:
            ours = (self.winner & 1) == (self.seat & 1)
            notes[:, 3] = style | ours << 3 | 16 << self._led
            notes[:, 4] = 1 << self._best % 6 | (self._best < 6) << 6 | (tops & _BIT[self._best] > 0) << 7
            notes[:, 5] = (1 << (self._at_stake + 5) // 10) - 1
        inputs: Array = words | notes << 24
        return inputs

    def judge_inputs(self, player_inputs: Words) -> Words:
        """Those 6 words, then held and held twice for the left opponent, the partner and the right one."""
        others = [masks[self._at(steps)] for steps in (1, 2, 3) for masks in (self._once, self._twice)]
        return np.concatenate([player_inputs, np.stack(others, axis=1)], axis=1)

    def play(self, faces: Array | int) -> None:
        faces = np.broadcast_to(faces, len(self._rows))
        mine, bit, suit = self._at(0), _BIT[faces], faces // 6
        twice = self._twice[mine]
        self._once[mine] &= ~(bit & ~twice)
        self._twice[mine] = twice & ~bit
        self._left_once &= ~(bit & ~self._left_twice)
        self._left_twice &= ~bit
        if self.played % 4 == 0:
            self._led, self._best, self.winner, self._at_stake = suit, faces, self.seat, self._points[faces]
        else:
            ahead = (_BEATING[self._best] & bit) > 0
            self._best = np.where(ahead, faces, self._best)
            self.winner = np.where(ahead, self.seat, self.winner)
            self._at_stake = self._at_stake + self._points[faces]
            self._voids[mine] |= ((suit != self._led) << self._led).astype(np.uint32)
        self.played += 1
        if self.played % 4:
            self.seat = (self.seat + 1) & 3
        else:
            bonus = LAST_TRICK if self.played == 48 else 0
            self.taken[self._rows, self.winner & 1] += self._at_stake + bonus
            self.tricks[self._rows, self.winner & 1] += 1
            self.seat = self.winner

    def likelihood(self, face: int, temperature: float, noise: float) -> Array:
        """The chance that the seat to act plays this face, if it mostly plays as the network would."""
        legal = self.legal()
        allowed = bits(legal[:, None])[:, :24].astype(np.float32)
        scores = activations(learned("player"), self.player_inputs(legal))[-1]
        odds = np.exp(np.clip((scores - scores[:, face, None]) / temperature, -30, 30)) * allowed
        ones = np.ones(24, np.float32)
        chance: Array = (1 - noise) / (odds @ ones) + noise / (allowed @ ones)
        return chance

    def play_on(self, until: int = 48) -> None:
        """Each seat plays the network's choice, from its own knowledge, until so many cards are down."""
        while self.played < until:
            legal = self.legal()
            faces = np.frexp(legal)[1].astype(int) - 1  # right where there is only one
            if len(free := np.flatnonzero(legal & (legal - 1))):
                scores = activations(learned("player"), self.player_inputs(legal)[free])[-1]
                scores += bits(legal[free, None])[:, :24] * np.float32(1000)
                faces[free] = scores.argmax(axis=1)
            self.play(faces)

    def points(self, melds: Array) -> Array:
        """Each team's melds and tricks together, once the hand is played out."""
        points: Array = self.taken + (melds * (self.tricks > 0) if self.rules.meld_needs_trick else melds)
        return points

    def judged(self) -> Array:
        """The trick points that the team to act should take, with no card played. Quicker than playing."""
        lead = activations(learned("judge"), self.judge_inputs(self.player_inputs(self.legal())))[-1][:, 0]
        return np.clip(TRICK_POINTS / 2 + lead * JUDGE_SCALE / 2, 0, TRICK_POINTS)


def _if_any(preferred: Words, otherwise: Words) -> Words:
    return np.where(preferred, preferred, otherwise)
