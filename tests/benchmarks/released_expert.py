"""The first release's expert, for the arena. It is loaded beside today's packages of the same names."""

import sys
import tempfile
from importlib import import_module
from unittest.mock import patch

from msgspec import convert, to_builtins

from pinochle_server.rules import moves
from tests.support.release import unpack


def load():
    import_module("numpy.random")  # which cannot be loaded twice, so it must outlast the patch
    with (
        tempfile.TemporaryDirectory() as root,
        patch.dict(sys.modules),
        patch("sys.path", unpack(root) + sys.path),
    ):
        for name in [name for name in sys.modules if name.startswith("pinochle_")]:
            del sys.modules[name]
        expert, network, game, notation = (
            import_module(f"pinochle_server.{name}")
            for name in ("bots.expert.choice", "bots.expert.network", "rules.game", "rules.moves")
        )
        for name in ("player", "judge"):
            network.learned(name)
        convert([], list[game.Sight])

    def choose(sight):
        return moves.read(notation.written(expert.choose(convert(to_builtins(sight), game.Sight))))

    return choose
