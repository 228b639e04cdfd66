"""The ratings and the newest night, caught up with the history a step at a time."""

import time

from pinochle_protocol import replies
from pinochle_server.results.feed import Contest, Feed
from pinochle_server.results.night import Night
from pinochle_server.results.podiums import Podiums
from pinochle_server.results.ratings import ANCHORS, Ratings
from pinochle_server.storage.store import Database

QUIET_SECONDS = 6 * 3600  # this long with no game ending parts two nights
LONGEST_NIGHT_SECONDS = 24 * 3600
RATED_A_PAGE = 20
MOVERS = 5


class Ledger:
    def __init__(self) -> None:
        self._feed = Feed()
        self._ratings = Ratings()
        self._night = Night(0)
        self._span: tuple[float, float] | None = None  # when that night's first and last games ended

    def rate(self, db: Database) -> bool:
        """Whether there may be more to rate."""
        return self._feed.step(db, self._add)

    def sum_up(self, db: Database) -> bool:
        """Likewise. Hands are read only once it is known which night is the newest."""
        return self.rate(db) or self._night.step(db)

    def _add(self, contest: Contest) -> None:
        ended = contest.summary.ended
        if not (contest.summary.hands or contest.shares):
            return
        if self._span and self._is_tonight(ended):
            self._span = self._span[0], max(ended, self._span[1])
        else:
            self._span = ended, ended
            self._night = Night(self._feed.last)
            self._ratings.begin_night()
        self._ratings.add(contest)

    def _is_tonight(self, moment: float) -> bool:
        if self._span is None:
            return False
        first, last = self._span
        return abs(moment - last) < QUIET_SECONDS and moment - first < LONGEST_NIGHT_SECONDS

    def leaderboard(self, page: int) -> replies.Ratings:
        skipped = RATED_A_PAGE * (page - 1)
        more = len(self._ratings) > skipped + RATED_A_PAGE
        anchors = {level: round(rating) for level, rating in ANCHORS.items()}
        return replies.Ratings(self._ratings.best(skipped, RATED_A_PAGE), skipped + 1, more, anchors)

    def tonight(self, podiums: Podiums) -> replies.Tonight:
        if self._span is None:
            return replies.Tonight()
        night = self._night
        found = tuple(night.honours(podiums)), self._ratings.movers(MOVERS)
        return replies.Tonight(
            *found, night.games, night.deals, *self._span, not self._is_tonight(time.time())
        )
