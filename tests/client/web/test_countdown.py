"""The countdown, while a dialog is open."""

from tests.support.browser import SIZES

_UNCOVERED = """clock => {
    const box = clock.getBoundingClientRect(), shade = document.querySelector("#dialog");
    const inside = box.top >= 0 && box.right <= innerWidth && box.width > 0;
    return inside && box.bottom <= shade.getBoundingClientRect().top && clock.textContent !== "";
}"""


def test_no_dialog_covers_or_dims_the_clock(deal):
    ann = deal().ann
    for action in ("help", "menu"):
        ann.tap(action)
        ann.shows("[role=dialog]")
        for width, height in (SIZES["sideways"], SIZES["phone"]):
            ann.page.set_viewport_size({"width": width, "height": height})
            assert ann.page.locator(".clock").evaluate(_UNCOVERED)
        ann.tap("close")
