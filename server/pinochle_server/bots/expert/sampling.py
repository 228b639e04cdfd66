"""Deals that fit all that one seat has seen, each as likely as the auction makes it."""

import zlib

import msgspec
import numpy as np

from pinochle_protocol.cards import FACES, SEATS, SUITS, partner
from pinochle_server.bots.expert import appraisal
from pinochle_server.bots.expert.appraisal import counts_of
from pinochle_server.bots.expert.playouts import Array, Playouts, face_of, trump_first
from pinochle_server.bots.inference import knowledge
from pinochle_server.rules.auction import STEP
from pinochle_server.rules.game import Sight
from pinochle_server.rules.melds import meld_groups

# People and bots stop bidding about this far below their hand's worth, give or take the spread.
CAUTION, SPREAD = 50, 20
CAUTION_OVER_PARTNER = 160
NOISE = 0.02  # the chance that a call says nothing about the hand
DRAWS_PER_DEAL, CANDIDATES_PER_DEAL = 3, 3
PARTNERS, OPPONENTS = (1.0, 0.1), (3.0, 0.4)  # how loosely each follows the network: temperature, noise


def generator(sight: Sight) -> np.random.Generator:
    """Seeded from what the seat knows, so that nothing else can sway its choice."""
    return np.random.default_rng(zlib.crc32(msgspec.msgpack.encode(sight)))


def logistic(x: Array) -> Array:
    chance: Array = 0.5 + 0.5 * np.tanh(x / 2)
    return chance


def _draw(sight: Sight, draws: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """Whole hands as they were at the first lead, by draw, seat and face; and each draw's weight."""
    known, board = knowledge(sight), sight.board
    held = [sight.cards if seat == sight.seat else [*known.shown[seat].elements()] for seat in SEATS]
    played = [[card for who, card in board.plays if who == seat] for seat in SEATS]
    placed = np.array([counts_of([*held[seat], *played[seat]]) for seat in SEATS])
    others = [seat for seat in SEATS if seat != sight.seat]
    hands = np.repeat(placed[others].T[:, :, None], draws, axis=2)  # by face, seat and draw
    gaps = np.array([[known.sizes[seat] - len(held[seat])] for seat in others], np.float32)
    room = np.repeat(gaps, draws, axis=1)
    # Melds are shown in full, so no hand may be dealt one more of any set of faces that meld together.
    melding = meld_groups(board.trump) if board.trump and board.melds else []
    sets = [[FACES.index(card) for card in cards] for cards in melding]
    groups = [(group, placed[others][:, group].min(axis=1)[:, None]) for group in sets]
    allowed = np.array([[face not in known.lacks[seat] for seat in others] for face in FACES])
    weights, seats = np.ones(draws), np.arange(3)[:, None]
    loose = np.repeat(np.arange(24), 2 - placed.sum(axis=0))
    for face in sorted(loose, key=lambda face: (allowed[face].sum(), FACES[face][0] not in "KQJ")):
        chances = room * allowed[face, :, None]
        for group, shown in groups:
            if face in group:
                mates = [hands[mate] > shown for mate in group if mate != face]
                chances *= ~np.logical_and.reduce([hands[face] >= shown, *mates])
        first, second = chances[0], chances[0] + chances[1]
        total = second + chances[2]
        weights *= total  # what makes up for the choices that were ruled out
        luck = rng.random(draws, np.float32) * total
        given = seats == (luck >= first).astype(np.int8) + (luck >= second)
        hands[face] += given
        room = np.maximum(room - given, 0)
    deals = np.repeat(placed[None], draws, axis=0)
    deals[:, others] = hands.T
    return deals, weights


def _fit_to_auction(sight: Sight, deals: Array) -> Array:
    board, fit = sight.board, np.ones(len(deals))
    if board.rules.pass_cards and board.melds:
        return fit  # the hands that bid are not these
    worths = appraisal.worth(deals, appraisal.melds(deals, board.rules), board.rules)
    best = np.maximum.reduce([worths[..., suit] for suit in range(4)])
    reached: dict[int, int] = {}
    declined: dict[int, int] = {}
    leader, high = None, board.rules.min_bid - STEP
    for seat, amount in board.bids:
        if amount is None:
            level = high + STEP + (CAUTION_OVER_PARTNER if leader == partner(seat) else CAUTION)
            declined[seat] = min(level, declined.get(seat, level))
        else:
            forced = leader is None and seat == board.dealer and amount == board.rules.min_bid
            reached[seat] = 0 if forced else amount + CAUTION
            leader, high = seat, amount
            declined.pop(seat, None)
    for sign, levels in ((1, reached), (-1, declined)):
        for seat in levels.keys() - {sight.seat}:
            fit *= NOISE + logistic(sign * (best[:, seat] - levels[seat]) / SPREAD)
    if board.trump and board.declarer not in (None, sight.seat):
        shortfall = best[:, board.declarer] - worths[:, board.declarer, SUITS.index(board.trump)]
        fit *= NOISE + np.exp(-shortfall / 12)
    return fit


def _resample(deals: Array, weights: Array, count: int, rng: np.random.Generator) -> Array:
    totals = np.cumsum(weights)
    picks: Array = np.searchsorted(totals, (np.arange(count) + rng.random()) / count * totals[-1])
    return deals.take(picks, axis=0)


def sample_in_play(sight: Sight, count: int, rng: np.random.Generator) -> Array:
    """As `sample`, and more of those in which the others had reason to play the cards that they did."""
    board = sight.board
    assert board.trump and board.declarer is not None
    if not board.plays:
        return sample(sight, count, rng)
    deals, trump = sample(sight, CANDIDATES_PER_DEAL * count, rng), SUITS.index(board.trump)
    hands, fit = Playouts(trump_first(deals, trump), board.declarer, board.rules), np.ones(len(deals))
    for seat, card in board.plays:
        if seat != sight.seat:
            temperature, noise = PARTNERS if seat == partner(sight.seat) else OPPONENTS
            fit *= hands.likelihood(face_of(card, trump), temperature, noise)
        hands.play(face_of(card, trump))
    return _resample(deals, fit, count, rng)


def sample(sight: Sight, count: int, rng: np.random.Generator) -> Array:
    """Counts by deal, seat and face, with the cards already played still in their hands."""
    for draws in (DRAWS_PER_DEAL * count, 20_000):
        deals, weights = _draw(sight, draws, rng)
        if weights.any():
            deals, weights = deals[weights > 0], weights[weights > 0]
            return _resample(deals, weights * _fit_to_auction(sight, deals), count, rng)
    raise ValueError("no deal fits what this seat has seen")
