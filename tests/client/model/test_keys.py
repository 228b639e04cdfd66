"""A key means one thing on a screen, for the organiser too, who has the most keys."""

from collections import Counter

from msgspec.structs import replace

from pinochle_client.model.visit import Visit
from tests.support.scenes import every_view

RARE_MOVES = ("can_redeal", "can_shoot", "can_lay_down", "can_throw_in")


def _with_rare_moves(views):
    yield from views
    for view in views:
        if view and view.you.legal:
            for move in RARE_MOVES:
                yield replace(view, you=replace(view.you, legal=replace(view.you.legal, **{move: True})))


def test_no_key_has_two_meanings(stage, tmp_path):
    shown = stage()
    shown.session.venue.server_data = tmp_path
    visit = Visit(shown.player, lambda alert: None)
    seen = set()
    for view in _with_rare_moves(every_view()):
        shown.session.known.view = view
        offered = {each.name: each for each in (*visit.keyed_actions(), *visit.controls().steps)}
        meanings = Counter(key for each in offered.values() for key in each.keys)
        assert [key for key, count in meanings.items() if count > 1] == [], list(offered)
        seen |= offered.keys()
    assert {"admin", "shoot", "redeal", "lay_down", "give_up", "hint", "reseat"} <= seen
