"""The ways in which a phone loses its table. Each lasts as long as its `with` block."""

import socket
import threading
from contextlib import contextmanager, suppress

from tests.support.browser import HOST


class WiFi:
    """Stands for the gateway. What is open while it is down stays silent for good, and is never closed."""

    def __init__(self, gateway):
        self.gateway, self.up, self._sockets, self._outages = gateway, True, [], 0
        self.flowing = threading.Event()  # while it is clear, all traffic is held up and none is lost
        self.flowing.set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"http://{HOST}:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                self._sockets.append(near := self._listener.accept()[0])
                if self.up:
                    self._sockets.append(far := socket.create_connection(("127.0.0.1", self.gateway.port)))
                    for ends in ((near, far), (far, near)):
                        threading.Thread(target=self._pump, args=(*ends, self._outages), daemon=True).start()

    def _pump(self, source, sink, outages):
        with suppress(OSError):
            while (data := source.recv(1 << 16)) and outages == self._outages:
                self.flowing.wait()
                sink.sendall(data)
            if outages == self._outages:
                sink.shutdown(socket.SHUT_WR)

    def fail(self):
        self.up, self._outages = False, self._outages + 1

    def close(self):
        self.flowing.set()
        for each in (self._listener, *self._sockets):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()


@contextmanager
def reload(phone):
    phone.page.goto("about:blank")
    yield
    phone.page.goto(phone.gateway.address)


@contextmanager
def locked_screen(phone):
    """Or another app. A headless page is never hidden, so it is told that it is."""
    tell = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    phone.page.evaluate(tell, True)
    yield
    phone.page.evaluate(tell, False)


@contextmanager
def frozen_page(phone):
    """No script runs, but the browser keeps the stream open."""
    debugger = phone.context.new_cdp_session(phone.page)
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")
    yield
    debugger.send("Debugger.disable")


@contextmanager
def lost_wifi(phone):
    """With no word from the browser, which is the hard case. The phone must have joined through a WiFi."""
    phone.gateway.fail()
    yield
    phone.gateway.up = True


@contextmanager
def poor_wifi(phone):
    """Nothing is lost, but all is late. The phone must have joined through a WiFi."""
    phone.gateway.flowing.clear()
    yield
    phone.gateway.flowing.set()


@contextmanager
def gateway_restart(phone):
    phone.gateway.close()
    yield
    phone.gateway.start()


@contextmanager
def server_restart(phone):
    phone.gateway.server.kill()
    yield
    phone.gateway.server.start()
