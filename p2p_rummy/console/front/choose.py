"""Choosing between the full screen and plain lines."""

import sys

from p2p_rummy.console.front.front import Front
from p2p_rummy.store.home import Home


def make_front(home: Home, plain: bool, ascii_only: bool) -> Front:
    terminal = all(stream.isatty() for stream in (sys.stdin, sys.stdout))
    if terminal and not plain:
        from p2p_rummy.console.front.screen import Screen, can_draw

        if can_draw():
            return Screen(home, ascii_only)
    from p2p_rummy.console.front.plain import Plain

    return Plain(home, ascii_only)
