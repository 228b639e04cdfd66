"""The ratings and the night's summary, in words."""

import time

from pinochle_client.text import words
from pinochle_client.text.house_rules import form_name
from pinochle_client.text.i18n import _
from pinochle_client.text.scale import points
from pinochle_protocol import replies
from pinochle_protocol.honours import Honour, Rated


def _change(rated: Rated) -> str:
    return f"{rated.change:+}" if rated.change else ""


def _note(rated: Rated) -> str:
    return _("provisional") if rated.provisional else ""


def ratings_table(reply: replies.Ratings) -> list[list[object]]:
    rows: list[list[object]] = [["", _("name"), _("rating"), ""]]
    for place, each in enumerate(reply.players, reply.first):
        rows.append([place, each.name, each.rating, _note(each)])
    return rows


def anchors(reply: replies.Ratings) -> str:
    levels = ", ".join(f"{words.level_name(level)} {rating}" for level, rating in reply.anchors.items())
    return _("The bots' ratings are fixed: {levels}.", levels=levels)


def movers_table(night: replies.Tonight) -> list[list[str]]:
    return [[each.name, _change(each), str(each.rating), _note(each)] for each in night.movers]


def title(night: replies.Tonight) -> str:
    if not (night.over and night.began):
        return _("Tonight")
    return dated_title(night.began)


def dated_title(began: float) -> str:
    return _("The night of {date}", date=time.strftime("%Y-%m-%d", time.localtime(began)))


def extent(night: replies.Tonight) -> str:
    if night.began is None:
        return _("No finished games.")
    return _("Games: {games}. Tournament hands: {deals}.", games=night.games, deals=night.deals)


def _what_and_why(honour: Honour) -> tuple[str, str]:
    n = honour.count
    amount = points(honour.rules, honour.value)
    match honour.kind:
        case "tournament":
            return _("Tournament winners"), _("deals: {n}", n=n)
        case "wins":
            return _("Games won"), _("{won} of {n}", won=honour.value, n=n)
        case "predictor":
            return _("Best predictor"), _("off by {miss} on average; bids: {n}", miss=amount, n=n)
        case "meld":
            return _("Biggest meld"), amount
        case "bid":
            return _("Boldest bid made"), amount
        case "partnership":
            return _("Best partnership"), _("{percent}%; results: {n}", percent=honour.value, n=n)


def row(honour: Honour) -> list[str]:
    """What it is for, who has it, and the figure."""
    what, why = _what_and_why(honour)
    if honour.form != "single-deck" and honour.kind in ("predictor", "meld", "bid"):
        what = f"{what} ({form_name(honour.form)})"
    return [what, " & ".join(honour.names), why]
