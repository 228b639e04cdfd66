"""A tournament in words, in rows and as CSV."""

import csv
import io
import math
import time
import unicodedata
from collections.abc import Sequence

from pinochle_client.text.i18n import _
from pinochle_client.text.past_games import Rows
from pinochle_client.text.scale import points
from pinochle_protocol.cards import SUIT_SYMBOLS
from pinochle_protocol.house import Rules
from pinochle_protocol.standings import DealResult, RoundTable, Standings
from pinochle_protocol.view import PARTNERSHIPS


def _invitation(standings: Standings) -> str:
    if standings.minutes:
        length = _("It lasts about {n} min.", n=standings.minutes)
    else:
        length = _(
            "Rounds: {rounds}; deals in each: {deals}.", rounds=standings.rounds, deals=standings.deals
        )
    if standings.mixer:
        return f"{_('Mixer: sign up now, and play with a new partner each round.')} {length}"
    return f"{_('Tournament: sign up now.')} {length}"


def headline(standings: Standings, age: float = 0) -> str:
    """`age` seconds after these standings came."""
    if standings.stage == "sign_up":
        return _invitation(standings)
    if standings.stage == "finished":
        return _("Final standings. Deals played: {n}.", n=standings.deals_finished)
    reached = {"round": standings.round, "rounds": standings.rounds, "n": standings.deals_finished}
    if standings.seconds_left is None:
        text = _("Round {round} of {rounds}. Deals played: {n}.", **reached)
    else:
        minutes = max(0, math.ceil((standings.seconds_left - age) / 60))
        text = _("Round {round}. Deals played: {n}. Minutes left: {minutes}.", **reached, minutes=minutes)
    return f"{text} {_('Paused')}" if standings.paused else text


def awaited(standings: Standings) -> list[RoundTable]:
    """The tables that are furthest behind, unless all are level."""
    fewest = min((table.played for table in standings.tables), default=0)
    behind = [table for table in standings.tables if table.played == fewest]
    return behind if len(behind) < len(standings.tables) else []


def progress(standings: Standings, table: RoundTable) -> str:
    if table.played == standings.deals:
        return _("finished")
    return _("deal {n} of {total}", n=table.played + 1, total=standings.deals)


def side_names() -> tuple[str, str]:
    return _("N-S"), _("E-W")


def seat_of(standings: Standings, name: str) -> str:
    """The table and the side at which this person's team sits in this round."""
    for table in standings.tables:
        if name in table.seats:
            return f"{_('Table {id}', id=table.number)} {side_names()[table.seats.index(name) % 2]}"
    return ""


def winners(standings: Standings) -> str:
    decided = standings.stage == "finished" and standings.deals_finished
    return "; ".join(str(name) for place, name, *_rest in standing_rows(standings) if decided and place == 1)


def remarks(standings: Standings) -> list[str]:
    """Whom the room is waiting for or, at the end, whom to applaud."""
    lines = []
    if standings.stage == "playing" and not standings.tables:
        lines.append(_("The next round begins when two people are here for it."))
    elif standings.stage == "playing" and standings.round == standings.rounds > 1:
        lines.append(_("This is the last round."))
    if standings.called:
        lines.append(_("Come to your table: {names}!", names=", ".join(standings.called)))
    if behind := awaited(standings):
        numbers = ", ".join(str(table.number) for table in behind)
        deal = progress(standings, behind[0])
        if len(behind) == 1:
            lines.append(_("Waiting for table {n}, on {deal}.", n=numbers, deal=deal))
        else:
            lines.append(_("Waiting for tables {numbers}, on {deal}.", numbers=numbers, deal=deal))
    if names := winners(standings):
        lines.append(_("Winners: {names}.", names=names))
    if standings.stage == "finished" and standings.predictors:
        best = standings.predictors[0].miss
        names = ", ".join(each.name for each in standings.predictors if each.miss == best)
        miss = points(standings.options.rules, round(best))
        line = _("Best at predicting their points: {names}, off by {n} on average.", names=names, n=miss)
        lines.append(line)
    return lines


def _opened(standings: Standings) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(standings.opened)) if standings.opened else "-"


def summary(standings: Standings) -> str:
    names = winners(standings)
    return f"{_opened(standings)}  {_('Winners: {names}.', names=names) if names else headline(standings)}"


def list_table(tournaments: Sequence[Standings]) -> Rows:
    rows: Rows = [[_("Tournament"), _("opened"), _("teams"), _("Deals"), _("winners")]]
    for each in tournaments:
        rows.append(
            [each.id, _opened(each), len(each.teams) or _("mixer"), each.deals_finished, winners(each) or "-"]
        )
    return rows


def standing_rows(standings: Standings) -> Rows:
    if standings.mixer:
        return [[each.place, each.name, f"{each.percent:.1f}%"] for each in standings.players]
    return [[each.place, " & ".join(each.team), f"{each.percent:.1f}%"] for each in standings.teams]


def result_row(result: DealResult, rules: Rules) -> list[str]:
    """Each side with its players and its percentage, then who bid what, and what they made."""
    teams = zip(side_names(), result.teams, result.percent, strict=True)
    row = [f"{side} {' & '.join(team)} {percent:.0f}%" for side, team, percent in teams]
    if (score := result.score) is None:
        return [*row, f"{side_names()[result.forfeited or 0]} {_('forfeit')}"]
    side = PARTNERSHIPS[score.declarer]
    contract = points(rules, score.contract) + SUIT_SYMBOLS.get(score.trump or "", "")
    bid = _("{name} bid {n}", name=result.teams[side][score.declarer // 2], n=contract)
    return [*row, f"{bid}, {_('made')} {points(rules, score.meld[side] + score.tricks[side])}"]


def _as_text(name: str) -> str:
    """A spreadsheet would take a name that starts like this for a formula, quoted or not."""
    formula = unicodedata.normalize("NFKC", name).lstrip().startswith(("=", "+", "-", "@"))
    return "'" + name if formula else name


def _csv(rows: Rows) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue()


def as_csv(standings: Standings) -> str:
    if standings.mixer:
        people: Rows = [
            [each.place, _as_text(each.name), round(each.percent, 2), each.deals]
            for each in standings.players
        ]
        return _csv([["place", "name", "percent", "deals"], *people])
    rows: Rows = [[each.place, *map(_as_text, each.team), round(each.percent, 2)] for each in standings.teams]
    return _csv([["place", "player 1", "player 2", "percent"], *rows])


def _deal_cells(result: DealResult) -> list[object]:
    cells: list[object] = []
    score = result.score
    for side in (0, 1):
        points = (score.meld[side], score.tricks[side], score.change[side]) if score else ("", "", "")
        cells += [*map(_as_text, result.teams[side]), *points, round(result.percent[side], 2)]
    if score is None:
        return [*cells, "", "", "", ("N-S", "E-W")[result.forfeited or 0]]
    bidder = result.teams[score.declarer % 2][score.declarer // 2]
    return [*cells, _as_text(bidder), score.contract, score.trump or "", ""]


def deals_as_csv(standings: Standings, deals: Sequence[Sequence[DealResult]]) -> str:
    """A row for each table's play of each deal."""
    of_a_team = "player 1", "player 2", "meld", "tricks", "score", "percent"
    teams = [f"{side} {head}" for side in ("N-S", "E-W") for head in of_a_team]
    rows: Rows = [["round", "deal", *teams, "bidder", "bid", "trump", "forfeited by", "game"]]
    for number, results in enumerate(deals):
        rows += [
            [number // standings.deals + 1, number + 1, *_deal_cells(each), each.game] for each in results
        ]
    return _csv(rows)
