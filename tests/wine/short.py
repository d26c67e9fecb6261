"""A mixed table with a resume and a repair, the doctor, and piped UTF-8."""

from tests.processes import Peer, verdict
from tests.wine import WinePeer, on_linux, run


def test_a_mixed_table_plays_on_after_a_crash_and_a_repair(tmp_path):
    table = "--players", 2, "--hands", 1, "--pace", 0.1, "--rules", "classic"
    linux = Peer("new", *table, "--home", tmp_path / "linux")
    windows = WinePeer("join", "--pace", 0.1)
    try:
        log = on_linux(windows.wait_for("started")["log"])
        windows.wait_for("turn", 3)
        windows.kill()
        windows = WinePeer("resume", "--pace", 0.1)
        windows.wait_for("turn", 2)
        windows.kill()
        log.write_bytes(log.read_bytes().replace(b'"step":3', b'"step":4', 1))
        run("resume", "--autoplay", code=1)
        windows = WinePeer("resume", "--repair")
        assert (windows.exit_code(), linux.exit_code(), windows.errors) == (0, 0, "")
    finally:
        windows.kill()
        linux.kill()
    theirs = linux.wait_for("game_over")["log"]
    assert verdict(log, theirs)["verdict"] == "fair" and run("verify").startswith("fair")
    assert [path.name for path in sorted(log.parent.iterdir())] == [
        "log.jsonl",
        "set-aside-1.log.jsonl",
        "summary.json",
    ]


def test_the_doctor_gives_advice_for_windows():
    assert "Public network" in run("doctor")


def test_piped_utf_8_comes_back_as_it_was_typed():
    assert "says: grüß ♥" in run("solo", "--name", "Zoë", typed="say grüß ♥\ndraw\n".encode())
