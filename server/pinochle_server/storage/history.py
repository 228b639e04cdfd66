"""Finished hands and games, and each player's running totals. All of it is read a page at a time."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from pinochle_protocol.fields import FormName
from pinochle_protocol.house import Rules, version_needed
from pinochle_protocol.record import Name, RecordedHand, Summary, Tally
from pinochle_protocol.text import name_key
from pinochle_protocol.view import HandScore
from pinochle_server.rules import deal, scoring
from pinochle_server.rules.game_form import FORMS, Form, form_of
from pinochle_server.rules.odds import holdings
from pinochle_server.storage.games import as_json, void_deals
from pinochle_server.storage.store import Database, Write

GAMES_A_PAGE = 20
PLAYERS_A_PAGE = 20
HANDS_A_PAGE = 50
VOID_DEALS_A_HAND = 10  # so that a page fits in a frame

_ADDING = "ON CONFLICT (form, player, bot, what) DO UPDATE SET amount = amount + excluded.amount"
_COUNTED = ("games", "wins", "contracts", "made", "miss", "shuffled", "tournaments", "tournament_wins")


def _counted(form: Form, who: Name, amounts: Mapping[str, int]) -> tuple[object, ...]:
    return form.name, name_key(who.name), who.bot is not None, who.name, as_json(amounts)


def _count(form: Form, who: Name, amounts: Mapping[str, int]) -> Write:
    statement = f"INSERT INTO tallies SELECT ?, ?, ?, key, ?, value FROM json_each(?) WHERE true {_ADDING}"
    return statement, _counted(form, who, amounts)


def uncount(game: str) -> Iterator[Write]:
    """Take an unfinished game's hands out of the tallies."""
    negated = "SELECT form, player, bot, key, name, -value FROM tallied, json_each(amounts) WHERE game = ?"
    yield f"INSERT INTO tallies {negated} {_ADDING}", (game,)
    players = "SELECT form, player, bot FROM tallied WHERE game = ?"
    yield f"DELETE FROM tallies WHERE amount = 0 AND (form, player, bot) IN ({players})", (game,)
    yield "DELETE FROM tallied WHERE game = ?", (game,)


def save_hand(game: str, hand: RecordedHand, rules: Rules) -> Write:
    played = (hand.dealer, deal.written(hand.deal), " ".join(hand.moves))
    row = game, hand.number, *played, as_json(hand.seats), as_json(hand.score), as_json(rules)
    return "REPLACE INTO hands VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row


def count_hand(game: str, hand: RecordedHand, rules: Rules, shuffled: bool) -> Iterator[Write]:
    score = hand.score
    form = form_of(rules)
    for seat, who in enumerate(hand.seats):
        amounts = {"shuffled": 1, **holdings(hand.deal[seat], form.deck)} if shuffled else {}
        if seat == score.declarer:
            amounts |= {"contracts": 1, "made": int(score.is_made), "miss": scoring.miss(score, form)}
        yield _count(form, who, amounts)
        yield "INSERT INTO tallied VALUES (?, ?, ?, ?, ?, ?)", (game, *_counted(form, who, amounts))


def save_summary(summary: Summary) -> Iterator[Write]:
    row = summary.game, as_json(summary), version_needed(summary.options.rules)
    yield "REPLACE INTO games (id, summary, version) VALUES (?, ?, ?)", row
    yield "DELETE FROM tallied WHERE game = ?", (summary.game,)


def save_game(summary: Summary) -> Iterator[Write]:
    yield from save_summary(summary)
    form = form_of(summary.options.rules)
    for seat, who in enumerate(summary.seats):
        if summary.result and not summary.practice:
            yield _count(form, who, {"games": 1, "wins": int(form.sides[seat] == summary.result.winner)})


def _page(db: Database, query: str, size: int, page: int, *values: object) -> tuple[list[Any], bool]:
    """A page of rows, and whether there are more."""
    rows = db.execute(f"{query} LIMIT ? OFFSET ?", (*values, size + 1, size * (page - 1))).fetchall()
    return rows[:size], len(rows) > size


