"""Random house rules that can be played, and deals to play them with."""

from pinochle_protocol.cards import in_order
from pinochle_protocol.errors import Refusal
from pinochle_server.rules.game_form import form_of
from pinochle_server.rules.house_rules_check import checked_rules

# Seat 1 has six nines and no meld.
NINES_DEAL = tuple(
    in_order(hand.split())
    for hand in (
        "AH AH TH KH KH QH QH JH 9H 9H AS AS",
        "9S 9S 9C 9C 9D 9D TS TS TC TC TD JH",
        "KS KS QS QS JS JS AC AC KC KC QC QC",
        "JC JC AD AD TD KD KD QD QD JD JD TH",
    )
)
SWITCHES = """dealer_last pass_is_final must_trump must_beat meld_needs_trick marriage_in_run throw_in kitty
    marriage_for_trump bid_to_win one_bid_each lead_trump bury_trump set_to_others"""
CHOICES = dict.fromkeys(SWITCHES.split(), (False, True)) | {
    "target": (100, 500),
    "min_bid": (10, 250, 1000),
    "pass_cards": (0, 3),
    "counters": ("classic", "middle"),
    "fifties_from": (50, 300),
    "hundreds_from": (100, 300),
    "meld_to_save": (0, 100),
    "tricks_to_save": (0, 100),
    "hands": (1, 2),
    "lose_at": (10, 500),
    "all_pass": ("redeal",),
    "stuck_bid": (10, 200),
    "misdeal_nines": (5,),
    "meld_points": ({"run": 250, "pinochle": 150}, {"marriage": 0, "run": 0, "dix": 0}),
    "run_extra": (20, 40),
    "moon": (100, 1500),
}


def any_rules(rng, preset):
    rules = {"preset": preset}
    for name in rng.sample(sorted(CHOICES), len(CHOICES) // 2):
        tried = rules | {name: rng.choice(CHOICES[name])}
        try:
            checked_rules(tried)
        except Refusal:
            continue
        rules = tried
    return rules


def dealt(rng, rules):
    form = form_of(rules)
    cards = rng.sample(form.deck.cards, len(form.deck.cards))
    return tuple(in_order([cards.pop() for _card in range(size)]) for size in form.deal_sizes)
