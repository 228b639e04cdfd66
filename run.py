#!/usr/bin/env python3
"""Set up a virtual environment in .venv if need be, then play or test.

python3 run.py solo    any `pinochle` command
python3 run.py server  `pinochle-server`, with its flags
python3 run.py web     `pinochle-web`, with its flags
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
GATEWAYS = ("web", "ssh")


def stamp(extra: str) -> Path:
    return VENV / (f"installed[{extra}]" if extra else "installed")


def project_state() -> str:
    return hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()


def is_installed(extra: str = "") -> bool:
    """Each install is done once for each state of pyproject.toml, so that later runs need no network."""
    return stamp(extra).exists() and stamp(extra).read_text() == project_state()


def pip_install(*extras: str) -> bool:
    if not (VENV / "made").exists():
        if subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
            sys.exit(
                "Python could not make a virtual environment. On Debian or Ubuntu, install python3-venv."
            )
        (VENV / "made").touch()
    target = f"{ROOT}[{','.join(extras)}]" if extras else str(ROOT)
    flags = ["-q", "--disable-pip-version-check", "--prefer-binary"]  # most people have no compiler
    if subprocess.call([PYTHON, "-m", "pip", "install", *flags, "-e", target]):
        return False
    for extra in ("", *extras):
        stamp(extra).write_text(project_state())
    return True


def install(arguments: "list[str]") -> None:
    """The first run takes ssh too, since the venue may have no internet.

    If that could not be installed, it is tried again only when it is asked for.
    """
    needed = ("test",) if arguments[:1] == ["test"] else ()
    wants_ssh = arguments[:1] == ["ssh"] or any(word.startswith("--ssh") for word in arguments)
    if not all(map(is_installed, ("", *needed))):
        print(f"Installing into {VENV}; this happens once.", file=sys.stderr)
        if not pip_install(*needed):
            sys.exit("The install failed. It needs the internet the first time.")
        wants_ssh = True
    if wants_ssh and not is_installed("ssh") and not pip_install("ssh"):
        print("The ssh gateway could not be installed here.", file=sys.stderr)
        print("The game works without it, and `host --ssh` tries again.", file=sys.stderr)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("pinochle-lan needs Python 3.11 or later.")
    arguments = sys.argv[1:]
    install(arguments)
    if arguments[:1] == ["test"]:
        os.chdir(ROOT)
        workers = min(2 * (os.cpu_count() or 1) + 1, 12)  # many tests spend more time waiting than working
        command = ["pytest", f"--numprocesses={workers}", "--maxschedchunk=1", *arguments[1:]]
    elif arguments and arguments[0] in GATEWAYS:
        command = [f"pinochle_client.{arguments[0]}", *arguments[1:]]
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
