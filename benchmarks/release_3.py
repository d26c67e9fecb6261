"""Release 3 from the git history, to be measured beside the present program."""

import io
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT, _COMMIT = Path(__file__).parents[1], "c903d7c"


@contextmanager
def release_3() -> Iterator[Path]:
    """Yield a folder that holds its package, with the bytecode ready."""
    archive = subprocess.check_output(["git", "-C", ROOT, "archive", _COMMIT, "p2p_rummy"])
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
        subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)
        yield Path(folder)
