"""A real ssh gateway on loopback, and real clients for it."""

import re
import subprocess
import sys

from tests.support.launching import launch
from tests.support.terminal import Terminal, home_environment


class Gateway:
    def __init__(self, server, folder, *flags):
        self.folder = folder
        place = ["--server", server.address, "--host", "127.0.0.1", "--port", "0", "--data", folder / "ssh"]
        command = [sys.executable, "-m", "pinochle_client.ssh", *place, "--server-data", server.data, *flags]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self.process = launch(command, env=home_environment(folder / "host"), **pipes)
        self.port = int(re.search(r"-p (\d+)", self.process.stdout.readline())[1])
        self.terminals = []

    def guest(self, name, key=None, term="xterm-256color", **options):
        """OpenSSH's client, with these of its options."""
        options |= {
            "StrictHostKeyChecking": "no",
            "UserKnownHostsFile": "/dev/null",
            "IdentityAgent": "none",
            "LogLevel": "ERROR",
        }
        options |= {"IdentityFile": key, "IdentitiesOnly": "yes"} if key else {"PubkeyAuthentication": "no"}
        return self._run(
            name, "ssh", "-F", "/dev/null", *(f"-o{k}={v}" for k, v in options.items()), TERM=term
        )

    def dropbear_guest(self, name):
        return self._run(name, "dbclient", "-y", "-y")

    def _run(self, name, *client, **environment):
        command = [*client, "-p", str(self.port), f"{name}@127.0.0.1"]
        self.terminals.append(Terminal(command, home_environment(self.folder / "guest") | environment))
        return self.terminals[-1]

    def close(self):
        while self.terminals:
            self.terminals.pop().close()
        if not self.process.stdout.closed:
            self.process.kill()
            self.process.communicate()
