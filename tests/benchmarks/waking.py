"""From able to connect until back in the seat: python -m tests.benchmarks.waking [WAY...]"""

import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.support import sleeping
from tests.support.browser import Phone, WebGateway, chromium
from tests.support.remote import Server

ASLEEP_SECONDS = (0.3, 3.2, 8.4)
WAYS = "reload locked_screen frozen_page lost_wifi gateway_restart server_restart"


def seconds_to_wake(phone, way, asleep):
    """Until the page shows the answer to a tap, which is repeated as an impatient thumb would."""
    with way(phone):
        time.sleep(asleep)
        began = time.perf_counter()
    if way is not sleeping.reload:  # the others' ends take time before anything can connect
        began = time.perf_counter()
    phone.page.evaluate("""async () => {
        while (!document.querySelector("[role=dialog]") || document.querySelector("#notice .problem")) {
            document.querySelector("[data-action=melds]")?.click();
            await new Promise((wake) => setTimeout(wake, 30));
        }
    }""")
    seconds = time.perf_counter() - began
    phone.tap("close")
    phone.page.wait_for_selector("[role=dialog]", state="detached")
    return seconds


def main():
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        server = Server(Path(scratch, "data"))
        with closing(server), closing(WebGateway(server, Path(scratch))) as gateway:
            for name in sys.argv[1:] or WAYS.split():
                with closing(sleeping.WiFi(gateway)) as wifi:
                    phone = Phone(browser, wifi if name == "lost_wifi" else gateway, reduced_motion="reduce")
                    phone.join(name).tap("new")
                    phone.tap("default")
                    phone.tap("standard")
                    phone.tap("start")
                    phone.tap("yes")
                    phone.page.wait_for_selector("#hand .card")
                    times = [seconds_to_wake(phone, getattr(sleeping, name), each) for each in ASLEEP_SECONDS]
                    phone.close()
                print(name, *(f"after {a} s: {t:.2f} s;" for a, t in zip(ASLEEP_SECONDS, times, strict=True)))


if __name__ == "__main__":
    main()
