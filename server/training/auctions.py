"""Learning to bid, by policy gradient. The judge says how each contract would go, so no card is played.

Each deal is bid several times over by the same mix of players, and each try is measured against the others.
"""

import numpy as np
from msgspec.structs import replace

from pinochle_protocol.house import Rules
from pinochle_server.bots.appraisal import usual_worth
from pinochle_server.bots.endgame import NEAR
from pinochle_server.bots.expert import bidders, contracts
from pinochle_server.bots.expert.auctions import OPTIONS, Auctions, appraised
from pinochle_server.bots.expert.network import bidder
from pinochle_server.bots.expert.playouts import Array
from pinochle_server.bots.expert.result_value import chance_of_winning, of_a_win
from pinochle_server.rules.game import Sight
from pinochle_server.rules.game_form import form_of
from pinochle_server.rules.public_hand import Board
from training.learner import Learner
from training.self_play import shuffled

DEALS = 400  # a round
TRIES = 6
STOCK = 400  # rounds' worth of deals are judged beforehand, and drawn from
MOST_EDGE = 12  # trick points that the network's side gains by its play, where the others only count
PAIRED = 0.7  # of deals, in which the network has itself for a partner
LATE_PEERS = 0.7  # of late deals, in which it meets itself; those who count are blind to the score
SCALE = 50  # points


class Practice:
    def __init__(self, rules: Rules, rng: np.random.Generator, rounds: int, late: bool) -> None:
        """A `late` bidder starts from the shipped one, and learns to win games that are nearly over."""
        self.rules = rules
        self.form = form_of(rules)
        self.rng = rng
        deals = shuffled(rng, self.form, DEALS * min(STOCK, rounds))
        self.sight = Sight(0, (), Board(0, 0, rules, self.form.no_points), None)
        self.hands = appraised(deals[:, : self.form.players], rules)
        self.estimates = [contracts.in_best_suit(self.sight, deals, seat) for seat in self.form.seats]
        self.late = late
        auctions = Auctions(
            self.hands, np.zeros(1, int), 0, rules, np.array(True), np.array(0) if late else None
        )
        self.bidder = Learner((auctions.inputs(auctions.turn()).shape[1], 96, 48, OPTIONS), rng)
        if late:
            self.bidder.start_from(bidder(rules))

    def _varied(self) -> Rules:
        """Now and then, another order of calls or another lowest bid."""
        if self.rng.random() < 0.85:
            return self.rules
        last, final = (self.rng.random(2) < 0.5).tolist()
        least = self.rng.choice([10, self.rules.min_bid, self.rules.min_bid + 150]).item()
        return replace(self.rules, dealer_last=last, pass_is_final=final, min_bid=least)

    def _needs(self) -> Array:
        """By deal and side. One side at least is near the target, and mostly all are."""
        near = NEAR * usual_worth(self.rules)
        shape = DEALS, self.form.side_count
        most = np.where(self.rng.random(shape) < 0.75, near, 2 * near)
        most[np.arange(DEALS), self.rng.integers(shape[1], size=DEALS)] = near
        needs: Array = np.ceil(self.rng.random(shape) * most / 10) * 10
        return needs

    def _worths(self, declarer: int, changes: Array, needs: Array | None) -> Array:
        """By side: its change less the mean of the others', or near the end its chance of winning."""
        sides = self.form.side_count
        if needs is None:
            leads: Array = changes - (changes.sum(axis=-1, keepdims=True) - changes) / (sides - 1)
            return leads
        sights = (replace(self.sight, seat=self.form.sides.index(side)) for side in range(sides))
        chances = [chance_of_winning(each, declarer, self.rules.target - needs, changes) for each in sights]
        wins: Array = of_a_win(self.rules) * np.stack(chances, axis=-1)
        return wins

    def _results(self, auctions: Auctions, edges: Array, needs: Array | None) -> Array:
        """By auction and side."""
        sides = self.form.side_count
        results = np.zeros((len(edges), sides))
        gains = np.where(np.arange(sides), -1 / (sides - 1), 1)
        for seat, estimate in enumerate(self.estimates):
            won = auctions.leader == seat
            played = estimate.for_deals(auctions.deals[won])
            played = played._replace(tricks=played.tricks + edges[won, None] * gains)
            chance, changes = played.outcomes(auctions.high[won])
            if_made, if_set = self._worths(seat, changes, None if needs is None else needs[won])
            results[won] = if_set + chance[:, None] * (if_made - if_set)
        return results

    def one_round(self, rate: float, curiosity: float) -> None:
        rng = self.rng
        form = self.form
        rules = self._varied()
        sides = np.array(self.form.sides)

        def each_try(values: Array) -> Array:
            return np.repeat(values, TRIES, axis=0)

        peers = rng.random(DEALS) < (LATE_PEERS if self.late else bidders.OTHERS_LEARNED)
        learned = np.where(sides, peers[:, None], rng.random((DEALS, form.players)) < PAIRED)
        learned[:, 0] = True
        seats = bidders.Styles(*map(each_try, bidders.styles(learned, rules, rng)))
        deals = rng.integers(len(self.hands.worth), size=DEALS)
        dealers = rng.integers(form.players, size=DEALS)
        paired = np.stack([learned[:, sides == side].all(axis=1) for side in sides], axis=1)
        needs = each_try(self._needs()) if self.late else None
        auctions = Auctions(self.hands, each_try(deals), each_try(dealers), rules, each_try(paired), needs)
        steps = []
        while len(auctions.going):
            steps.append(bidders.next_calls(self.bidder.layers, auctions, seats, rng))
        worths = self._results(auctions, each_try(rng.uniform(0, MOST_EDGE, DEALS) * ~peers), needs)
        worths -= (bidders.call_cost(rules, self.late) * auctions.calls * each_try(peers))[:, None]
        advantages = (worths - each_try(worths.reshape(DEALS, TRIES, -1).mean(axis=1))) / SCALE
        errors = []
        for turn, made, options in steps:
            own = advantages[turn.rows, sides[turn.seat], None].clip(-12, 12)
            chances = np.exp(made.scores)
            surprise = made.scores - (chances * made.scores).sum(axis=1, keepdims=True)
            pull = (chances - (options[:, None] == np.arange(OPTIONS))) * own + curiosity * chances * surprise
            errors.append((pull * seats.learned[turn.rows, turn.seat, None]).astype("f4"))
        self.bidder.learn([made.activations for _turn, made, _options in steps], errors, rate)
