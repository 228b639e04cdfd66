"""The markup of every screen, phase and dialog, drawn in this process with the longest names."""

import asyncio
from contextlib import asynccontextmanager

from msgspec import convert
from msgspec.structs import replace

from pinochle_client.model.action import Action, actions_in
from pinochle_client.model.player import Player
from pinochle_client.model.visit import Visit
from pinochle_client.net.chat_log import Remark
from pinochle_client.profile.settings import Settings
from pinochle_client.text import i18n
from pinochle_client.web import drawing, parts
from pinochle_protocol import replies, requests
from pinochle_protocol.cards import SUITS
from pinochle_protocol.forecast import Forecast, ReviewedBid
from pinochle_protocol.honours import Honour, Rated
from pinochle_protocol.house import PRESETS
from pinochle_protocol.record import Name, Position, Summary, Tally
from pinochle_protocol.standings import DealResult, Entrant, RoundTable, Standing, Standings
from pinochle_protocol.view import Options, PauseAsked, Redealt, Result, Round, View
from pinochle_server.bots import normal
from pinochle_server.rules import melds, moves
from pinochle_server.table import play
from pinochle_server.table.views import listing, public_view
from tests.support.stage import Wire, connected
from tests.support.tables import paused_by, table_at, view_message

NAMES = [f"Wilhelmina Moore {number:03}" for number in range(128)]
FORECAST = Forecast(200, 360, 410, 460, 400, (1, 2, 1))
_LABELS = ("The rest are mine", "Shoot the moon", "Seats and rules", "Take a seat", "Organiser")
RATED = tuple(Rated(name, 1234, -123, 1, 1, True) for name in NAMES[:20])
RATINGS = replies.Ratings(RATED, 1, True, {"easy": 800, "normal": 1000, "expert": 1300})
HONOURS = (
    Honour("tournament", tuple(NAMES[:2]), count=12),
    Honour("partnership", tuple(NAMES[:2]), 100, 12, "g"),
    *(Honour(kind, (NAMES[0],), 1500, 12, "g") for kind in ("wins", "predictor", "meld", "bid")),
)
TONIGHT = replies.Tonight(HONOURS, RATED[:5], 12, 120, 1e9, 1e9)


