"""How this program was started, so that advice can name a command that works when it is pasted."""

import os
import shlex
import shutil
import sys

_NAME = "p2p-rummy"


def quoted(path: object) -> str:
    """Write a path as one word for the shell."""
    if sys.platform == "win32":
        return f'"{path}"' if " " in str(path) else str(path)
    return shlex.quote(str(path))


def _as_started() -> str:
    if getattr(sys, "frozen", False):
        return quoted(sys.executable)
    spec = getattr(sys.modules["__main__"], "__spec__", None)
    is_module = spec is not None and spec.name == "p2p_rummy.__main__"
    if not is_module and not os.path.basename(sys.argv[0]).startswith(_NAME):
        return _NAME
    started = sys.executable if is_module else os.path.abspath(sys.argv[0])
    # uv lengthens the path for this process alone, so what is on it here may not be in the shell.
    found = None if "UV" in os.environ else shutil.which(_NAME)
    if found and os.path.dirname(os.path.abspath(found)) == os.path.dirname(started):
        return _NAME
    return quoted(started) + " -m p2p_rummy" * is_module


PROGRAM = _as_started()
