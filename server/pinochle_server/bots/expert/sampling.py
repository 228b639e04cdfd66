"""Deals that fit all that one seat has seen, each as likely as the auction and the play make it."""

import zlib
from collections import Counter
from functools import reduce

import msgspec
import numpy as np

from pinochle_protocol.cards import FACES, SUITS, Card
from pinochle_server.bots.expert import appraisal, reading
from pinochle_server.bots.expert.appraisal import PLACE, counts_of
from pinochle_server.bots.expert.playouts import Array, Playouts, face_of, trump_first
from pinochle_server.bots.inference import knowledge
from pinochle_server.rules.game import Sight
from pinochle_server.rules.melds import meld_groups, meld_values
from pinochle_server.rules.scoring import side_melds

DRAWS_PER_DEAL = 3
CANDIDATES_PER_DEAL = 2
LAST_RESORT = 6000  # draws
PLAYS_READ = 24  # the latest; what the earlier ones tell is mostly known by then
# How loosely each keeps to its style: temperature, noise.
EXPERTS = (1.0, 0.1)
OTHERS = (2.0, 0.25)
CASUAL = 0.7  # before any card is seen, the chance that a seat not known for an expert plays casually


def generator(sight: Sight) -> np.random.Generator:
    """Seeded from what the seat knows, so that nothing else can sway its choice."""
    return np.random.default_rng(zlib.crc32(msgspec.msgpack.encode(sight)))


class _Dealer:
    """Deals the unseen cards one at a time, each to a place that may hold it: a seat, or else aside."""

    def __init__(self, sight: Sight) -> None:
        board = sight.board
        form = sight.board.form
        known = knowledge(sight)
        self.sight = sight
        played = [Counter[Card]() for _ in form.deal_sizes]
        held = [Counter(sight.cards) if seat == sight.seat else known.shown[seat] for seat in form.seats]
        sizes = [*known.sizes]
        lacks = [*known.lacks]
        if form.kitty:
            held.append(Counter(sight.buried))
            sizes.append(0 if board.stage in ("trump", "burying") else form.kitty)
            lacks.append(set())
        for seat, card in board.plays:
            played[seat][card] += 1
        dealt = [now + gone for now, gone in zip(held, played, strict=True)]
        self.placed = np.array([counts_of(cards.elements()) for cards in dealt])
        self.places = [place for place, size in enumerate(sizes) if size > held[place].total()]
        self.room = np.array([sizes[at] - held[at].total() for at in self.places], np.float32)[:, None]
        leaning = reading.leanings(sight)
        possible = [[face not in lacks[at] for at in self.places] for face in FACES]
        anywhere = leaning[self.places].T * possible
        from_kitty = anywhere * [place in (board.declarer, form.players) for place in self.places]
        loose = [(PLACE[card], from_kitty[PLACE[card]]) for card in known.taken_up.elements()]
        loose += [(PLACE[card], anywhere[PLACE[card]]) for card in (known.loose - known.taken_up).elements()]
        self.loose = sorted(loose, key=lambda each: ((each[1] > 0).sum(), FACES[each[0]][0] not in "KQJ"))
        # A side that shows melds shows them all. One that shows none may only have too few.
        shown = side_melds(board)
        least = board.rules.meld_to_save if board.melds else 0
        self.silent = [side for side, points in enumerate(shown) if points < least]

    def _meld_limits(self) -> list[tuple[list[int], Array]]:
        """For each set of faces that meld together, how many times each place may hold it."""
        board = self.sight.board
        form = self.sight.board.form
        if not (board.trump and board.melds):
            return []
        free = np.array([at == form.players or form.sides[at] in self.silent for at in self.places], bool)
        placed = appraisal.by_face(self.placed[self.places])
        limits = []
        for group in meld_groups(board.trump, board.rules):
            shown = appraisal.times_held(placed, group)
            points = meld_values(board.rules)[group.name]
            unshown = points.count(0) if any(points) else form.deck.copies  # a meld worth 0 is not shown
            without_run = bool(group.needs) & (shown == 0)
            most = np.where(free | without_run, form.deck.copies, np.maximum(shown, unshown))
            limits.append(([PLACE[card] for card in group.cards], most.astype(np.int8)[:, None]))
        return limits

    def draw(self, draws: int, rng: np.random.Generator, heeding_melds: bool) -> tuple[Array, Array]:
        """By draw, place and face, with the cards played still in their hands; and each draw's weight."""
        hands = np.repeat(self.placed[self.places].T[:, :, None], draws, axis=2)  # by face, place and draw
        room = np.repeat(self.room, draws, axis=1)
        weights = np.ones(draws)
        limits = self._meld_limits() if heeding_melds else []
        places = np.arange(len(self.places))[:, None]
        running_total = np.tri(len(self.places), dtype=np.float32)
        for face, leaning in self.loose:
            chances = room * leaning[:, None].astype(np.float32)
            for faces, most in limits:
                if face in faces:
                    mates = [hands[mate] > most for mate in faces if mate != face]
                    chances *= ~reduce(np.logical_and, mates, hands[face] >= most)
            totals = running_total @ chances
            weights *= totals[-1]  # what makes up for the choices that were ruled out
            given = places == (rng.random(draws, np.float32) * totals[-1] >= totals[:-1]).sum(axis=0)
            hands[face] += given
            room = np.maximum(room - given, 0)
        deals = np.repeat(self.placed[None], draws, axis=0)
        deals[:, self.places] = hands.T
        board = self.sight.board
        for side in self.silent if heeding_melds else ():
            seats = [seat for seat in board.form.seats if board.form.sides[seat] == side]
            melds = appraisal.melds_under(deals[:, seats], board.trump or "", board.rules)
            weights *= melds.sum(axis=1) < board.rules.meld_to_save
        return deals[weights > 0], weights[weights > 0]


