"""The program on loopback: its start, its cost while it waits, and its growth."""

import sys
import tempfile
import time
from pathlib import Path

from benchmarks.latency import idle_cost, resident_mb
from benchmarks.measure import ratio, report
from tests.console.terminal import Terminal
from tests.processes import Peer

LIBRARIES = (
    "import asyncio, click, msgspec, filelock, ifaddr, prompt_toolkit, zeroconf.asyncio, "
    "btclib_secp256k1.keys, cryptography.hazmat.primitives.asymmetric.ed25519; "
    "print('imported', flush=True)"
)


def until_shown(words: str, *args: object, **settings: object) -> float:
    start = time.monotonic()
    with Terminal(*args, **settings) as terminal:
        terminal.child.expect_exact(words)
        return time.monotonic() - start


def start(flags: tuple[object, ...]) -> None:
    slower = ratio(
        lambda: until_shown("New table", *flags),
        lambda: until_shown("imported", program=[sys.executable, "-c", LIBRARIES]),
        21,
    )
    report("Start to the list of tables, over a bare import", f"{slower:.2f}")


def waiting(flags: tuple[object, ...], home: Path) -> None:
    with Terminal("new", "--players", 4, "--table", "Bench", *flags) as terminal:
        own = ("--interface", "127.0.0.1", "--home", home, "--pace", 999)
        others = [Peer("join", "Bench", *own) for _ in range(3)]
        terminal.expect("I'm ready")
        terminal.type("ready")
        terminal.expect("Stock")
        terminal.watch(8)
        share, megabytes = idle_cost(terminal.child.pid)
        for peer in others:
            peer.kill()
    figure = f"{share:.2%} of a core, {megabytes:.0f} MB"
    report("A waiting seat with its console, four peers", figure)


def growth(flags: tuple[object, ...], home: Path) -> None:
    rules = home / "short.toml"
    rules.write_text('based_on = "basic"\npacks = 2\nstalemate_rounds = 1')
    sizes = []
    with Terminal(
        "new", "--bots", 3, "--hands", 1, "--rules", rules, "--pace", 0, *flags
    ) as terminal:
        for _ in range(5000):
            if "Play again" in terminal.box:
                sizes.append(resident_mb(terminal.child.pid))
                if len(sizes) == 12:
                    break
                terminal.type("again")
                terminal.expect("I'm ready")
            if "I'm ready" in terminal.box:
                terminal.type("ready")
            terminal.take_the_hint()
    figure = f"{sizes[1]:.1f} MB to {sizes[11]:.1f} MB"
    report("Memory over ten games of one hand, after two", figure)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        flags = ("--name", "Gran", "--home", name, "--interface", "127.0.0.1")
        start(flags)
        waiting(flags, Path(name))
        growth(flags, Path(name))


if __name__ == "__main__":
    main()
