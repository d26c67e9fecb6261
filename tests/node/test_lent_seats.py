"""The seats of one process share its work and its sockets."""

import asyncio
import os
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from types import SimpleNamespace

import pytest

from p2p_rummy import load_rules, verify_log
from p2p_rummy.crypto import equality, shuffle, signing
from p2p_rummy.net import discovery
from p2p_rummy.net.directory import Directory
from p2p_rummy.node.plans import NewTable, Resume
from p2p_rummy.node.starting import open_table, resume_seat
from p2p_rummy.peer.requests import Quit
from tests.net.test_calls import until
from tests.node.seats import lender_and_guests, options_of, play_together, running

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it counts or limits open files")


@pytest.fixture
def checks(monkeypatch):
    """Each proof and signature that is checked, as often as it is."""
    made, real_key = [], signing.Ed25519PublicKey

    def noting(kind, check):
        return lambda *args: made.append((kind, args)) or check(*args)

    def key(public):
        check = noting(
            "signature", lambda _, *args: real_key.from_public_bytes(public).verify(*args)
        )
        return SimpleNamespace(verify=partial(check, public))

    monkeypatch.setattr(signing, "Ed25519PublicKey", SimpleNamespace(from_public_bytes=key))
    monkeypatch.setattr(shuffle, "verify", noting("shuffle", shuffle.verify))
    monkeypatch.setattr(equality, "decode_scalars", noting("share", equality.decode_scalars))
    return made


def most_checks(checks):
    return {kind: times for (kind, _), times in reversed(Counter(checks).most_common())}


def is_under_way(snapshot):
    return snapshot.state and snapshot.state.step > 16


def test_in_play_each_proof_and_signature_is_checked_once_for_all_seats(tmp_path, checks):
    everyone = lender_and_guests(tmp_path, 3, autoplay=True)
    nodes = asyncio.run(play_together(everyone, lambda snapshot: snapshot.done))
    assert most_checks(checks) == {"signature": 1, "shuffle": 1, "share": 1}
    assert len({node.log.read_bytes() for node in nodes}) == 1
    assert verify_log(nodes[0].log).verdict == "fair"


def test_seats_that_resume_at_one_moment_check_their_logs_once_between_them(tmp_path, checks):
    everyone = lender_and_guests(tmp_path, 4, autoplay=True)
    stopped = []

    def is_stopped(snapshot):
        stopped.extend([True] if is_under_way(snapshot) else [])
        return stopped

    folders = [node.log.parent for node in asyncio.run(play_together(everyone, is_stopped))]
    checks.clear()
    with ThreadPoolExecutor(4) as threads:
        nodes = list(threads.map(resume_seat, folders, [Resume(None)] * 4, everyone))
    on_resuming = most_checks(checks)

    async def finish():
        await asyncio.gather(*(running(node, lambda snapshot: snapshot.done) for node in nodes))

    asyncio.run(finish())
    assert on_resuming == {"signature": 1, "shuffle": 1, "share": 1}
    assert verify_log(nodes[0].log).verdict == "fair"


def test_a_guests_list_shows_the_lenders_table_by_the_same_mdns_until_it_closes(
    tmp_path, monkeypatch
):
    stations, station = [], discovery.Station
    monkeypatch.setattr(discovery, "Station", lambda *args: stations.append(args) or station(*args))
    node = open_table(NewTable(load_rules("basic")), options_of(tmp_path))

    async def until_listed(directory, is_listed):
        while is_listed != any(t.advert.id == node.snapshot.table for t in directory.tables):
            await directory.changed(1)

    async def browse():
        async with asyncio.timeout(60), Directory("127.0.0.1") as early:
            seat = asyncio.create_task(node.run(lambda _: None))
            await until_listed(early, True)
            async with Directory("127.0.0.1") as late:
                await until_listed(late, True)
            node.request(Quit())
            await seat
            await until(lambda: all(r.table != node.snapshot.table for r in heard(early)))
            await until_listed(early, False)

    def heard(directory):
        return directory._discovery.found.values()

    asyncio.run(browse())
    assert len(stations) == 1


@on_linux
def test_eight_seats_at_one_table_keep_few_files_open_and_leave_none(tmp_path):
    def open_files():
        return len(os.listdir("/proc/self/fd"))

    before, counts = open_files(), []

    def is_dealt(snapshot):
        counts.append(open_files() - before)
        return snapshot.state and snapshot.view

    asyncio.run(play_together(lender_and_guests(tmp_path, 8, autoplay=True), is_dealt))
    assert max(counts) < 128
    assert open_files() <= before


# Guests open tables of their own until one is refused. Then they all leave, and one tries again.
CROWDING = """
import asyncio, resource, sys
from pathlib import Path
from p2p_rummy import load_rules
from p2p_rummy.errors import NetworkError
from p2p_rummy.net.tasks import run_loop
from p2p_rummy.node.plans import NewTable
from p2p_rummy.node.starting import open_table
from tests.node.seats import options_of

async def sit_down():
    node = open_table(NewTable(load_rules("basic")), options_of(Path(sys.argv[1])))
    is_open = asyncio.Event()
    task = asyncio.create_task(node.run(lambda _: is_open.set()))
    task.add_done_callback(lambda _: is_open.set())
    await is_open.wait()
    return task.result() if task.done() else task

async def main():
    seats = []
    try:
        for _ in range(30):
            seats.append(await sit_down())
    except NetworkError as error:
        print(len(seats), error)
    for seat in seats:
        seat.cancel()
    await asyncio.wait(seats)
    (await sit_down()).cancel()

resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
run_loop(main())
"""


@on_linux
def test_past_the_systems_limit_on_files_a_seat_is_refused_until_others_leave(tmp_path):
    command = [sys.executable, "-c", CROWDING, tmp_path]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (result.returncode, result.stderr) == (0, "")
    seats, refusal = result.stdout.split(" ", 1)
    assert int(seats) >= 9 and "ulimit -n" in refusal
