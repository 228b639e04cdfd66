"""People's ratings, by openskill's Plackett-Luce model. Importing this imports that library."""

from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

from pinochle_protocol.fields import Level
from pinochle_protocol.honours import Rated
from pinochle_protocol.record import Name
from pinochle_protocol.text import name_key
from pinochle_server.results.feed import DEAL_WEIGHT, Contest, Seats

# From games against a pair of `normal`, of which `easy` won a third and `expert` about six in seven.
ANCHORS: dict[Level, float] = {"easy": 875, "normal": 1000, "expert": 1300}
START = 1000.0
START_DOUBT = 250.0
LUCK = 245.0  # of a game: a pair who are each 400 better win ten to one
DRIFT = 5.0  # of doubt with each result, so that a rating can follow someone who improves
SETTLED_GAMES = 5


class Skill(NamedTuple):
    name: str = ""
    mu: float = START
    sigma: float = START_DOUBT
    games: int = 0
    deals: int = 0


def _model(luck: float) -> PlackettLuce:
    # The default gamma holds doubt back for races of many sides; with two it would take hundreds of games.
    return PlackettLuce(beta=luck, tau=DRIFT, gamma=lambda *_: 1.0)


_GAME = _model(LUCK)
_DEAL = _model(LUCK / DEAL_WEIGHT**0.5)


class Ratings:
    def __init__(self) -> None:
        self._skills: dict[str, Skill] = {}  # by the key of the name, as in the players' record
        self._before_tonight: dict[str, float] = {}  # of those who have been rated since

    def begin_night(self) -> None:
        self._before_tonight = {}

    def _skill(self, who: Name) -> Skill:
        return (
            Skill(mu=ANCHORS[who.bot], sigma=0) if who.bot else self._skills.get(name_key(who.name), Skill())
        )

    def _edge(self, seats: Seats, sides: tuple[int, ...]) -> float:
        """Of side 0 over side 1."""
        return sum(self._skill(who).mu * (-1 if side else 1) for who, side in zip(seats, sides, strict=True))

    def add(self, contest: Contest) -> None:
        if not contest.shares or all(who.bot for who in contest.seats):
            return
        sides = contest.summary.sides
        result = contest.summary.result
        is_deal = contest.tournament is not None
        model = _DEAL if is_deal else _GAME
        skills = [*map(self._skill, contest.seats)]
        teams = [
            [
                model.rating(each.mu, each.sigma)
                for each, its in zip(skills, sides, strict=True)
                if its == side
            ]
            for side in range(len(contest.shares))
        ]
        if contest.other_tables:
            # A percentage is won from those who held the same cards, so their edge is one to overcome.
            teams[1].append(model.rating(fmean(self._edge(each, sides) for each in contest.other_tables), 0))
        # openskill takes only ranks. So 70% is seven parts of a win and three of a loss.
        endings = [
            (share, model.rate(teams, ranks=[float(side != winner) for side in range(len(teams))]))
            for winner, share in enumerate(contest.shares)
            if share
        ]
        forfeiter = result.seat if result else None
        for seat, (who, old, side) in enumerate(zip(contest.seats, skills, sides, strict=True)):
            let_down = forfeiter is not None and forfeiter != seat and sides[forfeiter] == side
            if who.bot or let_down:
                continue
            member = sides[:seat].count(side)
            mu = sum(share * rated[side][member].mu for share, rated in endings)
            sigma = sum(share * rated[side][member].sigma for share, rated in endings)
            key = name_key(who.name)
            self._before_tonight.setdefault(key, old.mu)
            self._skills[key] = Skill(who.name, mu, sigma, old.games + (not is_deal), old.deals + is_deal)

    def _rated(self, key: str) -> Rated:
        name, mu, _sigma, games, deals = self._skills[key]
        change = round(mu) - round(self._before_tonight.get(key, mu))
        return Rated(name, round(mu), change, games, deals, games + DEAL_WEIGHT * deals < SETTLED_GAMES)

    def __len__(self) -> int:
        return len(self._skills)

    def best(self, skipped: int, most: int) -> tuple[Rated, ...]:
        keys = sorted(self._skills, key=lambda key: (-self._skills[key].mu, key))
        return tuple(map(self._rated, keys[skipped : skipped + most]))

    def movers(self, most: int) -> tuple[Rated, ...]:
        """Those who have moved furthest tonight, either way, with the greatest rise first."""
        moved = [each for each in map(self._rated, self._before_tonight) if each.change]
        furthest = sorted(moved, key=lambda each: (-abs(each.change), -each.change, each.name))[:most]
        return tuple(sorted(furthest, key=lambda each: -each.change))
