"""The first release, taken from the history of this repository."""

import subprocess
import zipfile
from io import BytesIO
from pathlib import Path

COMMIT = "fc0ec2f016754a7e10b4678ca7889cc368d22c38"
FOLDERS = ("client", "protocol", "seeds", "server")


def unpack(root, commit=COMMIT):
    """Gives the folders to import it from."""
    if not Path(root, FOLDERS[0]).exists():
        command = ["git", "archive", "--format=zip", commit, *FOLDERS]
        archive = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, check=True)
        zipfile.ZipFile(BytesIO(archive.stdout)).extractall(root)
    return [str(Path(root, folder)) for folder in FOLDERS]
