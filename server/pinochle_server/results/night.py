"""The honours of one night. They go to people only, and only for games that are over."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from msgspec.structs import replace

from pinochle_protocol.honours import Honour
from pinochle_protocol.house import Rules
from pinochle_protocol.record import RecordedHand
from pinochle_protocol.text import name_key
from pinochle_server.results.feed import DEAL_WEIGHT, Contest, Feed
from pinochle_server.results.podiums import Podiums
from pinochle_server.rules import moves, scoring
from pinochle_server.rules.game_form import form_of
from pinochle_server.rules.hand import after, new_hand
from pinochle_server.storage import history
from pinochle_server.storage.store import Database

WINNERS = 3
ENOUGH_BIDS = 3  # fewer rank after these, since one bid can be right by luck


@dataclass
class _Run:
    """A person's or a pair's results of one kind, and the best hand among them."""

    count: int = 0
    weight: float = 0
    total: float = 0
    best: tuple[float, Honour] | None = None

    def add(self, amount: float, merit: float, example: Honour, weight: float = 1) -> None:
        self.count += 1
        self.weight += weight
        self.total += amount * weight
        if self.best is None or merit >= self.best[0]:
            self.best = merit, example

    def honour(self, value: float) -> Honour:
        assert self.best
        return replace(self.best[1], value=round(value), count=self.count)


def _hands(db: Database, game: str) -> Iterator[RecordedHand]:
    for page in count(1):
        hands, more = history.hands(db, game, page)
        yield from hands
        if not more:
            return


def _melds(record: RecordedHand, rules: Rules) -> list[int]:
    """By seat. The score has them only by side."""
    hand = new_hand(record.deal, record.dealer, rules)
    for word in record.moves:
        hand = after(hand, moves.read(word))
        if hand.board.melds is not None:
            return [sum(meld.points for meld in melds) for melds in hand.board.melds]
    return []


class Night:
    def __init__(self, after: int) -> None:
        """It begins after that row of the history."""
        self._feed = Feed(after)
        self.games = self.deals = 0
        self._tournaments: dict[str, None] = {}  # in order
        self._wins = defaultdict[str, _Run](_Run)
        self._pairs = defaultdict[frozenset[str], _Run](_Run)
        # Points mean something else in each form of the game, so these are kept by form.
        self._misses = defaultdict[str, defaultdict[str, _Run]](lambda: defaultdict(_Run))
        self._melds: dict[str, Honour] = {}
        self._bids: dict[str, Honour] = {}

    def step(self, db: Database) -> bool:
        return self._feed.step(db, lambda contest: self._add(contest, [*_hands(db, contest.summary.game)]))

    def _add(self, contest: Contest, hands: list[RecordedHand]) -> None:
        game = contest.summary
        if contest.tournament:
            self._tournaments[contest.tournament] = None
            self.deals += 1
        elif game.result or hands:
            self.games += 1
        for hand in hands:
            seated = replace(hand, seats=contest.seats) if contest.tournament else hand
            self._add_hand(game.game, seated, game.options.rules)
        for side, share in enumerate(contest.shares):
            seats = zip(contest.seats, game.sides, strict=True)
            people = tuple(who.name for who, its in seats if its == side and not who.bot)
            gain, number = max(((hand.score.change[side], hand.number) for hand in hands), default=(0, 1))
            link = game.game if hands else None
            example = Honour("partnership", people, game=link, hand=number, rules=game.options.rules)
            if len(people) == 2:
                weight = DEAL_WEIGHT if contest.tournament else 1
                self._pairs[frozenset(map(name_key, people))].add(share, gain, example, weight)
            for name in people if not contest.tournament else ():
                # The hand that ended their newest win.
                last = replace(example, kind="wins", names=(name,), hand=len(hands) or 1)
                self._wins[name_key(name)].add(share, share, last)

    def _add_hand(self, game: str, hand: RecordedHand, rules: Rules) -> None:
        score = hand.score
        form = form_of(rules)
        declarer = hand.seats[score.declarer]
        bid = Honour("bid", (declarer.name,), score.contract, 1, game, hand.number, rules, form.name)
        if not declarer.bot:
            miss = scoring.miss(score, form)
            self._misses[form.name][name_key(declarer.name)].add(miss, -miss, replace(bid, kind="predictor"))
            if score.is_made and score.contract > _top(self._bids, form.name):
                self._bids[form.name] = bid
        if max(score.meld) > _top(self._melds, form.name):
            for who, side, points in zip(hand.seats, form.sides, _melds(hand, rules), strict=False):
                if not who.bot and score.meld[side] and points > _top(self._melds, form.name):
                    self._melds[form.name] = replace(bid, kind="meld", names=(who.name,), value=points)

    def honours(self, podiums: Podiums) -> Iterator[Honour]:
        for podium in filter(None, map(podiums.by_id.get, self._tournaments)):
            if first := tuple(name for name, place in podium.places.items() if place == 1):
                yield Honour("tournament", first, count=podium.deals)
        winners = sorted(self._wins.values(), key=lambda run: (-run.total, run.count))
        for run in winners[: 2 * WINNERS]:
            # Partners who won together are level, and neither is left out.
            last = winners[:WINNERS][-1]
            if run.total and (run.total, -run.count) >= (last.total, -last.count):
                yield run.honour(run.total)
        for runs in self._misses.values():
            run = min(runs.values(), key=lambda run: (-min(run.count, ENOUGH_BIDS), run.total / run.count))
            yield run.honour(run.total / run.count)
        yield from self._melds.values()
        yield from self._bids.values()
        if self._pairs:
            # As if each had drawn one game more, so that one lucky deal does not beat a good evening.
            run = max(self._pairs.values(), key=lambda run: (run.total + 0.5) / (run.weight + 1))
            yield run.honour(100 * run.total / run.weight)


def _top(best: dict[str, Honour], form: str) -> int:
    return best[form].value if form in best else 0
