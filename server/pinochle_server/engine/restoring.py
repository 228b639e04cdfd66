"""Reading back all that was going on. A restart is as if everyone had dropped at once."""

from functools import partial

import msgspec
from msgspec.structs import asdict, replace

from pinochle_server.engine import stored_table
from pinochle_server.engine.event_log import log
from pinochle_server.engine.job import Job
from pinochle_server.engine.loop import Engine
from pinochle_server.engine.state import Saved, State
from pinochle_server.engine.tournaments import follow, replace_lost_tables
from pinochle_server.rules.deal import Deal, by_form
from pinochle_server.storage import games, organiser_settings, players, tournaments
from pinochle_server.storage.organiser_settings import Policies
from pinochle_server.storage.players import Guest
from pinochle_server.storage.store import Database, Store
from pinochle_server.table import play
from pinochle_server.table.alarms import next_alarm
from pinochle_server.table.clock import Clock
from pinochle_server.table.table import Awaiting, Presets, Resting, Table
from pinochle_server.table.views import view_frames
from pinochle_server.tournament.tournament import Outcome, Plan, Tournament


def stored_tournament(db: Database, key: str) -> Tournament | None:
    if (plan := tournaments.plan(db, key)) is None:
        return None
    try:
        tournament = Tournament(**asdict(msgspec.json.decode(plan, type=Plan)))
        deals = tuple(msgspec.json.decode(each, type=Deal) for each in tournaments.deals(db, key))
        tournament = tournament.with_deals(deals)
        for each in tournaments.outcomes(db, key):
            tournament = tournament.with_outcome(msgspec.json.decode(each, type=Outcome))
    except (ValueError, LookupError) as error:
        log.error("tournament %s cannot be restored (%.100r); it is set aside, untouched", key, error)
        return None
    return tournament


def _with_game(db: Database, table: Table, stored: stored_table.StoredTable) -> Table:
    assert table.game_id
    ending = bool(table.round), stored.agreed_hands
    turn, grace, game = games.progress(db, table.id, table.game_id, table.options.rules, *ending)
    table = replace(table, game=game, turn=turn, clock=Clock(table.options.turn_seconds, grace))
    if not (table.live or table.round):
        return table
    if not all(table.seats):
        raise ValueError("a seat of its game is empty")
    wait: Resting | Awaiting = Awaiting(table.now)
    if stored.melds_showing or table.phase == "scored":
        wait = play.resting(table, "meld" if stored.melds_showing else "scored")
    return replace(table.with_hold(waiting="restart", waiting_since=table.now), wait=wait)


def _with_own_presets(table: Table, count: int | None, tournament: Tournament | None) -> Table:
    """The server may have been started with other deals, and a tournament's are for no other table."""
    deals = table.presets.deals
    if table.round or table.options.tutorial:
        return replace(table, presets=Presets(deals, len(table.deals)))
    if count is None:
        count = 0 if tournament and tournament.stage != "finished" else len(deals)
    dealt = table.earlier.hands + (table.game.number if table.game else 0)
    return replace(table, presets=Presets(deals[:count], min(count, max(dealt, len(deals)))))


def _policies(db: Database) -> Policies:
    try:
        return organiser_settings.load(db)
    except ValueError as error:
        log.error("the organiser's settings cannot be restored (%.100r); the defaults hold", error)
        return Policies()


def _guests(
    db: Database, tables: list[Table], tournament: Tournament | None, now: float
) -> list[tuple[Guest, float]]:
    """The seated come first: an older format can have two people of one name, and the first keeps it."""
    at_tables = {person.id: person for table in tables for person in table.people}
    seated = {player for table in tables for player in table.seated}
    entered = tournament.entered_or_asking if tournament and tournament.stage != "finished" else set()
    found = {player: (Guest(person, b""), now) for player, person in at_tables.items()}
    for guest, unseen_seconds in players.not_gone(db, entered | at_tables.keys()):
        found[guest.person.id] = guest, now - unseen_seconds
    return [
        found[player] for player in sorted(found, key=lambda each: (each not in seated, each not in entered))
    ]


def load(pace: float, presets: tuple[Deal, ...], db: Database, now: float = 0) -> Saved:
    """Every table that was open, with all its people away and its game waiting for them."""
    tournament = next((stored_tournament(db, key) for key in tournaments.ids(db, 1)), None)
    tables = []
    set_aside = set()
    placed = set[str]()
    fitting = by_form(presets)
    for table_id, text in games.open_tables(db):
        try:
            stored = msgspec.json.decode(text, type=stored_table.StoredTable)
            table = stored_table.to_table(stored, table_id, pace, now)
            if len(table.seats) != table.form.players:
                raise ValueError("its seats do not fit its rules")
            only_bots = table.round and not table.people
            table = replace(table, presets=Presets(fitting[table.form]), pace=0 if only_bots else pace)
            if table.game_id:
                table = _with_game(db, table, stored)
            list(view_frames(table))  # whatever makes no sense must fail now, while it can be set aside
            table = _with_own_presets(table, stored.preset_count, tournament)
            table = table.with_away({person.id: now for person in table.people})
            next_alarm(table.with_hold(waiting=None))
            if table.round and not (tournament and table.id in tournament.tables):
                raise ValueError("its tournament has gone on without it")
            if not placed.isdisjoint(table.away):
                raise ValueError("one of its people is at another table")
        except (ValueError, LookupError, AssertionError, TypeError) as error:
            log.error("table %s cannot be restored (%.100r); it is set aside, untouched", table_id, error)
            set_aside.add(table_id)
        else:
            tables.append(table)
            placed.update(table.away)
    guests = _guests(db, tables, tournament, now)
    return Saved(tables, tournament, guests, frozenset(set_aside), _policies(db), organiser_settings.bans(db))


def restored_engine(pace: float, presets: tuple[Deal, ...], saved: Saved, store: Store) -> Engine:
    state = State(pace, by_form(presets), saved.set_aside)
    state.restore(saved)
    engine = Engine(state, store, after_each_job=follow)
    engine.submit(Job(partial(replace_lost_tables, state), until_saved=True))
    return engine
