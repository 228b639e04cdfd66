"""The countdown, while a dialog is open."""

import pytest

_UNCOVERED = """clock => {
    const box = clock.getBoundingClientRect(), shade = document.querySelector("#dialog");
    const inside = box.top >= 0 && box.right <= innerWidth && box.width > 0;
    return inside && box.bottom <= shade.getBoundingClientRect().top && clock.textContent !== "";
}"""


@pytest.mark.parametrize("size", ["phone", "sideways"])
def test_no_dialog_covers_or_dims_the_clock(deal, new_phone, size):
    ann = deal(new_phone(size=size)).ann
    for action in ("help", "menu"):
        ann.tap(action)
        ann.page.wait_for_selector("[role=dialog]")
        assert ann.page.locator(".clock").evaluate(_UNCOVERED)
        ann.tap("close")
