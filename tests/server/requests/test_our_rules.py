"""The sets of house rules that a server keeps."""

import pytest

from pinochle_protocol.errors import Refusal
from pinochle_server.requests.our_rules import MOST_EACH, MOST_SETS, NAME_LIMIT

MOON = {"moon": 500, "meld_points": {"run": 250}}


async def listed(player):
    return {each["name"]: each["yours"] for each in (await player.do("our_rules"))["sets"]}


async def test_they_outlast_a_restart_and_only_their_saver_or_the_organiser_changes_them(room):
    await (await room.join("ann")).do("save_rules", name="Gran", rules=MOON)
    await room.restart()
    ann, bo = await room.join("ann"), await room.join("bo")
    assert (await bo.do("our_rules"))["sets"] == [{"name": "Gran", "rules": MOON, "yours": False}]
    assert await bo.refused("save_rules", name=" GRAN", rules={}) == "not_allowed"
    for kind in ("delete_rules", "drop_rules"):
        assert await bo.refused(kind, name="gran") == "not_allowed"
    await ann.do("save_rules", name="gran", rules={})
    assert await listed(ann) == {"gran": True}
    await room.order("keep_rules", name="Gran", rules=MOON)
    assert await ann.refused("delete_rules", name="Gran") == "not_allowed"
    await room.order("drop_rules", name="Gran")
    assert await ann.refused("delete_rules", name="Gran") == "not_found"


async def test_names_and_counts_are_bounded(room):
    ann = await room.join("ann")
    for name in ("", "x" * (NAME_LIMIT + 1), "a\x1b[2J", "Racehorse"):
        assert await ann.refused("save_rules", name=name, rules={}) == "name"
    assert await ann.refused("save_rules", name="odd", rules={"moon": 5}) == "malformed"
    for number in range(MOST_EACH):
        await ann.do("save_rules", name=str(number), rules={})
    assert await ann.refused("save_rules", name="more", rules={}) == "limit"
    for number in range(MOST_EACH, MOST_SETS):
        await room.order("keep_rules", name=str(number), rules={})
    with pytest.raises(Refusal, match="at most"):
        await room.order("keep_rules", name="more", rules={})
    await ann.do("save_rules", name="0", rules=MOON)


async def test_version_1_is_sent_only_what_it_can_read(room):
    old = await room.join("old", [1])
    await room.order("keep_rules", name="new", rules=MOON)
    await old.do("save_rules", name="old", rules={"preset": "racehorse"})
    assert await old.refused("save_rules", name="newer", rules=MOON) == "not_allowed"
    assert await listed(old) == {"old": True}
