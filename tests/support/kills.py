"""Killing a real server while moves are in flight, and checking what it remembers."""

import threading

from tests.support.remote import simple_move

KEPT = ("turn", "phase", "dealer", "bids", "trump", "melds", "trick", "last_trick", "taken", "scores")


def _kept(view):
    return [view[field] for field in KEPT], view["you"]["hand"]


class Party:
    """Four clients that move as fast as they can, and remember how far the server said they got."""

    def __init__(self, server, prefix):
        self.server = server
        self.players = server.table(prefix, turn_seconds=0)
        self.promised = self.players[0].view["turn"]
        self.moves = 0

    def play_until_cut_off(self, count_move):
        try:
            while True:
                for player in self.players:
                    view = player.wait(lambda view: view["turn"] >= self.promised and not view["pause"])
                if view["result"]:
                    self.players[0].do("start")
                else:
                    actor = self.players[view["to_act"]]
                    actor.do(**simple_move(actor.view))
                self.promised = view["turn"] + 1
                self.moves += 1
                count_move()
        except (EOFError, OSError):
            pass

    def come_back(self):
        for seat, old in enumerate(self.players):
            old.close()
            self.players[seat] = self.server.rejoin(old)
            view = self.players[seat].wait(lambda view: True)
            # The one move that was in flight may have been saved too.
            assert max(self.promised, old.view["turn"]) <= view["turn"] <= self.promised + 1
            assert view["turn"] != old.view["turn"] or _kept(view) == _kept(old.view)
        self.promised = view["turn"]


def kill_repeatedly(server, kills, rng, tables=3):
    """Returns how many moves were acknowledged, having checked after each kill that none was lost."""
    parties = [Party(server, f"t{number}-") for number in range(tables)]
    for _ in range(kills):
        moved = threading.Semaphore(0)
        threads = [
            threading.Thread(target=each.play_until_cut_off, args=(moved.release,)) for each in parties
        ]
        for thread in threads:
            thread.start()
        for _ in range(rng.randrange(1, 60)):
            assert moved.acquire(timeout=30)
        for _ in range(rng.randrange(50_000)):
            pass  # so that the kill does not always follow a reply
        server.kill()
        for thread in threads:
            thread.join()
        server.clients.clear()
        server.start()
        for party in parties:
            party.come_back()
    return sum(party.moves for party in parties)
