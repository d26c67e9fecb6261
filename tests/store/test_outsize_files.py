"""No file is so large, so deep or so new that it becomes an error of the program's own."""

import json
import os
import sys
from contextlib import nullcontext

import pytest

from p2p_rummy.cli import main
from p2p_rummy.errors import RulesError
from p2p_rummy.store.rulesfile import load_rules
from p2p_rummy.store.stand_in import StandInRecord
from tests.processes import run
from tests.store.folders import JOURNAL, LOG, contents, lines, load
from tests.store.test_opening import refusal

MB = 10**6
capped = pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")


def cap_memory():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (700 * MB, 700 * MB))


@capped
@pytest.mark.parametrize(
    ("name", "command"),
    [(LOG, "resume"), (LOG, "verify"), (LOG, "replay"), (LOG, "review"), (JOURNAL, "resume")],
)
def test_a_file_padded_past_the_memory_is_refused_at_its_long_line(solo, name, command):
    number = len(lines(solo / name)) + 1
    os.truncate(solo / name, 900 * MB)  # with zeros that take no room on the disk
    result = run(command, *["--autoplay"] * (command == "resume"), preexec_fn=cap_memory)
    assert result.returncode in (1, 2)
    assert f"Line {number} is longer than the limit" in result.stdout + result.stderr


@capped
def test_a_game_with_a_padded_log_is_still_listed(solo):
    os.truncate(solo / LOG, 900 * MB)
    assert "Gran's table" in run("games", preexec_fn=cap_memory).stdout


@pytest.mark.parametrize("name", [LOG, JOURNAL])
@pytest.mark.parametrize("padding", [b"\0", b"\n", b"x\n"])
def test_repair_takes_padding_off_and_keeps_a_copy(shared, name, padding):
    before = contents(shared)
    (shared / name).write_bytes(padded := before[name] + padding * 3 * MB)
    assert name in refusal(shared)
    load(shared, repair=True)
    assert contents(shared) == before | {f"set-aside-1.{name}": padded}


def test_a_saved_game_that_outgrows_the_memory_is_named(shared, monkeypatch):
    def run_out(*_):
        raise MemoryError

    monkeypatch.setattr("p2p_rummy.store.game.judge_journal", run_out)
    assert f"{JOURNAL}: there is not enough memory" in refusal(shared)


def test_running_out_of_memory_anywhere_else_is_named(monkeypatch, capsys):
    def run_out(**_):
        raise MemoryError

    monkeypatch.setattr(main, "program", run_out)
    monkeypatch.setattr(main, "guarded_streams", nullcontext)
    with pytest.raises(SystemExit) as caught:
        main.main()
    assert caught.value.code == 1 and "not enough memory" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b'{"x":' + b"[" * 100_000, "is damaged"), (b'{"version":2}', "Upgrade")],
    ids=["deep", "newer"],
)
def test_a_review_says_what_is_wrong_with_the_stand_ins_file(solo, data, cause):
    (solo / "stand-in.json").write_bytes(data)
    told, as_json = run("review"), run("review", "--json")
    assert cause in " ".join(told.stdout.split()) and cause in as_json.stderr
    assert told.returncode == 0 and json.loads(as_json.stdout)["seat"] == 1


def test_a_newer_file_of_the_stand_ins_is_not_replaced(solo):
    (solo / "stand-in.json").write_text('{"version":2}')
    StandInRecord(solo / LOG).note(1, 5, is_playing=True)
    assert (solo / "stand-in.json").read_text() == '{"version":2}'


@pytest.mark.parametrize(
    "text",
    ["aces" + ".a" * 5000 + " = 1", "[aces" + ".a" * 900 + "]\nb" + ".b" * 900 + " = 1"],
    ids=["one key", "a table and a key"],
)
def test_rules_that_nest_by_dotted_keys_are_refused(tmp_path, text):
    (tmp_path / "deep.toml").write_text(text)
    with pytest.raises(RulesError, match="nests deeper"):
        load_rules(tmp_path / "deep.toml")
