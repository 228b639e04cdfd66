"""Draws table.png and phone.png from the real clients: python -m docs.picture

It needs Pillow, the DejaVu fonts and Chromium.
"""

import io
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image

from tests.support.browser import Phone, WebGateway, chromium
from tests.support.picture import picture
from tests.support.remote import Server
from tests.support.terminal import ENTER, RIGHT, Terminal


def terminal_in_mid_trick(home: Path) -> Image.Image:
    flags = ["--deals", "demo", "--name", "Ann", "--turn-seconds", "30", "--pace", "0", "--level", "normal"]
    with closing(Terminal.pinochle(home, "solo", *flags)) as terminal:
        for prompt, keys in [("Your bid", "350\ry"), ("Choose trump", "h\r"), ("lead any", "9c" + ENTER)]:
            terminal.see(prompt)
            terminal.type(keys)
        terminal.see("were led")
        terminal.seconds_to_draw(RIGHT)
        return picture(terminal.display)


def phone_in_mid_trick(home: Path) -> Image.Image:
    with (
        closing(Server(home / "data", "--deals", "demo")) as server,
        closing(WebGateway(server, home)) as gateway,
        chromium() as browser,
    ):
        phone = Phone(browser, gateway, device_scale_factor=1.5, reduced_motion="reduce")
        phone.join("Ann", button="[name=play]")
        for action in ["start", "amount 300", *["more"] * 10, "bid 400", "yes", "pick H", "trump H"]:
            phone.tap(action)
        phone.play("9C")
        phone.see("were led")
        phone.page.locator(".cards .card:not(.dimmed)").first.tap()
        phone.page.wait_for_selector(".lifted")
        return Image.open(io.BytesIO(phone.page.screenshot()))


if __name__ == "__main__":
    for name, draw in {"table.png": terminal_in_mid_trick, "phone.png": phone_in_mid_trick}.items():
        with tempfile.TemporaryDirectory() as folder:
            draw(Path(folder)).save(Path(__file__).with_name(name), optimize=True)
