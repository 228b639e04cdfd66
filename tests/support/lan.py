"""A network of the test's own: namespaces joined by veth, with no way out."""

import secrets
import subprocess
import sys

from tests.support.launching import launch


def _ip(*words):
    subprocess.run(["ip", *words], check=True, capture_output=True, text=True)


class Lan:
    def __init__(self, folder):
        self.folder = folder
        self.names, self.processes = [], []

    def machine(self):
        """The words that run a command on a new machine."""
        _ip("netns", "add", name := f"pinochle-{secrets.token_hex(4)}")
        self.names.append(name)
        _ip("-n", name, "link", "set", "lo", "up")
        return ["ip", "netns", "exec", name]

    def cable(self, one, other, network, link=None):
        """`network` is such as "192.0.2." or "fd00::"; the ends get 1 and 2."""
        link = link or f"v{secrets.token_hex(4)}"
        _ip("-n", one[-1], "link", "add", link, "type", "veth", "peer", "name", link, "netns", other[-1])
        for end, machine in enumerate((one, other), 1):
            size = ["/64", "nodad"] if ":" in network else ["/24"]
            _ip("-n", machine[-1], "addr", "add", f"{network}{end}{size[0]}", *size[1:], "dev", link)
            _ip("-n", machine[-1], "link", "set", link, "up")
        return link

    def unplug(self, machine, link):
        """The far end keeps its address, and loses its carrier."""
        _ip("-n", machine[-1], "link", "set", link, "down")

    def server(self, machine, *flags, until="announced"):
        data = self.folder / f"server{len(self.processes)}"
        command = [
            *machine,
            sys.executable,
            "-m",
            "pinochle_server",
            "--data",
            data,
            "--exit-with-stdin",
            *flags,
        ]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.processes.append(process := launch(command, **pipes))
        assert any(until in line for line in process.stdout)
        return process

    def close(self):
        for process in self.processes:
            process.kill()
            process.communicate()
        for name in self.names:
            _ip("netns", "delete", name)
