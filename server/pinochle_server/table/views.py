"""Building views. The shared part reads only the board, so it has no hidden card to leak."""

from collections.abc import Iterator

from msgspec.structs import replace

from pinochle_protocol.framing import joined_frame, pack
from pinochle_protocol.own_view import OwnSeat, OwnView
from pinochle_protocol.view import Claim, Listing, Pause, PauseAsked, PublicView, Redealt, Round, SeatView
from pinochle_server.rules import meld_bids
from pinochle_server.rules.hand import Hand, legal_moves
from pinochle_server.rules.public_hand import Board
from pinochle_server.table import pauses, presence, seat_takeover
from pinochle_server.table.table import AgreedPause, PauseRequest, Resting, Table


def _ms(seconds: float) -> int:
    return round(seconds * 1000)


def _seats(table: Table) -> tuple[SeatView | None, ...]:
    views: list[SeatView | None] = []
    absent = table.away
    for number, seat in enumerate(table.seats):
        away = seat is not None and seat.player in absent
        on_grace = away and table.live and table.options.turn_seconds
        grace_ms = _ms(table.clock.grace[number]) if on_grace else None
        views.append(SeatView(seat.name, seat.bot, not away, seat.stand_in, grace_ms) if seat else None)
    return tuple(views)


def listing(table: Table) -> Listing:
    heading = table.id, table.name, table.phase, _seats(table), table.options
    # A tournament's scores would tell of a deal that other tables are still playing.
    scores = table.game.scores if table.game and not table.round else None
    sides = table.form.sides
    result = table.game.result if table.game and not table.round else None
    forfeit = sides[result.seat] if result and result.seat is not None else None
    return Listing(
        *heading, bool(table.round), table.play_now, scores, sides, table.paused, forfeit, table.number
    )


def _pause(table: Table) -> Pause | None:
    if table.hold.retry_at is not None:
        return Pause("storage")
    if table.round and table.round.paused:
        return Pause("organiser")
    if table.hold.waiting or table.hold.unattended:
        ends = presence.wait_ends(table)
        ends_ms = None if ends is None else _ms(ends - table.now)
        return Pause(table.hold.waiting or "dropped", None, ends_ms, tuple(presence.awaited(table)))
    if not isinstance(pause := table.pause, AgreedPause):
        return None
    return Pause("asked", pause.seat, _ms(pause.ends - table.now) if pause.ends else None)


def _redealt(void: Hand) -> Redealt:
    seat = void.board.misdealt_to
    return Redealt() if seat is None else Redealt(seat, void.held[seat])


def public_view(table: Table) -> PublicView:
    game = table.game
    timed = table.on_the_clock if table.away else None
    this_round = table.round
    form = table.form
    to_act = table.to_act
    board = game.hand.board if game else Board(0, None, table.options.rules, form.no_points)
    asked = table.pause if isinstance(table.pause, PauseRequest) else None
    return PublicView(
        table=table.id,
        phase=table.phase,
        turn=table.turn,
        seats=_seats(table),
        dealer=board.dealer if game else None,
        to_act=to_act,
        clock_ms=_ms(table.clock.left) if to_act is not None and table.options.turn_seconds else None,
        bids=board.bids,
        declarer=board.declarer,
        contract=board.contract,
        trump=board.trump,
        melds=board.melds,
        trick=board.trick,
        last_trick=board.tricks[-1] if board.tricks else None,
        taken=board.taken,
        scores=game.scores if game else form.no_points,
        last_hand=game.sheet[-1] if game and game.sheet else None,
        result=game.result if game else None,
        name=table.name,
        number=table.number,
        options=table.options,
        hints=table.options.hints,
        preset=this_round.preset > table.earlier.hands if this_round else table.preset,
        round=Round(
            this_round.number + 1,
            table.earlier.hands + 1,
            len(this_round.deals),
            this_round.mixer,
            this_round.last,
        )
        if this_round
        else None,
        play_now=table.play_now,
        swaps=tuple((table.seated[one], table.seated[other]) for one, other in table.asks.swaps),
        game=table.game_id,
        passing=board.stage == "passing",
        hand_number=game.number if game else 0,
        rest=table.rest,
        ready=table.wait.ready if isinstance(table.wait, Resting) else table.asks.rematch,
        grace_ms=_ms(table.clock.grace[timed]) if timed is not None and table.is_away(timed) else None,
        watchers=len([watcher for watcher in table.watchers if watcher.id not in table.away]),
        forfeit=table.forfeit,
        pause=_pause(table),
        pause_asked=PauseAsked(asked.seat, tuple(pauses.undecided(table, asked))) if asked else None,
        claims=tuple(Claim(claim.person.name, claim.seat, claim.at_next_deal) for claim in table.asks.claims),
        fallen=tuple(seat for seat in table.failed_experts if table.live and table.bot_at(seat) == "expert"),
        sides=form.sides,
        laid_down=table.laid_down,
        hands=game.hands if game and not game.alone else 0,
        hands_scored=len(game.sheet) if game else 0,
        last_hand_asked=table.asks.last_hand,
        practice=table.practice,
        moon=board.moon,
        redealt=_redealt(game.void[-1]) if game and game.void and board.stage == "bidding" else None,
        redeals=len(game.void) if game else 0,
        kitty=board.kitty,
        burying=board.stage == "burying",
        meld_bids=tuple(meld_bids.made(board).values()) if table.options.hints else (),
    )


def _you(table: Table, seat: int | None, to_act: int | None) -> OwnSeat:
    if seat is None or table.game is None:
        return OwnSeat(seat, (), None)
    hand = table.game.hand
    legal = legal_moves(hand.board, hand.held[seat], hand.buried_by(seat)) if to_act == seat else None
    received = hand.received_by(seat) if hand.passed and not hand.board.tricks else None
    meanings = meld_bids.open_to(hand.board, seat) if legal and table.options.hints else None
    return OwnSeat(seat, hand.held[seat], legal, received, hand.buried_by(seat) or None, meanings or None)


def view_frames(table: Table) -> Iterator[tuple[str, bytes]]:
    """Each player who is present, and the frame of their view."""
    public = public_view(table)
    host = table.acting_host
    shared = pack(public)
    readers = dict[str, int | None](table.seated)
    lone = next(iter(readers)) if table.has_lone_person else None
    away = table.away
    for watcher in table.watchers:
        readers[watcher.id] = None
    for player, seat in readers.items():
        if player not in away:
            own = OwnView(_you(table, seat, public.to_act), player == host, alone_with_bots=player == lone)
            if table.asks.claims:
                asked = seat_takeover.to_answer(table, player)
                at_once = tuple(
                    each.seat for each in asked if seat_takeover.can_seat_at_once(table, each, player)
                )
                own = replace(own, to_admit=tuple(each.seat for each in asked), to_admit_now=at_once)
            yield player, joined_frame(shared, own)
