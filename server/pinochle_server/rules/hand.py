"""One hand, from the deal to the last trick."""

from collections import Counter
from functools import reduce
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pinochle_protocol.cards import SUIT_NAMES, SUITS, Card, Suit, in_order
from pinochle_protocol.errors import Refusal
from pinochle_protocol.house import DEFAULT, Rules
from pinochle_protocol.own_view import AnyLegal, LegalBids, LegalBury, LegalCards, LegalGive, LegalSuits
from pinochle_server.rules import auction, lay_down, scoring, tricks
from pinochle_server.rules.deal import Deal
from pinochle_server.rules.game_form import form_of
from pinochle_server.rules.melds import find_melds, nameable_suits
from pinochle_server.rules.moves import Bid, Bury, Give, Move, Play, Redeal, Shoot, ThrowIn, Trump, written
from pinochle_server.rules.public_hand import Board


class Hand(Struct, frozen=True):
    board: Board
    dealt: Deal
    held: Deal  # by seat
    moves: tuple[str, ...] = ()
    passed: tuple[tuple[Card, ...], ...] = ()  # to the declarer, and then back
    aside: tuple[Card, ...] = ()  # the kitty until it is taken, and then what is buried

    def passes_seen_by(self, seat: int) -> tuple[tuple[Card, ...], ...]:
        declarer = self.board.declarer
        return self.passed if declarer is not None and self.board.form.allied(seat, declarer) else ()

    def received_by(self, seat: int) -> tuple[Card, ...]:
        passes = self.passes_seen_by(seat)
        place = 0 if seat == self.board.declarer else 1
        return passes[place] if place < len(passes) else ()

    def buried_by(self, seat: int) -> tuple[Card, ...]:
        return self.aside if seat == self.board.declarer else ()

    def holding(self, seat: int, cards: tuple[Card, ...]) -> "Hand":
        return replace(self, held=(*self.held[:seat], cards, *self.held[seat + 1 :]))


def new_hand(deal: Deal, dealer: int, rules: Rules = DEFAULT) -> Hand:
    form = form_of(rules)
    board = Board(dealer, auction.first_to_speak(dealer, rules), rules, form.no_points)
    return Hand(board, deal, deal[: form.players], aside=deal[-1] if form.kitty else ())


def as_dealt(hand: Hand) -> Hand:
    return new_hand(hand.dealt, hand.board.dealer, hand.board.rules)


def moves_needed(rules: Rules) -> set[str]:
    """The requests beyond the protocol's core that a player cannot do without."""
    return {"give"} if rules.pass_cards else set()


def _is_before_the_first_lead(board: Board) -> bool:
    return board.stage == "play" and not (board.trick or board.tricks or board.moon)


def can_throw_in(board: Board) -> bool:
    return board.rules.throw_in and _is_before_the_first_lead(board)


def can_shoot(board: Board) -> bool:
    return bool(board.rules.moon) and _is_before_the_first_lead(board)


def can_redeal(board: Board, cards: tuple[Card, ...]) -> bool:
    """For the player to act, who holds these cards."""
    if board.stage != "bidding" or not 0 < board.rules.misdeal_nines <= sum(card[0] == "9" for card in cards):
        return False
    has_called = any(seat == board.to_act for seat, _amount in board.bids)
    melds = (meld for trump in SUITS for meld in find_melds(cards, trump, board.rules))
    return not has_called and all(meld.name == "dix" for meld in melds)


def legal_moves(board: Board, cards: tuple[Card, ...], buried: tuple[Card, ...] = ()) -> AnyLegal:
    """What the player to act may do."""
    if board.stage == "play":
        return LegalCards(
            tricks.legal_cards(board, cards),
            can_throw_in(board),
            lay_down.is_sure(board, cards, buried),
            can_shoot(board),
        )
    if board.stage == "trump":
        return LegalSuits(nameable_suits(cards, board.rules))
    if board.stage == "passing":
        return LegalGive(board.rules.pass_cards)
    if board.stage == "burying":
        return LegalBury(board.form.kitty)
    return LegalBids(
        auction.lowest_bid(board), board.form.deck.max_bid, auction.can_pass(board), can_redeal(board, cards)
    )


def without(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]


def _parting_with(hand: Hand, seat: int, cards: tuple[Card, ...]) -> Hand:
    if not Counter(cards) <= Counter(hand.held[seat]):
        raise Refusal("illegal", "You do not hold that card.")
    return hand.holding(seat, reduce(without, cards, hand.held[seat]))


