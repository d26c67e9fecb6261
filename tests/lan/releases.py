"""An earlier release, from the git history and in a venv of its own."""

import io
import shutil
import subprocess
import sysconfig
import tarfile
import venv
from pathlib import Path

from tests.lan.conftest import cannot_run
from tests.processes import Peer

COMMITS = {1: "4ca862e", 2: "733a2c2", 3: "c903d7c"}
ROOT = Path(__file__).parents[2]


def install(release, folder):
    """Returns a kind of Peer that runs it.

    It borrows this environment's libraries, since the tests have no network to install from.
    """
    command = ["git", "-C", ROOT, "archive", COMMITS[release], "p2p_rummy"]
    archive = shutil.which("git") and subprocess.run(command, capture_output=True).stdout
    if not archive:
        cannot_run(
            f"release {release} is commit {COMMITS[release]}, and the git history is not here"
        )
    venv.create(folder, symlinks=True)
    (packages,) = folder.glob("lib/*/site-packages")
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(packages, filter="data")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    python = (str(folder / "bin" / "python"), "-I")
    where = subprocess.check_output([*python, "-c", "import p2p_rummy; print(p2p_rummy.__file__)"])
    assert where.decode().startswith(str(packages))
    return type("OldPeer", (Peer,), {"program": (*python, "-m", "p2p_rummy")})
