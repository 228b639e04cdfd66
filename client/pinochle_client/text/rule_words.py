"""Every house rule in a player's words. A new rule needs one entry here, and nothing else in the client."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from pinochle_client.text.i18n import _
from pinochle_client.text.scale import points
from pinochle_protocol.house import Rules


class Words(NamedTuple):
    label: str
    example: str
    usual: Sequence[int] = ()  # for a number that is typed, those to step through
    values: Mapping[object, str] = {}  # for those that do not speak for themselves


class Group(NamedTuple):
    title: str
    rules: dict[str, Words]


def groups(rules: Rules) -> dict[str, Group]:
    """The examples are in the figures that this table's players read."""
    p = partial(points, rules)
    off: dict[object, str] = {0: _("off")}
    cards = {
        "deck": Words(
            _("Deck"),
            _("A double deck has 80 cards and no nines."),
            values={"single": _("single"), "double": _("double")},
        ),
        "players": Words(_("Players"), _("Three each play alone; four play as two teams.")),
        "kitty": Words(
            _("A kitty for the declarer"), _("Win the bid, take the spare cards, and bury as many.")
        ),
        "bury_trump": Words(
            _("Trump may be buried"), _("When off, you bury a trump only if you have nothing else.")
        ),
        "pass_cards": Words(
            _("Cards passed to the declarer and back"),
            _("With 4, your partner gives you four cards and gets four back."),
        ),
        "misdeal_nines": Words(
            _("Nines for a misdeal"),
            _("With 5, five nines and no meld let you ask for a new deal."),
            values=off,
        ),
    }
    bidding = {
        "min_bid": Words(
            _("Lowest bid"),
            _("With {n}, nobody may open for less.", n=p(250)),
            (10, 100, 150, 200, 250, 300, 500),
        ),
        "dealer_last": Words(_("The dealer speaks last"), _("The player on the dealer's left calls first.")),
        "all_pass": Words(
            _("When everyone passes"),
            _("The dealer is stuck with the bid, or may pass the deal on."),
            values={"dealer": _("dealer bids"), "redeal": _("deal again")},
        ),
        "stuck_bid": Words(
            _("A stuck dealer's bid"),
            _("Bids open at {high}, but a stuck dealer has it for {n}.", high=p(200), n=p(190)),
            (0, 150, 190, 240, 490),
            off,
        ),
        "pass_is_final": Words(_("A pass is final"), _("Once you pass, you cannot bid again in that hand.")),
        "one_bid_each": Words(
            _("One call each"), _("The bidding goes round once, and the highest bid wins.")
        ),
        "fifties_from": Words(
            _("Bids go up by {n} above", n=p(50)),
            _("With {n}, the next bid after that is {high}.", n=p(600), high=p(650)),
            (0, 300, 600),
            off,
        ),
        "hundreds_from": Words(
            _("Bids go up by {n} above", n=p(100)),
            _("With {n}, the next bid after that is {high}.", n=p(1000), high=p(1100)),
            (0, 500, 1000),
            off,
        ),
        "marriage_for_trump": Words(
            _("Trump needs a marriage"), _("To name hearts, you must hold their king and queen.")
        ),
    }
    melds = {
        "meld_needs_trick": Words(
            _("Melds count only with a trick"), _("Take no trick, and your melds are lost.")
        ),
        "meld_to_save": Words(
            _("Least in melds that scores"),
            _("With {n}, a side that melds less scores no melds.", n=p(200)),
            (0, 100, 200),
            off,
        ),
        "marriage_in_run": Words(
            _("A run's K and Q are also a marriage"), _("A bare run scores a trump marriage too.")
        ),
        "run_extra": Words(
            _("An extra K or Q with a run"),
            _("With {n}, a second king of trump adds that to your run.", n=p(40)),
            (0, 20, 40),
            off,
        ),
    }
    values = {
        "meld_points": Words(
            _("Meld values"), _("Some count a run as {n}. A meld worth 0 is not shown.", n=p(250))
        )
    }
    play = {
        "lead_trump": Words(_("The first lead must be trump"), _("Name spades, and you must lead a spade.")),
        "must_trump": Words(
            _("Must trump when unable to follow"),
            _("Clubs are led and you have none: play a trump if you can."),
        ),
        "must_beat": Words(
            _("Must take the lead in a trick if able"),
            _("On a king, you must play your ace and not your jack."),
        ),
        "throw_in": Words(
            _("The declarer may give up before leading"),
            _("You lose a hopeless bid without playing the hand."),
        ),
        "moon": Words(
            _("Shooting the moon"),
            _("With {n}, promise every trick, and win or lose that much.", n=p(500)),
            (0, 500, 1000, 1500),
            off,
        ),
    }
    scoring = {
        "counters": Words(
            _("Points for cards"), _("Some count queens and jacks too; the total is the same.")
        ),
        "tricks_to_save": Words(
            _("Least in tricks to score at all"),
            _("With {n}, a side that takes less scores nothing.", n=p(200)),
            (0, 100, 200),
            off,
        ),
        "set_to_others": Words(
            _("A lost bid goes to the others"),
            _("Miss a bid of {n}: they gain it, and you lose nothing.", n=p(300)),
        ),
        "short_scores": Words(_("Scores without the last zero"), _("A run is 15 in place of 150.")),
    }
    ending = {
        "target": Words(
            _("Points to win"),
            _("With {n}, the first side to reach that wins.", n=p(1500)),
            (500, 1000, 1200, 1500, 2000, 3500, 5000),
        ),
        "bid_to_win": Words(
            _("You must make a bid to win"), _("Past the target, you still have to take a bid and make it.")
        ),
        "lose_at": Words(
            _("A side loses at minus"),
            _("With {n}, a side that falls that far below zero loses.", n=p(1000)),
            (0, 500, 1000, 1500),
            off,
        ),
        "hands": Words(
            _("The game ends after this many hands"),
            _("With 4, the highest total after four hands wins."),
            (0, 1, 2, 4, 6, 8),
            off,
        ),
    }
    return {
        "cards": Group(_("Cards and the deal"), cards),
        "bidding": Group(_("Bidding"), bidding),
        "melds": Group(_("Melds"), melds),
        "values": Group(_("Meld values"), values),
        "play": Group(_("Playing the hand"), play),
        "scoring": Group(_("Scoring"), scoring),
        "ending": Group(_("The game's end"), ending),
    }


def by_rule(rules: Rules) -> dict[str, Words]:
    return {name: words for group in groups(rules).values() for name, words in group.rules.items()}