def _thrown_in(hand: Hand, lacked: Literal["marriage", "meld"] | None = None) -> Hand:
    board = replace(hand.board, stage="scored", to_act=None, thrown_in=True, lacked=lacked)
    return replace(hand, board=board)


def _called(hand: Hand, seat: int, amount: int | None) -> Hand:
    hand = replace(hand, board=auction.call(hand.board, seat, amount))
    if (declarer := hand.board.declarer) is None:
        return hand
    if kitty := hand.aside:
        hand = replace(hand, board=replace(hand.board, kitty=kitty), aside=())
        hand = hand.holding(declarer, in_order(hand.held[declarer] + kitty))
    return hand if nameable_suits(hand.held[declarer], hand.board.rules) else _thrown_in(hand, "marriage")


def _named(hand: Hand, seat: int, suit: Suit) -> Hand:
    board = replace(hand.board, trump=suit)
    if suit not in nameable_suits(hand.held[seat], board.rules):
        raise Refusal("illegal", "To name {suit}, you must hold its king and queen.", suit=SUIT_NAMES[suit])
    if board.rules.pass_cards:
        return replace(hand, board=replace(board, stage="passing", to_act=board.form.partners(seat)[0]))
    if board.kitty:
        return replace(hand, board=replace(board, stage="burying"))
    return _melded(replace(hand, board=board))


def _given(hand: Hand, seat: int, cards: tuple[Card, ...]) -> Hand:
    board = hand.board
    partner = hand.board.form.partners(seat)[0]
    if len(cards) != board.rules.pass_cards:
        raise Refusal("illegal", "You must pass exactly {n} cards.", n=board.rules.pass_cards)
    hand = _parting_with(hand, seat, cards).holding(partner, in_order(hand.held[partner] + cards))
    hand = replace(hand, board=replace(board, to_act=partner), passed=(*hand.passed, in_order(cards)))
    return _melded(hand) if seat == board.declarer else hand


def _buried(hand: Hand, seat: int, cards: tuple[Card, ...]) -> Hand:
    if len(cards) != (size := hand.board.form.kitty):
        raise Refusal("illegal", "You must bury exactly {n} cards.", n=size)
    buried = replace(_parting_with(hand, seat, cards), aside=in_order(cards))
    trump = hand.board.trump
    buries_trump = any(card[1] == trump for card in cards)
    if (
        buries_trump
        and not hand.board.rules.bury_trump
        and any(card[1] != trump for card in buried.held[seat])
    ):
        raise Refusal("illegal", "At this table you may bury a trump only when you have no other card.")
    return _melded(buried)


def _melded(hand: Hand) -> Hand:
    board = hand.board
    assert board.trump
    melds = tuple(find_melds(cards, board.trump, board.rules) for cards in hand.held)
    saved = [points >= board.rules.meld_to_save for points in scoring.side_melds(replace(board, melds=melds))]
    shown = tuple(each if saved[side] else () for each, side in zip(melds, board.form.sides, strict=True))
    hand = replace(hand, board=replace(board, stage="play", to_act=board.declarer, melds=shown))
    return hand if saved[scoring.declarers(board)] else _thrown_in(hand, "meld")


def _played(hand: Hand, seat: int, card: Card) -> Hand:
    tricks.check_card(hand.board, hand.held[seat], card)
    hand = hand.holding(seat, without(hand.held[seat], card))
    return replace(hand, board=tricks.lay(hand.board, seat, card, hand.aside))


def after(hand: Hand, move: Move) -> Hand:
    """The hand once the player to act has made this move."""
    if (seat := hand.board.to_act) is None:
        raise Refusal("not_allowed", "This hand is over.")
    hand = replace(hand, moves=(*hand.moves, written(move)))
    match hand.board.stage, move:
        case "play", Play(card):
            return _played(hand, seat, card)
        case "bidding", Bid(amount):
            return _called(hand, seat, amount)
        case "trump", Trump(suit):
            return _named(hand, seat, suit)
        case "passing", Give(cards):
            return _given(hand, seat, cards)
        case "burying", Bury(cards):
            return _buried(hand, seat, cards)
        case _, ThrowIn() if can_throw_in(hand.board):
            return _thrown_in(hand)
        case _, Shoot() if can_shoot(hand.board):
            return replace(hand, board=replace(hand.board, moon=True))
        case _, Redeal() if can_redeal(hand.board, hand.held[seat]):
            return replace(hand, board=replace(hand.board, stage="void", to_act=None, misdealt_to=seat))
    raise Refusal("not_allowed", "It is not the time for that kind of move.")
