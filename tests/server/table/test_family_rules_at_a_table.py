"""Families' rules on a server: what is shown, and what is kept."""

import random

import pytest

from pinochle_protocol.cards import FACES
from pinochle_protocol.errors import Refusal
from pinochle_protocol.house import PRESETS
from tests.support.family_rules import NINES_DEAL, any_rules
from tests.support.remote import simple_move


async def test_a_misdeal_is_shown_kept_and_exported(room):
    room.presets = (NINES_DEAL,)
    players = await room.table(rules={"misdeal_nines": 5, "hands": 1})
    assert await players[0].refused("redeal", turn=players[0].view["turn"]) == "not_allowed"
    await players[0].do("bid", turn=players[0].view["turn"], amount=200)
    await players[1].do("redeal", turn=players[1].view["turn"])
    new_hand = players[2].view["you"]["hand"]
    await room.restart()
    players = [await room.join(each.name) for each in players]
    view = players[2].view
    assert (view["redealt"], view["dealer"], view["bids"]) == (
        {"seat": 1, "cards": list(NINES_DEAL[1])},
        0,
        [],
    )
    assert view["you"]["hand"] == new_hand != list(NINES_DEAL[2])
    view = await room.play(players)
    [void] = (await players[0].do("export", game=view["game"]))["hands"][0]["void_deals"]
    assert void["moves"] == ["200", "redeal"]


async def test_the_moon_is_followed_by_a_lead_on_a_new_turn(room):
    players = await room.table(rules={"moon": 500, "throw_in": True})
    view = await room.play(players, until=lambda view: view["phase"] == "play")
    declarer = players[view["declarer"]]
    await declarer.do("shoot", turn=view["turn"])
    assert (declarer.view["moon"], declarer.view["turn"]) == (True, view["turn"] + 1)
    assert [*declarer.view["you"]["legal"]] == ["cards"]
    assert (await room.play(players, until=lambda view: view["last_hand"]))["last_hand"]["moon"]


async def test_the_reference_has_the_values_of_the_askers_table(room):
    [ann, *_others] = await room.table(rules={"meld_points": {"run": 250}})
    asked = [
        await ann.do("reference"),
        await ann.do("reference", usual=True),
        await (await room.join("bo")).do("reference"),
    ]
    assert [each["decks"]["single"]["melds"]["run"] for each in asked] == [
        [250, 1500],
        [150, 1500],
        [150, 1500],
    ]


async def test_a_tournament_has_no_redeals(room):
    await room.join("ann")
    with pytest.raises(Refusal, match="misdeal_nines"):
        await room.order("open_tournament", rules={"misdeal_nines": 5})


def cards_in(value):
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from cards_in(each)
    elif value in FACES:
        yield value


@pytest.mark.parametrize("seed", range(16))
async def test_under_any_rules_no_card_leaks_and_a_restart_changes_nothing(room, seed):
    rng = random.Random(seed)
    players = await room.table(
        people=(0, 1, 2), rules=any_rules(rng, sorted(PRESETS)[seed % 4]) | {"hands": 2}
    )
    watcher = await room.join("watcher")
    await watcher.do("watch", table=players[0].view["table"])
    public = ("melds", "trick", "last_trick", "kitty", "laid_down", "redealt")

    def check(view):
        hand = room.state.tables[view["table"]].game.hand
        assert not [*cards_in({key: value for key, value in watcher.view.items() if key not in public})]
        assert {**view, "you": 0, "hosting": 0, "clock_ms": 0} == {
            **watcher.view,
            "you": 0,
            "hosting": 0,
            "clock_ms": 0,
        }
        own = {*hand.held[0], *hand.received_by(0), *hand.buried_by(0)}
        assert set(cards_in(view["you"])) <= own
        assert not (view["redealt"] and view["redealt"]["seat"] is None and view["redealt"]["cards"])
        return view["hands_scored"] and len(view["trick"]) == 1

    while True:
        await room.wait(0)
        before = players[0].view
        if check(before) or before["result"]:
            break
        actor = next(each for each in players[:3] if each.view["you"]["legal"])
        lowest = actor.view["you"]["legal"].get("min_bid")
        bid = {"kind": "bid", "turn": before["turn"], "amount": lowest}
        if count := actor.view["you"]["legal"].get("bury"):
            cards = sorted(
                actor.view["you"]["hand"], key=lambda card, trump=before["trump"]: card[1] == trump
            )[:count]
            await actor.do("bury", turn=before["turn"], cards=cards)
            continue
        await actor.do(**(bid if lowest and before["redeals"] else simple_move(actor.view)))
    await room.restart()
    players = [await room.join(each.name) for each in players[:3]]
    kept = ("you", "scores", "last_hand", "bids", "melds", "moon", "redeals", "result")
    assert [players[0].view[key] for key in kept] == [before[key] for key in kept]
