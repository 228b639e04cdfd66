from types import SimpleNamespace

import pytest


@pytest.fixture
def deal(server, new_phone):
    """Ann, in a browser, is first to bid against three people on bare sockets."""

    def start(ann=None, names=("Bo", "Cy", "Di"), name="Ann", **options):
        others = [server.join(each, moves=["give"]) for each in names]
        table = others[0].do("create", **{"turn_seconds": 600, **options})["table"]
        ann = (ann or new_phone()).join(name, path=f"/t/{table}")
        others[0].wait(lambda view: view["seats"][0])
        for other in others:
            other.do("sit", table=table)
        others[0].do("start")
        ann.see("Your turn: bid")
        return SimpleNamespace(ann=ann, others=others, bo=others[0], table=table)

    return start
