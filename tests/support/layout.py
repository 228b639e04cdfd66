"""Measuring markup in one Chromium page, with no gateway."""

import json
from pathlib import Path

from pinochle_client.web import drawing, parts

_MEASURE = (Path(__file__).parent / "layout.js").read_text("utf-8")
_BODIES = {
    "play": "".join(
        f'<section id="{name}"></section>' for name in parts.NAMES if name not in ("notice", "dialog")
    )
    + '<div id="dialog"></div><div id="notice"></div>',
    "board": '<header id="ways"></header><main id="main"></main>',
}


def blank_page(browser, kind, size):
    """It lacks the cards' faces, which take no room and most of the time."""
    viewport = dict(zip(("width", "height"), size, strict=True))
    page = browser.new_context(viewport=viewport, has_touch=True, reduced_motion="reduce").new_page()
    style = drawing.assets()["page.css"].body.decode()
    page.set_content(f'<!doctype html><style>{style}</style><body class="{kind} online">{_BODIES[kind]}')
    return page


def _costliest_first(scene):
    """What takes longest to lay out anew, so that it changes least often."""
    return [*scene["root"].values(), *(scene["parts"].get(name, "") for name in ("hand", "main", "panel"))]


def faults(page, scenes, sizes=()):
    """A scene has a title, the root's attributes, and the markup of each part."""
    alike_together = sorted(scenes, key=_costliest_first)
    sent = page.evaluate_handle("JSON.parse", json.dumps(alike_together))
    found = []
    for width, height in sizes or [page.viewport_size.values()]:
        page.set_viewport_size({"width": width, "height": height})
        found += [f"{width}x{height} {fault}" for fault in page.evaluate(_MEASURE, sent)]
    return found
