"""A lender's one process, on a real network."""

import os
import signal
import subprocess
import sys
import time

import pytest

from tests.processes import verdict, wait_until

pytestmark = pytest.mark.slow

# Seven guests find a table in their lists, and play it out, with few files allowed.
LENDER = """
import asyncio, resource, sys
from dataclasses import replace
from pathlib import Path
from p2p_rummy.net.directory import Directory
from p2p_rummy.net.search import search
from p2p_rummy.net.tasks import run_loop
from p2p_rummy.node.plans import JoinTable
from p2p_rummy.node.starting import join_table
from tests.node.seats import lender_and_guests, running

async def guest(options):
    async with Directory(None) as directory:
        (table,) = await search(directory, None, False, lambda: None)
    plan = JoinTable(table.advert.id, table.advert.link, table.addresses, watch=False)
    node = join_table(plan, replace(options, interface=None))
    await running(node, lambda snapshot: snapshot.done)

async def main():
    _, *guests = lender_and_guests(Path(sys.argv[1]), 8, autoplay=True, pace_s=0.05)
    await asyncio.gather(*map(guest, guests))

resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
run_loop(main())
"""


def test_seven_guests_on_two_adapters_play_through_a_sleep_within_256_files(make_lan):
    lan = make_lan(2)
    for host in (1, 2):
        lan.shell(host, f"ip addr add 10.77.0.{100 + host}/24 dev lan0")
    opener = lan.start(2, "new", "--rules", "contract", "--players", 8, "--hands", 1)
    command = [*lan.prefix(1), sys.executable, "-c", LENDER, lan.folder]
    errors = lan.folder / "errors"
    with errors.open("w") as stderr, subprocess.Popen(command, stderr=stderr) as lender:
        try:
            wait_until(lambda: opener.all("turn") or errors.read_text())
            for sleeper in (opener.process, lender):
                os.kill(sleeper.pid, signal.SIGSTOP)
                time.sleep(12)
                os.kill(sleeper.pid, signal.SIGCONT)
            wait_until(lambda: lender.poll() is not None or errors.read_text())
        finally:
            lender.kill()
    assert (lender.returncode, errors.read_text()) == (0, "")
    result = verdict(opener.wait_for("game_over")["log"])
    assert (result["verdict"], result["removed"]) == ("fair", [])
