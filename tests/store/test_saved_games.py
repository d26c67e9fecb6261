"""Whatever goes wrong with the disk, the message is clear and nothing stored is lost."""

import json
import os
import signal
import stat
from pathlib import Path

import pytest

from tests.processes import Peer, run, verdict
from tests.systems import needs_posix_files

SOLO = ("solo", "--rules", "basic", "--bots", 1, "--hands", 2)


@pytest.fixture
def saved():
    """The folder of a game that was killed in its first hand."""
    peer = Peer(*SOLO, "--pace", 0.2)
    peer.wait_for("turn", 3)
    peer.kill()
    return Path(peer.wait_for("started")["log"]).parent


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != "lock"}


def resume_to_the_end(*flags):
    result = run("resume", "--autoplay", *flags)
    events = [json.loads(line) for line in result.stdout.splitlines()]
    assert [event["event"] for event in events[:2]] == ["table", "started"], result.stderr
    assert verdict(events[-1]["log"])["verdict"] == "fair"
    return events


def damage(path, line):
    lines = path.read_bytes().splitlines(keepends=True)
    lines[line] = lines[line].replace(b'"seat":', b'"seat":1', 1).replace(b"Rummy", b"Rummi")
    path.write_bytes(b"".join(lines))


def test_a_killed_game_resumes_with_its_bots_and_repeats_no_event(saved):
    before = (saved / "log.jsonl").read_bytes()
    assert [game["status"] for game in json.loads(run("games", "--json").stdout)] == ["unfinished"]
    assert [event["hand"] for event in resume_to_the_end() if event["event"] == "dealt"] == [2]
    assert (saved / "log.jsonl").read_bytes().startswith(before)
    assert set(contents(saved)) == {"log.jsonl", "summary.json"}
    assert [game["status"] for game in json.loads(run("games", "--json").stdout)] == ["finished"]
    assert "no unfinished game" in run("resume").stderr


def test_torn_last_lines_are_dropped(saved):
    for name in ("log.jsonl", "journal.jsonl"):
        with (saved / name).open("ab") as file:
            file.write(b'{"body":{"mo\0\0\0')
    assert resume_to_the_end()[-1]["event"] == "game_over"


@pytest.mark.parametrize("name", ["log.jsonl", "journal.jsonl"])
def test_damage_stops_the_seat_and_changes_nothing_until_it_is_repaired(saved, name):
    damage(saved / name, 3)
    before = contents(saved)
    result = run("resume", "--autoplay")
    assert result.returncode == 1 and "damaged" in result.stderr and "--repair" in result.stderr
    assert contents(saved) == before
    resume_to_the_end("--repair")
    assert before[name] in contents(saved).values()


@pytest.mark.parametrize(
    ("change", "words"),
    [({"seed": "A" * 43 + "="}, "keys"), ({"seed": 1}, "keys"), ({"version": 99}, "Upgrade")],
)
def test_a_seat_file_that_cannot_be_used_is_named(saved, change, words):
    path = saved / "seat.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    before, result = contents(saved), run("resume", "--autoplay")
    assert result.returncode == 1 and words in result.stderr and contents(saved) == before


def test_a_second_process_cannot_take_the_same_seat(saved):
    first = Peer("resume", "--pace", 5)
    first.wait_for("started")
    result = run("resume", "--autoplay")
    first.kill()
    assert result.returncode == 1 and "already being played" in result.stderr
    resume_to_the_end()


@needs_posix_files
def test_a_full_disk_stops_the_seat_and_the_game_resumes_once_there_is_room():
    import resource

    def small_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (35_000, 35_000))

    result = run(*SOLO, "--autoplay", preexec_fn=small_disk)
    assert result.returncode == 1 and "disk is full" in result.stderr
    resume_to_the_end()


def test_a_home_that_cannot_be_written_is_refused_before_a_table_opens(tmp_path):
    (tmp_path / "file").touch()
    result = run("new", "--autoplay", "--home", tmp_path / "file" / "home")
    assert (result.returncode, result.stdout) == (1, "") and "--home" in result.stderr


@needs_posix_files
def test_secrets_are_for_the_user_alone(saved):
    assert stat.S_IMODE(os.stat(saved).st_mode) == 0o700
    assert stat.S_IMODE(os.stat(saved / "seat.json").st_mode) == 0o600
