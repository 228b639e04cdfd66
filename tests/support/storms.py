"""Random fields, enough for a request of any kind."""

from pinochle_protocol.cards import FACES
from pinochle_protocol.house import PRESETS

NAMES = ("p0", "p1", "p2", "p3", "q0", "Acorn", "Bell")


def any_fields(rng, player, tables):
    view = player.view
    return {
        "table": rng.choice([*tables, "none"]),
        "seat": rng.randrange(4),
        "turn": view["turn"] if view else 0,
        "amount": rng.choice([-10, 15, 200, 3000, 2**63]),
        "suit": "H",
        "card": rng.choice(FACES),
        "cards": rng.sample(FACES, 3),
        "text": "hello",
        "agree": rng.random() < 0.8,
        "offer": rng.random() < 0.5,
        "paused": rng.random() < 0.5,
        "tutorial": rng.random() < 0.1,
        "on_timeout": rng.choice(["bot", "forfeit"]),
        "turn_seconds": rng.choice([0, 60]),
        "level": "easy",
        "game": (view and view["game"]) or "none",
        "deal": 1,
        "learning": rng.random() < 0.2,
        "name": rng.choice(NAMES),
        "instead_of": rng.choice(NAMES),
        "partner": rng.choice([None, *NAMES]),
        "password": "",
        "rules": {"preset": rng.choice(["default", *PRESETS]), "target": 100},
    }
