"""Every write, sync and rename is a place where the power may go, or the disk be full."""

import shutil
import signal
import sys
from contextlib import contextmanager

import pytest

from p2p_rummy.peer.effects import Effects
from p2p_rummy.store.files import StorageError
from p2p_rummy.store.game import GameFolder
from tests.processes import run, verdict
from tests.store.disk import Disk
from tests.store.folders import JOURNAL, LOG, SEAT, contents, lines, load, new_folder

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="follows Linux's system calls")


@contextmanager
def watched(root, **cues):
    with pytest.MonkeyPatch.context() as patch:
        disk = Disk(root, patch, **cues)
        try:
            yield disk
        finally:
            disk.close()


def cut_log(path):
    folder = GameFolder.reopen(path)
    try:
        folder.cut_log(3)
    finally:
        folder.close()


def repair(path):
    load(path, repair=True)


# How the log and the journal are spoilt, what is then done, and which of them need a copy.
CASES = {
    "torn": (lambda data: data[:-9], load, ()),
    "UTF-16": (lambda data: data.decode().encode("utf-16"), load, ()),
    "damaged": (lambda data: data.replace(b'"step":3', b'"step":4'), repair, (LOG, JOURNAL)),
    "forked": (lambda data: data, cut_log, (LOG,)),
}


def spoil(folder, how):
    for name in (LOG, JOURNAL):
        (folder / name).write_bytes(how((folder / name).read_bytes()))
    return contents(folder)


def put_back(folder, files):
    shutil.rmtree(folder)
    folder.mkdir()
    for name, data in files.items():
        (folder / name).write_bytes(data)


@pytest.mark.parametrize("case", CASES)
def test_a_power_cut_leaves_each_file_old_or_new_and_loses_nothing(shared, case):
    how, action, copied = CASES[case]
    old, ways = spoil(shared, how), []
    with watched(shared, on_call=lambda disk: ways.extend(disk.after_a_power_cut())) as disk:
        action(shared)
        at_the_end = disk.after_a_power_cut()
    new = contents(shared)
    assert new != old and all(way.items() >= new.items() for way in at_the_end)
    for way in ways:
        assert all(way[name] in (old[name], new[name]) for name in old)
        assert all(old[name] in (way[name], way.get(f"set-aside-1.{name}")) for name in copied)


@pytest.mark.parametrize("case", CASES)
def test_a_failure_of_any_call_leaves_no_litter_and_loses_nothing(shared, case):
    how, action, copied = CASES[case]
    old = spoil(shared, how)
    with watched(shared) as disk:
        action(shared)
    new = contents(shared)
    assert disk.calls > 1
    for number in range(1, disk.calls + 1):
        put_back(shared, old)
        with watched(shared, fail_at=number), pytest.raises(StorageError, match="disk is full"):
            action(shared)
        left = contents(shared)
        changed = [name for name in old if left[name] != old[name]]
        copies = {f"set-aside-1.{name}": old[name] for name in changed if name in copied}
        assert left == old | {name: new[name] for name in changed} | copies


def begin(world):
    disk, folder = world.machines[0].disk, new_folder(world)
    effects = Effects(1, log=disk.log.splitlines()[:1], journal=disk.journal.splitlines()[:1])
    try:
        effects.store(folder)
    finally:
        folder.close()


def test_a_new_game_is_durable_down_from_a_home_that_is_new_too(world, tmp_path):
    ways = []
    with watched(tmp_path, on_call=lambda disk: ways.extend(disk.after_a_power_cut())) as disk:
        begin(world)
        assert all(way.get(SEAT) and way[LOG] and way[JOURNAL] for way in disk.after_a_power_cut())
    assert all(way.get(SEAT) for way in ways if JOURNAL in way or LOG in way)


def test_a_game_that_fails_to_begin_leaves_a_seat_that_opens_or_nothing(world, tmp_path):
    with watched(tmp_path) as disk:
        begin(world)
    for number in range(1, disk.calls + 1):
        shutil.rmtree(tmp_path / "home")
        with watched(tmp_path, fail_at=number), pytest.raises(StorageError):
            begin(world)
        for folder in tmp_path.glob("home/games/*"):
            assert {SEAT} <= set(contents(folder)) <= {SEAT, LOG, JOURNAL}
            load(folder)


def test_what_a_killed_process_wrote_is_durable_before_the_next_can_send_it(shared):
    journal = (shared / JOURNAL).read_bytes()
    (shared / JOURNAL).unlink()
    with watched(shared) as disk:
        (shared / JOURNAL).write_bytes(journal)
        load(shared)
        assert all(way.get(JOURNAL) == journal for way in disk.after_a_power_cut())


def finish(path, last_lines):
    folder = GameFolder.reopen(path)
    done = False
    try:
        folder.append_log([line.strip() for line in last_lines])
        done = True
    finally:
        folder.close("forgotten" if done else "kept")


def test_the_seat_goes_after_the_log_is_durable_and_before_the_journal(shared):
    log = lines(shared / LOG)
    (shared / LOG).write_bytes(b"".join(log[:-2]))
    old, ways = contents(shared), []
    with watched(shared, on_call=lambda disk: ways.extend(disk.after_a_power_cut())) as disk:
        finish(shared, log[-2:])
        ways += disk.after_a_power_cut()
    for number in range(1, disk.calls + 1):
        put_back(shared, old)
        with watched(shared, fail_at=number) as failing:
            with pytest.raises(StorageError):
                finish(shared, log[-2:])
            ways += failing.after_a_power_cut()
    assert all(JOURNAL in way if SEAT in way else way[LOG] == b"".join(log) for way in ways)


def test_resuming_again_and_again_on_a_full_disk_adds_no_file(solo):
    import resource

    room = (solo / LOG).stat().st_size + 100

    def small_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    for _ in range(3):
        result = run("resume", "--autoplay", preexec_fn=small_disk)
        assert result.returncode == 1 and "disk is full" in result.stderr
        assert set(contents(solo)) == {SEAT, LOG, JOURNAL}
    assert run("resume", "--autoplay").returncode == 0
    assert verdict(solo / LOG)["verdict"] == "fair"
