"""A second fixed opponent for the default rules: it bids boldly, leads trump early and holds its aces back.

It counts a hand as the yardstick does, and has no randomness. Published figures rest on its play, so never
change that.
"""

from tests.benchmarks.yardstick import PARTNER_ALLOWANCE, RANK, choose_trump, own_points

DARING = 40  # beyond the yardstick's limit
JUMP = 30
LAST_CARDS = 4  # it keeps its aces until it holds so few, unless a trick has a counter in it


def choose_bid(hand, seat, bids, low, must):
    if low is None:
        return None
    ceiling = own_points(hand, choose_trump(hand)) + PARTNER_ALLOWANCE + DARING
    leader = next((who for who, amount in reversed(bids) if amount is not None), None)
    if not must and (low > ceiling or leader == (seat + 2) % 4):
        return None
    return max(low, min(low + JUMP, ceiling), ceiling - 2 * JUMP)


def choose_card(hand, legal, seat, declarer, trump, trick, played):
    cards = sorted(legal, key=lambda card: (card[1] == trump, RANK[card[0]], card[1]))
    is_late = len(hand) <= LAST_CARDS
    spare = [card for card in cards if is_late or card[0] != "A"] or cards
    if not trick:
        trumps = [card for card in spare if card[1] == trump]
        if trumps and not is_late:  # whichever side declares
            return trumps[-1] if seat == declarer else trumps[0]
        return spare[-1] if is_late else spare[0]

    def power(card):
        return card[1] == trump, card[1] == trick[0][1][1], RANK[card[0]]

    leader, best = max(trick, key=lambda play: power(play[1]))
    if leader == (seat + 2) % 4 and (len(trick) == 3 or best[0] == "A"):
        return next((card for card in spare if card[0] in "KT"), spare[0])
    has_counter = any(card[0] in "KTA" for _, card in trick)
    return next((card for card in (cards if has_counter else spare) if power(card) > power(best)), spare[0])
