"""A tournament as rows: its plan, each deal, and each table's outcome. Only the plan is ever rewritten."""

from pinochle_protocol import VERSIONS
from pinochle_protocol.house import Rules, version_needed
from pinochle_server.rules import deal
from pinochle_server.storage.games import as_json
from pinochle_server.storage.store import Database, Write


def save_plan(tournament: str, plan: object, rules: Rules) -> Write:
    return "REPLACE INTO tournaments VALUES (?, ?, ?)", (tournament, as_json(plan), version_needed(rules))


def save_deal(tournament: str, cards: deal.Deal) -> Write:
    return "INSERT INTO tournament_deals (tournament, deal) VALUES (?, ?)", (tournament, as_json(cards))


def save_outcome(tournament: str, outcome: object) -> Write:
    return "INSERT INTO outcomes (tournament, outcome) VALUES (?, ?)", (tournament, as_json(outcome))


def ids(db: Database, most: int, skipped: int = 0, version: int = max(VERSIONS)) -> list[str]:
    """Of those that this version of the protocol can read, newest first."""
    query = "SELECT id FROM tournaments WHERE version <= ? ORDER BY rowid DESC LIMIT ? OFFSET ?"
    return [key for (key,) in db.execute(query, (version, most, skipped))]


def finished(db: Database) -> list[str]:
    stage = "CASE WHEN json_valid(state) THEN json_extract(state, '$.stage') END"
    return [key for (key,) in db.execute(f"SELECT id FROM tournaments WHERE {stage} = 'finished'")]


def of_game(db: Database, game: str) -> str | None:
    """The tournament in which a table's play of a deal had this id."""
    query = "SELECT tournament FROM outcomes WHERE instr(outcome, ?) ORDER BY number DESC LIMIT 1"
    row = db.execute(query, (f'"game":{as_json(game)}',)).fetchone()
    return str(row[0]) if row else None


def plan(db: Database, tournament: str) -> str | None:
    row = db.execute("SELECT state FROM tournaments WHERE id = ?", (tournament,)).fetchone()
    return str(row[0]) if row else None


def deals(db: Database, tournament: str) -> list[str]:
    query = "SELECT deal FROM tournament_deals WHERE tournament = ? ORDER BY number"
    return [text for (text,) in db.execute(query, (tournament,))]


def outcomes(db: Database, tournament: str) -> list[str]:
    query = "SELECT outcome FROM outcomes WHERE tournament = ? ORDER BY number"
    return [text for (text,) in db.execute(query, (tournament,))]
