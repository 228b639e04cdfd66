#!/usr/bin/env python3
"""Set up a virtual environment in .venv if need be, then play or test.

python3 run.py solo    any `pinochle` command
python3 run.py server  `pinochle-server`, with its flags
python3 run.py ssh     `pinochle-ssh`, with its flags
python3 run.py test    the tests, with any pytest flags

On Windows, type `py` for `python3`.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = Path(os.environ.get("PINOCHLE_VENV") or ROOT / ".venv")
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def install(extra: str) -> None:
    """Once for each state of pyproject.toml, so that later runs need no network."""
    stamp = VENV / f"installed{extra}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {VENV}; this happens once.", file=sys.stderr)
    if not stamp.with_name("made").exists():
        if subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
            sys.exit(
                "Python could not make a virtual environment. On Debian or Ubuntu, install python3-venv."
            )
        stamp.with_name("made").touch()
    if subprocess.call(
        [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", f"{ROOT}{extra}"]
    ):
        sys.exit("The install failed. It needs the internet the first time.")
    stamp.write_text(wanted)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("pinochle-lan needs Python 3.11 or later.")
    arguments = sys.argv[1:]
    needs_ssh = arguments[:1] == ["ssh"] or any(word.startswith("--ssh") for word in arguments)
    install("[test]" if arguments[:1] == ["test"] else "[ssh]" if needs_ssh else "")
    if arguments[:1] == ["test"]:
        os.chdir(ROOT)
        command = ["pytest", "--numprocesses=auto", "--maxprocesses=4", *arguments[1:]]
    elif arguments[:1] == ["ssh"]:
        command = ["pinochle_client.ssh", *arguments[1:]]
    elif arguments[:1] == ["server"]:
        command = ["pinochle_server", *arguments[1:]]
    else:
        command = ["pinochle_client", *arguments]
    if os.name == "nt":  # where exec would hand the console back to the shell
        # Ctrl-C reaches the child too, which decides what it means.
        signal.signal(signal.SIGINT, lambda number, frame: None)
        sys.exit(subprocess.call([PYTHON, "-m", *command]))
    os.execv(PYTHON, [PYTHON, "-m", *command])


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit("The install was interrupted. Run this again to finish it.")