def games(db: Database, page: int, version: int) -> tuple[list[Summary], bool]:
    """Those that this version of the protocol can read."""
    query = "SELECT summary FROM games WHERE version <= ? ORDER BY number DESC"
    rows, more = _page(db, query, GAMES_A_PAGE, page, version)
    return [msgspec.json.decode(summary, type=Summary) for (summary,) in rows], more


def games_after(db: Database, number: int, most: int) -> list[tuple[int, str]]:
    """Each one's number and summary, in the order in which they ended."""
    query = "SELECT number, summary FROM games WHERE number > ? ORDER BY number LIMIT ?"
    return db.execute(query, (number, most)).fetchall()


def game(db: Database, game_id: str) -> Summary | None:
    row = db.execute("SELECT summary FROM games WHERE id = ?", (game_id,)).fetchone()
    return msgspec.json.decode(row[0], type=Summary) if row else None


def forms_tallied(db: Database) -> tuple[FormName, ...]:
    query = "SELECT 1 FROM tallies WHERE form = ? LIMIT 1"
    return tuple(form.name for form in FORMS.values() if db.execute(query, (form.name,)).fetchone())


def tallies(
    db: Database, page: int, form: FormName, added: Sequence[tuple[str, str, int]] = ()
) -> tuple[list[Tally], bool]:
    """With counts for people that are not stored: each a name, what is counted, and how many."""
    query = """WITH added(player, name, what, amount) AS (
            SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]'),
                json_extract(value, '$[3]') FROM json_each(?))
        SELECT name, bot, json_group_object(what, amount) FROM (
            SELECT player, bot, name, what, amount FROM tallies WHERE form = ?
            UNION ALL SELECT player, 0, name, what, sum(amount) FROM added GROUP BY player, what)
        GROUP BY player, bot ORDER BY player, bot"""
    keyed = as_json([(name_key(each[0]), *each) for each in added])
    rows, more = _page(db, query, PLAYERS_A_PAGE, page, keyed, form)
    found = []
    for name, bot, text in rows:
        amounts = msgspec.json.decode(text)
        counted = {what: amounts.pop(what, 0) for what in _COUNTED}
        found.append(Tally(name, bool(bot), **counted, dealt=amounts))
    return found, more


def _hand(number: int, dealer: int, dealt: str, played: str, seats: str, score: str) -> RecordedHand:
    names = msgspec.json.decode(seats, type=tuple[Name, ...])
    scored = msgspec.json.decode(score, type=HandScore)
    return RecordedHand(number, dealer, names, deal.read(dealt), tuple(played.split()), scored)


def hands(db: Database, game_id: str, page: int) -> tuple[list[RecordedHand], bool]:
    query = "SELECT number, dealer, deal, moves, seats, score FROM hands WHERE game = ? ORDER BY number"
    rows, more = _page(db, query, HANDS_A_PAGE, page, game_id)
    found = [_hand(*row) for row in rows]
    return [
        replace(each, void_deals=tuple(void_deals(db, game_id, each.number)[-VOID_DEALS_A_HAND:]))
        for each in found
    ], more


def hand(db: Database, game_id: str, number: int) -> tuple[RecordedHand, Rules, list[HandScore]] | None:
    """With its rules, and the score sheet of its whole game."""
    query = "SELECT number, dealer, deal, moves, seats, score, rules FROM hands WHERE game = ? AND number = ?"
    if (row := db.execute(query, (game_id, number)).fetchone()) is None:
        return None
    scores = db.execute("SELECT score FROM hands WHERE game = ? ORDER BY number", (game_id,))
    sheet = [msgspec.json.decode(score, type=HandScore) for (score,) in scores]
    return _hand(*row[:-1]), msgspec.json.decode(row[-1], type=Rules), sheet
