from types import SimpleNamespace

import pytest

from pinochle_protocol.house import parse_rules
from tests.support import fronts


@pytest.fixture(params=[fronts.FullScreen, fronts.Plain, fronts.Browser])
def front(request, pinochle, server):
    """Lets Ann in on that front."""

    def join(table=None, auto_play=False):
        if request.param is fronts.Browser:
            return fronts.Browser(request.getfixturevalue("new_page")(), table, auto_play)
        flags = [*(["--table", table] if table else []), *(["--auto-play"] if auto_play else [])]
        return request.param(pinochle, "join", server.address, "--name", "Ann", *flags)

    return join


@pytest.fixture
def game(front, server):
    """Ann, on that front, is first to bid against three people on bare sockets."""

    def start(auto_play=False, **options):
        names = ("Bo", "Cy", "Di")[: parse_rules(options.get("rules", {})).players - 1]
        others = [server.join(name) for name in names]
        table = others[0].do("create", **{"turn_seconds": 600, **options})["table"]
        ann = front(table, auto_play)
        others[0].wait(lambda view: view["seats"][0])
        for other in others:
            other.do("sit", table=table)
        others[0].do("start")
        ann.see("Your turn: bid")
        return SimpleNamespace(ann=ann, others=others, bo=others[0])

    return start