def standings(stage, names):
    pairs = list(zip(names[::2], names[1::2], strict=True))
    teams = tuple(Standing(place, pair, 50.0) for place, pair in enumerate(pairs, 1))
    tables = tuple(RoundTable(at // 4 + 1, tuple(names[at : at + 4]), 0) for at in range(0, len(names), 4))
    entrants = tuple(Entrant(name, None) for name in names)
    if stage == "sign_up":
        return Standings(stage, False, 1, 4, 4, 0, Options(), entrants, ())
    return Standings(stage, False, 1, 4, 4, 1, Options(), entrants, teams, "id", tables=tables)


def _view(table, seat=0):
    return convert(view_message(table, seat), View)


def _kind(table):
    if table.rest:
        return f"rest {table.rest}"
    view = public_view(table)
    phase = "giving" if view.passing or view.burying else view.phase
    if phase == "play" and not view.trick:
        phase = "lead"
    return f"{phase} {'mine' if table.to_act == 0 else 'theirs'}"


def _phases(preset):
    """A table of each kind, from a hand that seat 0 declares: late in the auction, and early in the play."""
    deal = "demo" if preset == "default" else f"demo-{preset}"
    table = table_at("waiting", NAMES, deal=deal, rules=PRESETS[preset], hints=True)
    found = {"waiting": table}
    table = play.start(table)
    while table.rest != "scored":
        board = table.game.hand.board
        if table.phase == "bidding":
            found[_kind(table)] = table
        elif table.phase != "play" or table.rest or board.tricks:
            found.setdefault(_kind(table), table)
        if table.rest:
            table = play.end_rest(table)
        elif table.phase == "bidding":
            bids = table.to_act == 0 or len(board.bids) < len(table.seats) - 1
            table = play.make(
                table, moves.Bid(_view(table, table.to_act).you.legal.min_bid if bids else None)
            )
        else:
            table = play.make(table, normal.choose(table.game.sight(table.to_act)))
    return found | {"scored": table}


def _replies(tables, stage):
    table = tables["play mine"]
    rules = table.options.rules
    score = _view(tables["scored"]).last_hand
    hand = table.game.hand
    position = Position(public_view(table), hand.held, 0, 0, 1, hand.aside)
    seats = tuple(map(Name, NAMES[: len(table.seats)]))
    game = Summary("g", 0, NAMES[0], table.options, seats, score.change, 1, None, sides=table.form.sides)
    event = standings(stage, NAMES[:8])
    result = DealResult((tuple(NAMES[:2]), tuple(NAMES[2:4])), (0, 100), None, 0, "g")
    return {
        requests.List: replies.TableList(
            (listing(table), listing(replace(table, id="b", seats=(None, *table.seats[1:]))))
        ),
        requests.Melds: replies.OwnMelds(
            {suit: melds.find_melds(hand.dealt[0], suit, rules) for suit in SUITS}
        ),
        requests.Forecast: replies.Forecasts(dict.fromkeys(SUITS, FORECAST)),
        requests.Sheet: replies.ScoreSheet((score,) * 3),
        requests.Review: replies.Review(
            (ReviewedBid(0, 330, "H", FORECAST),), tuple(NAMES[: len(seats)]), score, 300
        ),
        requests.Replay: replies.Replay(position, (position,)),
        requests.History: replies.Games((game,) * 3, True),
        requests.Tallies: replies.Tallies(
            (Tally(NAMES[0], False, 10, 5, 20, 10, 900, 0, {}, 2, 1),), True, {}
        ),
        requests.Ratings: RATINGS,
        requests.Tonight: TONIGHT,
        requests.Standings: replies.Tournament(event),
        requests.Tournaments: replies.Tournaments((event,), True),
        requests.DealResults: replies.DealResults((result,)),
    }


async def _settle():
    for _turn in range(12):
        await asyncio.sleep(0)


@asynccontextmanager
async def _visit(view, answers, **settings):
    wire = Wire()
    wire.replies |= answers
    session = connected(wire)
    session.link.name = NAMES[0]
    session.venue.web_address = "http://192.168.100.200:7468"
    session.known.view = view
    session.known.chat.add(
        Remark(NAMES[1], "A remark that is long enough for two lines", view and view.table)
    )
    visit = Visit(Player(session, Settings(language=i18n.language(), **settings)), lambda alert: None)
    running = asyncio.create_task(visit.run(lambda: None))
    await _settle()
    yield visit
    visit.player.quit()
    await running


def _scene(title, visit, drawn):
    root = {"data-place": visit.player.location, "data-alert": visit.alerts.level or ""}
    markup = dict.fromkeys(parts.NAMES, "") | {name: part.markup() for name, part in drawn.items()}
    return {"title": f"{i18n.language()} {title}", "root": drawing.root_attributes() | root, "parts": markup}


def _filled(actions, count):
    return [*actions, *(Action(f"extra {at}", _LABELS[at % 5]) for at in range(count - len(actions)))]


def _crowded(screen):
    steps = _filled(screen.controls.steps, 3 if getattr(screen, "my_turn", False) else 4)
    return screen._replace(
        controls=screen.controls._replace(steps=steps, tools=_filled(screen.controls.tools, 7))
    )


async def _screen(title, view, answers, change=lambda screen: screen, **settings):
    async with _visit(view, answers, **settings) as visit:
        return _scene(title, visit, parts.of_screen(visit.player, change(visit.screen())))


async def _dialogs(title, view, answers, tried, path=()):
    """Those that any action leads to, other than the actions that have been tried."""
    async with _visit(view, answers) as visit:
        player = visit.player
        drawn = parts.of_screen(player, visit.screen())
        for name in path:
            before = player.dialogs[-1:]
            player.do(next(each for each in actions_in([*drawn.values()]) if each.name == name))
            await _settle()
            if player.dialogs[-1:] in ([], before):
                return []
            drawn = {"dialog": parts.of_dialog(player, player.dialogs[-1], "")}
        found = [_scene(f"{title} > {' > '.join(path)}", visit, drawn)] if path else []
        if path == ("help",):
            player.dialogs[-1].actions = lambda: _filled([], 8)
            drawn_full = {"dialog": parts.of_dialog(player, player.dialogs[-1], "")}
            found.append(_scene(f"{title} > eight actions", visit, drawn_full))
        names = {each.name.split()[0]: each.name for each in actions_in([*drawn.values()]) if each.label}
    fresh = [word for word in names if word == "menu" or word not in tried]
    tried.update(fresh)
    for word in fresh:
        found += await _dialogs(title, view, answers, tried, (*path, names[word]))
    return found


def _views(tables):
    views = {kind: _view(table) for kind, table in tables.items()}
    waiting = views["waiting"]
    bidding = views["bidding mine"]
    may_redeal = replace(bidding.you, legal=replace(bidding.you.legal, can_redeal=True))
    redealt = replace(bidding, bids=(), redealt=Redealt())
    if bidding.rules.deck == "single":  # no other has misdeals
        redealt = replace(redealt, redealt=Redealt(1, bidding.you.hand))
        views["second misdeal mine"] = replace(redealt, you=may_redeal)
    return views | {
        "redealt mine": redealt,
        "moon": replace(views["play mine"], moon=True, trick=(), last_trick=None),
        "free seats": replace(waiting, seats=(*waiting.seats[:2], None, None)[: len(waiting.seats)]),
        "swap asked": replace(waiting, swaps=((1, 0),)),
        "pause asked": replace(bidding, pause_asked=PauseAsked(1, (0,))),
        "paused": _view(paused_by(tables["play mine"], 1)),
        "watching": _view(tables["play mine"], None),
        "tournament": replace(bidding, round=Round(1, 1, 1)),
        "over": replace(views["scored"], phase="over", rest=None, result=Result(0, "score")),
        "lobby": None,
    }


def every_view():
    return [view for preset in PRESETS for view in _views(_phases(preset)).values()]


async def one_scene(kind):
    tables = _phases("default")
    i18n.begin("en")
    return await _screen(kind, _views(tables)[kind], _replies(tables, "sign_up"))


async def every_scene():
    found = []
    forms = {preset: _phases(preset) for preset in PRESETS}
    for language in ("en", "ar"):
        i18n.begin(language)
        tried = set()
        for preset, tables in forms.items():
            answers = _replies(tables, "sign_up" if preset == "default" else "playing")
            tried -= {"melds", "scores", "replay", "tournament", "rules"}
            for kind, view in _views(tables).items():
                title = f"{preset} {kind}"
                found.append(await _screen(title, view, answers))
                if kind.endswith("mine") or kind in ("waiting", "paused", "over"):
                    found.append(await _screen(f"{title} crowded", view, answers, _crowded))
                if kind.endswith("mine") or kind == "rest meld":
                    found.append(await _screen(f"{title} taught", view, answers, beginner=True))
                if kind in ("waiting", "free seats", "trump mine", "scored", "lobby"):
                    tried -= {"scores", "review"} if kind == "scored" else set()
                    found += await _dialogs(title, view, answers, tried)
    return list({tuple(each["parts"].values()): each for each in reversed(found)}.values())
