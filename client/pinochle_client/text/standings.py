"""A tournament in words, in rows and as CSV."""

import csv
import io
import unicodedata

from pinochle_client.text import words
from pinochle_client.text.i18n import _
from pinochle_client.text.past_games import Rows
from pinochle_protocol.cards import SUIT_SYMBOLS
from pinochle_protocol.standings import DealResult, Standings
from pinochle_protocol.text import name_key


def headline(event: Standings) -> str:
    if event.stage == "sign_up":
        return _(
            "Tournament: sign up now. Rounds: {rounds}; deals in each: {deals}.",
            rounds=event.rounds,
            deals=event.deals,
        )
    if event.stage == "finished":
        return _("Final standings. Deals played: {n}.", n=event.deals_finished)
    text = _(
        "Round {round} of {rounds}. Deals played: {n}.",
        round=event.round,
        rounds=event.rounds,
        n=event.deals_finished,
    )
    return f"{text} {_('Paused')}" if event.paused else text


def entrants(event: Standings) -> dict[str, str]:
    """By name, a line for each pair and for each person who is not in one."""
    wishes = {name_key(each.name): name_key(each.partner or "") for each in event.entrants}
    lines = {}
    for each in event.entrants:
        own, other = name_key(each.name), name_key(each.partner or "")
        if wishes.get(other) != own:
            lines[each.name] = (
                _("{one} asks {other}", one=each.name, other=each.partner) if other else each.name
            )
        elif own <= other:
            lines[each.name] = _("{one} and {other}", one=each.name, other=each.partner)
    return lines


def own_entry(event: Standings, name: str) -> str:
    """Where this player's sign-up stands."""
    wish = next((each.partner or "" for each in event.entrants if each.name == name), None)
    suitors = [each.name for each in event.entrants if name_key(each.partner or "") == name_key(name)]
    if wish and name_key(wish) in map(name_key, suitors):
        return _("You are signed up, with {name}.", name=wish)
    if suitors:
        return _("{name} asks to be your partner. Pick that name to agree.", name=suitors[0])
    if wish:
        return _("You are signed up. {name} has yet to pick you.", name=wish)
    if wish is not None:
        return _("You are signed up, and will be given a partner.")
    return _("You are not signed up.")


def standing_rows(event: Standings) -> Rows:
    return [[each.place, " & ".join(each.team), f"{each.percent:.1f}%"] for each in event.teams]


def result_row(result: DealResult) -> list[object]:
    """The two teams and their percentages, then who bid what, and what they made."""
    teams = [
        cell for side in (0, 1) for cell in (" & ".join(result.teams[side]), f"{result.percent[side]:.0f}%")
    ]
    if (score := result.score) is None:
        return [*teams, (_("N-S"), _("E-W"))[result.forfeited or 0], _("forfeit"), ""]
    side = score.declarer % 2
    made = score.meld[side] + score.tricks[side]
    return [*teams, words.compass(score.declarer), f"{score.contract}{SUIT_SYMBOLS[score.trump]}", made]


def _as_text(name: str) -> str:
    """A spreadsheet would take a name that starts like this for a formula, quoted or not."""
    return (
        "'" + name if unicodedata.normalize("NFKC", name).lstrip().startswith(("=", "+", "-", "@")) else name
    )


def as_csv(event: Standings) -> str:
    text = io.StringIO()
    rows = [[each.place, *map(_as_text, each.team), round(each.percent, 2)] for each in event.teams]
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [["place", "player 1", "player 2", "percent"], *rows]
    )
    return text.getvalue()
