"""Measuring markup in one Chromium page, with no gateway."""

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


def faults(page, scenes):
    """A scene has a title, the root's attributes, and the markup of each part."""
    return page.evaluate(_MEASURE, scenes)
