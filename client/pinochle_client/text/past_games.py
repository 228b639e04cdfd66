"""The record of past games as rows of text, and as files."""

import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import asdict

from pinochle_client.text import house_rules
from pinochle_client.text.i18n import _
from pinochle_client.text.meld_names import meld_name
from pinochle_client.text.scale import points
from pinochle_client.text.sides import seats_by_side
from pinochle_protocol import replies
from pinochle_protocol.house import Rules, changed, version_needed
from pinochle_protocol.record import RecordedHand, Summary, Tally, VoidDeal
from pinochle_protocol.text import printable

PLAYERS_ACROSS = 4
RULE_NAMES = Rules.__struct_fields__
EXPORTED_OPTIONS = ("turn_seconds", "grace_seconds", "on_timeout", "hints", "tutorial")

Rows = list[list[object]]


class GameRow(NamedTuple):
    id: str
    ended: str
    first_side: str  # the winners, if there are any
    score: str
    other_sides: str
    notes: str


def winner(game: Summary) -> int | None:
    """A tournament's deal is compared with other tables, so only a forfeit decides it here."""
    if game.result is None or (game.tournament and game.result.reason != "forfeit"):
        return None
    return game.result.winner


def game_row(game: Summary) -> GameRow:
    first = winner(game) or 0
    by_side = seats_by_side(game.sides)
    order = sorted(range(len(by_side)), key=lambda side: (side != first, -game.scores[side]))
    teams = [" & ".join(game.seats[seat].name for seat in by_side[side]) for side in order]
    notes = [_("Tournament")] if game.tournament else []
    if game.practice:
        notes.append(_("practice"))
    if game.result is None:
        notes.append(_("abandoned"))
    elif game.result.seat is not None:
        notes.append(_("{name} forfeited", name=game.seats[game.result.seat].name))
    unplayed = game.tournament and not game.hands
    score = "-" if unplayed else ":".join(points(game.options.rules, game.scores[side]) for side in order)
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.ended))
    return GameRow(game.game, when, teams[0], score, ", ".join(teams[1:]), ", ".join(notes))


def games_table(listed: Sequence[Summary]) -> Rows:
    rows: Rows = [[_("game"), _("ended"), _("winners"), "", _("others"), ""]]
    for game in listed:
        row = game_row(game)
        if winner(game) is None:
            row = row._replace(first_side="-", other_sides=f"{row.first_side} / {row.other_sides}")
        rows.append(list(row))
    return rows


def _name(tally: Tally) -> str:
    return f"{tally.name} ({_('bot')})" if tally.bot else tally.name


def _share(share: float) -> str:
    return f"1:{round(1 / share):,}" if 0 < share < 0.001 else f"{100 * share:.3g}%"


def _luck(players: Sequence[Tally], odds: Mapping[str, float]) -> Rows:
    rows: Rows = [
        [_("dealt"), _("odds"), *map(_name, players)],
        [_("hands"), "", *(each.shuffled for each in players)],
    ]
    for what, chance in odds.items():
        shares = [chance, *(each.dealt.get(what, 0) / each.shuffled for each in players)]
        if what == "ace":
            rows.append([_("Aces in a hand"), *(f"{share:.2f}" for share in shares)])
        else:
            rows.append([meld_name(what), *map(_share, shares)])
    return rows


def tally_tables(reply: replies.Tallies) -> list[Rows]:
    """The players' results, and then what the shuffle has dealt them, a few players to a table."""
    players = reply.players
    results: Rows = [[_("name"), _("games"), _("wins"), _("bids made"), _("average miss")]]
    for each in players:
        miss = round(each.miss / each.contracts) if each.contracts else ""
        results.append([_name(each), each.games, each.wins, f"{each.made}/{each.contracts}", miss])
    if any(each.tournaments for each in players):
        won = [f"{each.tournament_wins}/{each.tournaments}" if each.tournaments else "" for each in players]
        for row, cell in zip(results, [_("tournaments won"), *won], strict=True):
            row.insert(3, cell)
    dealt = [each for each in players if each.shuffled]
    groups = [dealt[at : at + PLAYERS_ACROSS] for at in range(0, len(dealt), PLAYERS_ACROSS)]
    only_the_usual = reply.forms in ((), ("single-deck",))
    title: list[Rows] = [] if only_the_usual else [[[house_rules.form_name(reply.form)]]]
    return [*title, results, *(_luck(group, reply.odds) for group in groups)]


def _exported(hand: RecordedHand) -> dict[str, object]:
    return {name: value for name, value in asdict(hand).items() if name != "void_deals" or value}


def as_json(game: Summary, hands: Sequence[RecordedHand]) -> bytes:
    """A game that the first release could play is written as it was then, in format 1."""
    number = version_needed(game.options.rules)
    summary = asdict(game)
    # What came after a format is written only where it is used.
    later = RULE_NAMES[RULE_NAMES.index("deck" if number == 1 else "hands") :]
    in_use = changed(game.options.rules)
    rules = {
        name: value
        for name, value in asdict(game.options.rules).items()
        if name not in later or name in in_use
    }
    if number == 1:
        del summary["sides"]
    if not game.practice:
        del summary["practice"]
    options = {name: getattr(game.options, name) for name in EXPORTED_OPTIONS} | {"rules": rules}
    document = {"format": number, **summary, "options": options, "hands": [*map(_exported, hands)]}
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


def as_deals(game: Summary, hands: Sequence[RecordedHand]) -> bytes:
    """Seat 0 deals first from a deals file, so the table is turned to put the first dealer there."""
    dealt: list[VoidDeal | RecordedHand] = []
    for hand in hands:
        dealt += [*hand.void_deals, hand]
    turn = dealt[0].dealer if dealt else 0
    seats = len(game.seats)
    names = ", ".join(each.name for each in game.seats[turn:] + game.seats[:turn])
    lines = [printable(f"# Game {game.game}. Seats 0 to {seats - 1} were: {names}")]
    deals = (each.deal[turn:seats] + each.deal[:turn] + each.deal[seats:] for each in dealt)
    lines += [" / ".join(map(" ".join, deal)) for deal in deals]
    return "".join(f"{line}\n" for line in lines).encode()