def _picks(weights: Array, count: int, rng: np.random.Generator) -> Array:
    """In no order, so that any first few are a fair sample too."""
    totals = np.cumsum(weights)
    return rng.permutation(np.searchsorted(totals, (np.arange(count) + rng.random()) / count * totals[-1]))


def sample(sight: Sight, count: int, rng: np.random.Generator) -> Array:
    """Counts by deal, seat (then any kitty) and face, with the cards already played still in their hands."""
    dealer = _Dealer(sight)
    for draws, heeding_melds in ((DRAWS_PER_DEAL * count, True), (LAST_RESORT, True), (LAST_RESORT, False)):
        deals, weights = dealer.draw(draws, rng, heeding_melds)
        if len(deals):
            return deals.take(_picks(weights * reading.fit_to_auction(sight, deals), count, rng), axis=0)
    raise ValueError("no deal fits what this seat has seen")


def sample_in_play(sight: Sight, count: int, rng: np.random.Generator) -> Playouts:
    """As they stand now, and more of those in which the others had reason to play the cards that they did.

    In each, a seat plays on casually or as the network does, whichever better explains its cards there.
    """
    board = sight.board
    plays = sight.board.plays
    form = sight.board.form
    assert board.trump and board.declarer is not None
    deals = sample(sight, count * (CANDIDATES_PER_DEAL if plays else 1), rng)
    trump = SUITS.index(board.trump)
    hands = Playouts(trump_first(deals, trump), board.declarer, board.rules)
    experts = [sight.seat, *(form.partners(sight.seat) if sight.expert_partner else ())]
    if_casual = np.tile(np.where(np.isin(form.seats, experts), 0, CASUAL), (len(deals), 1))
    if_learned = 1 - if_casual
    for seat, card in plays:
        if seat != sight.seat and len(plays) - hands.played <= PLAYS_READ:
            temperature, noise = EXPERTS if seat in experts else OTHERS
            by_network, by_habit, by_chance = hands.likelihoods(face_of(card, trump), temperature)
            if_learned[:, seat] *= (1 - noise) * by_network + noise * by_chance
            if_casual[:, seat] *= (1 - noise) * by_habit + noise * by_chance
        hands.play(face_of(card, trump))
    either = if_learned + if_casual
    hands.casual = (rng.random(either.shape) * either < if_casual).ravel()
    return hands.for_deals(_picks(either.prod(axis=1), count, rng))
