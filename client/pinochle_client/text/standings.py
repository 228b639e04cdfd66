"""A tournament in words, in rows and as CSV."""

import csv
import io
import time
import unicodedata
from collections.abc import Sequence

from pinochle_client.text.i18n import _
from pinochle_client.text.past_games import Rows
from pinochle_client.text.scale import points
from pinochle_client.text.sides import compass
from pinochle_protocol.cards import SUIT_SYMBOLS
from pinochle_protocol.house import Rules
from pinochle_protocol.standings import DealResult, RoundTable, Standings
from pinochle_protocol.view import PARTNERSHIPS


def headline(event: Standings) -> str:
    if event.stage == "sign_up":
        size = {"rounds": event.rounds, "deals": event.deals}
        return _("Tournament: sign up now. Rounds: {rounds}; deals in each: {deals}.", **size)
    if event.stage == "finished":
        return _("Final standings. Deals played: {n}.", n=event.deals_finished)
    reached = {"round": event.round, "rounds": event.rounds, "n": event.deals_finished}
    text = _("Round {round} of {rounds}. Deals played: {n}.", **reached)
    return f"{text} {_('Paused')}" if event.paused else text


def awaited(event: Standings) -> list[RoundTable]:
    """The tables that are furthest behind, unless all are level."""
    fewest = min((table.played for table in event.tables), default=0)
    behind = [table for table in event.tables if table.played == fewest]
    return behind if len(behind) < len(event.tables) else []


def progress(event: Standings, table: RoundTable) -> str:
    if table.played == event.deals:
        return _("finished")
    return _("deal {n} of {total}", n=table.played + 1, total=event.deals)


def table_line(event: Standings, table: RoundTable) -> str:
    teams = [f"{label} {' & '.join(table.seats[side::2])}" for side, label in enumerate(_sides())]
    return f"{_('Table {id}', id=table.number)}, {progress(event, table)}: {'; '.join(teams)}."


def _sides() -> tuple[str, str]:
    return _("N-S"), _("E-W")


def seat_of(event: Standings, name: str, brief: bool = False) -> str:
    """The table and the side at which this person's team sits in this round."""
    for table in event.tables:
        if name in table.seats:
            where = f"#{table.number}" if brief else _("Table {id}", id=table.number)
            return f"{where} {_sides()[table.seats.index(name) % 2]}"
    return ""


def winners(event: Standings) -> str:
    decided = event.stage == "finished" and event.deals_finished
    return "; ".join(" & ".join(each.team) for each in event.teams if decided and each.place == 1)


def remarks(event: Standings) -> list[str]:
    """Whom the room is waiting for or, at the end, whom to applaud."""
    lines = []
    if event.called:
        lines.append(_("Come to your table: {names}!", names=", ".join(event.called)))
    if behind := awaited(event):
        numbers, deal = ", ".join(str(table.number) for table in behind), progress(event, behind[0])
        if len(behind) == 1:
            lines.append(_("Waiting for table {n}, on {deal}.", n=numbers, deal=deal))
        else:
            lines.append(_("Waiting for tables {numbers}, on {deal}.", numbers=numbers, deal=deal))
    if names := winners(event):
        lines.append(_("Winners: {names}.", names=names))
    if event.stage == "finished" and event.predictors:
        best = event.predictors[0].miss
        names = ", ".join(each.name for each in event.predictors if each.miss == best)
        miss = points(event.options.rules, round(best))
        line = _("Best at predicting their points: {names}, off by {n} on average.", names=names, n=miss)
        lines.append(line)
    return lines


def _opened(event: Standings) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(event.opened)) if event.opened else "-"


def summary(event: Standings) -> str:
    names = winners(event)
    return f"{_opened(event)}  {_('Winners: {names}.', names=names) if names else headline(event)}"


def list_table(events: Sequence[Standings]) -> Rows:
    rows: Rows = [[_("Tournament"), _("opened"), _("teams"), _("Deals"), _("winners")]]
    for each in events:
        rows.append([each.id, _opened(each), len(each.teams), each.deals_finished, winners(each) or "-"])
    return rows


def standing_rows(event: Standings) -> Rows:
    return [[each.place, " & ".join(each.team), f"{each.percent:.1f}%"] for each in event.teams]


def result_row(result: DealResult, rules: Rules) -> list[object]:
    """The two teams and their percentages, then who bid what, and what they made."""
    names, percents = [*map(" & ".join, result.teams)], [f"{each:.0f}%" for each in result.percent]
    teams = [names[0], percents[0], names[1], percents[1]]
    if (score := result.score) is None:
        return [*teams, _sides()[result.forfeited or 0], _("forfeit"), ""]
    side = PARTNERSHIPS[score.declarer]
    made = score.meld[side] + score.tricks[side]
    contract = points(rules, score.contract) + SUIT_SYMBOLS.get(score.trump or "", "")
    return [*teams, compass(score.declarer, len(PARTNERSHIPS)), contract, points(rules, made)]


def _as_text(name: str) -> str:
    """A spreadsheet would take a name that starts like this for a formula, quoted or not."""
    formula = unicodedata.normalize("NFKC", name).lstrip().startswith(("=", "+", "-", "@"))
    return "'" + name if formula else name


def _csv(rows: Rows) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue()


def as_csv(event: Standings) -> str:
    rows: Rows = [[each.place, *map(_as_text, each.team), round(each.percent, 2)] for each in event.teams]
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


def deals_as_csv(event: Standings, deals: Sequence[Sequence[DealResult]]) -> str:
    """A row for each table's play of each deal."""
    of_a_team = "player 1", "player 2", "meld", "tricks", "score", "percent"
    teams = [f"{side} {head}" for side in ("N-S", "E-W") for head in of_a_team]
    rows: Rows = [["round", "deal", *teams, "bidder", "bid", "trump", "forfeited by", "game"]]
    for number, results in enumerate(deals):
        rows += [[number // event.deals + 1, number + 1, *_deal_cells(each), each.game] for each in results]
    return _csv(rows)
