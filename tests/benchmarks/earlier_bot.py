"""A bot of an earlier commit, for the arenas. It is loaded beside today's packages of the same names."""

import sys
import tempfile
from importlib import import_module
from unittest.mock import patch

from msgspec import convert, to_builtins

from pinochle_server.rules import moves
from tests.support.release import COMMIT, unpack


def load(module, commit):
    import_module("numpy.random")  # which cannot be loaded twice, so it must outlast the patch
    root = tempfile.TemporaryDirectory()
    with patch.dict(sys.modules), patch("sys.path", unpack(root.name, commit) + sys.path):
        for name in [name for name in sys.modules if name.startswith("pinochle_")]:
            del sys.modules[name]
        bot, game, notation = (
            import_module(f"pinochle_server.{name}") for name in (module, "rules.game", "rules.moves")
        )
        for name in ("player", "judge") if commit == COMMIT else ():  # later it would look in today's package
            import_module("pinochle_server.bots.expert.network").learned(name)
        convert([], list[game.Sight])

    def choose(sight, **effort):
        return moves.read(notation.written(bot.choose(convert(to_builtins(sight), game.Sight), **effort)))

    choose.root = root  # the weights are read when first needed
    return choose
