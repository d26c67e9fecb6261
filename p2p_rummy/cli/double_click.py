"""The single file, when it is started by a double click and not from a terminal."""

import os
import sys


def is_double_clicked() -> bool:
    if not getattr(sys, "frozen", False) or sys.argv[1:]:
        return False
    if sys.platform != "win32":
        return not any(map(os.isatty, (0, 1)))
    import ctypes

    # Windows gives such a program a console of its own, which holds no shell. It holds only the
    # process that unpacks the file, and this one.
    processes: int = ctypes.windll.kernel32.GetConsoleProcessList((ctypes.c_uint * 3)(), 3)
    return processes <= 2


def hide_own_libraries() -> None:
    """Keep a browser that the single file starts from loading that file's copies of libraries."""
    if getattr(sys, "frozen", False):
        os.environ.pop("LD_LIBRARY_PATH", None)
        if usual := os.environ.get("LD_LIBRARY_PATH_ORIG"):
            os.environ["LD_LIBRARY_PATH"] = usual
