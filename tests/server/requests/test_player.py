"""Chat, rematches and a table's settings."""


def remarks(player):
    return [(each["name"], each["text"]) for each in player.heard if each["type"] == "chat"]


async def test_chat_reaches_the_table_or_the_lobby_and_not_both(room):
    players, ann, bo = await room.table(), await room.join("ann"), await room.join("bo")
    await players[0].do("chat", text="good\x1b[2J\nluck")
    await ann.do("chat", text="x" * 300)
    assert await ann.refused("chat", text="x" * 301) == "limit"
    assert (remarks(players[3]), remarks(bo)) == ([("p0", "good [2J luck")], [("ann", "x" * 300)])


async def test_a_rematch_starts_when_every_person_has_asked(room):
    players = await room.table(people=(0, 1))
    assert await players[0].refused("rematch") == "not_allowed"
    seats = (await room.play(players))["seats"]
    assert len((await players[0].do("sheet"))["hands"]) == players[0].view["hand_number"]
    await players[1].do("rematch")
    assert (players[0].view["phase"], players[0].view["ready"]) == ("over", [1])
    await players[0].do("rematch")
    assert [players[0].view[field] for field in ("phase", "scores", "seats")] == ["bidding", [0, 0], seats]


async def test_the_host_changes_the_table_only_between_games(room):
    host, guest, *_ = await room.table(people=(0, 1), start=False)
    assert await guest.refused("configure", turn_seconds=5) == await guest.refused("remove_bot", seat=2)
    assert await host.refused("remove_bot", seat=1) == "not_allowed"
    await host.do("configure", turn_seconds=5, on_timeout="bot")
    await host.do("remove_bot", seat=2)
    await guest.do("sit", table=host.view["table"], seat=2)
    await host.do("add_bot")
    await host.do("start")
    assert (guest.view["clock_ms"], guest.view["you"]["seat"]) == (5000, 2)
    assert await host.refused("configure", turn_seconds=1) == await host.refused("remove_bot", seat=1)


async def test_a_player_is_told_their_own_melds_and_a_watcher_none(room):
    players, watcher = await room.table(), await room.join("watcher")
    suits = (await players[0].do("melds"))["suits"]
    assert [sum(meld["points"] for meld in suits[suit]) for suit in "CDHS"] == [70, 70, 200, 60]
    await watcher.do("watch", table=players[0].view["table"])
    assert await watcher.refused("melds") == "not_allowed"


async def test_a_crowd_hears_everything_in_order(room):
    crowd = [await room.join(f"p{number}") for number in range(100)]
    for text in "one", "two":
        await crowd[0].do("chat", text=text)
    await room.wait(0)
    assert {tuple(each["text"] for each in person.heard if "text" in each) for person in crowd} == {
        ("one", "two")
    }


async def test_the_reference_gives_the_figures_of_the_rules(room):
    reference = await (await room.join("ann")).do("reference")
    single, double = reference["decks"]["single"], reference["decks"]["double"]
    assert (single["last_trick"], double["last_trick"], reference["bid_step"]) == (10, 20, 10)
    assert (single["melds"]["pinochle"], double["melds"]["pinochle"]) == ([40, 300], [40, 300, 600, 900])
    assert reference["counters"]["classic"] == {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2, "9": 0}
    assert {8 * sum(points.values()) for points in reference["counters"].values()} == {240}
