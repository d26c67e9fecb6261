"""Identities in a log, and a saved game by its name."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

from p2p_rummy import verify_log
from p2p_rummy.log.encoding import encode
from p2p_rummy.log.identity import fingerprint
from p2p_rummy.report.keys import KnownKeys, key_notes
from tests.processes import run, verdict
from tests.sim.forger import Forger, stranger

SOLO = ("solo", "--autoplay", "--rules", "basic", "--bots", 1, "--hands", 1, "--name", "Ann")


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    """Of a game that Ann played in her own home."""
    home = tmp_path_factory.mktemp("ann")
    return Path(json.loads(run(*SOLO, "--home", home).stdout.splitlines()[-1])["log"])


@pytest.fixture
def home():
    path = Path(os.environ["P2P_RUMMY_HOME"])
    path.mkdir()
    return path


def words(result):
    return " ".join(result.stdout.split())


def test_each_kind_of_key_has_its_note():
    forger = Forger(machines=2)
    for number, name in enumerate(["Liz", "Max", "Ned", "Me"]):
        forger.admit(stranger(number, identity=bytes([number]) * 32), name)
    charter = forger.state.charter
    _, _, liz, max_, ned, me = map(fingerprint, charter.players)
    known = KnownKeys({"ann": liz, "LIZ": liz, "Max": liz}, own=charter.player(6).identity)
    assert [*map(str, key_notes(charter, known))] == [
        "Warning: Ann has no key: may not be the Ann you have played before.",
        f"Liz (key {liz}): the Liz you have played before.",
        f"Warning: Max (key {max_}) has a new key: not the Max you have played before.",
        f"Ned (key {ned}): nobody whom you have played.",
        f"Me (key {me}): your own key.",
    ]


def test_a_known_key_under_a_new_name_is_not_called_a_stranger():
    forger = Forger(machines=2)
    forger.admit(stranger(identity=bytes(32)), "Max")
    charter = forger.state.charter
    (note,) = key_notes(charter, KnownKeys({"Liz": fingerprint(charter.player(3))}))
    assert str(note).endswith("a new name, with the key that you know as Liz.")


def test_a_new_key_is_a_warning_in_the_text_and_the_page_and_the_log_stays_fair(log, home):
    (home / "people.json").write_text(json.dumps({"people": {"Ann": "0123"}}))
    result = run("verify", log, "--html", home / "page.html")
    assert result.returncode == 0 and "a new key: not the Ann" in words(result)
    page = (home / "page.html").read_text("utf-8")
    assert "whoever made this page has played someone called Ann who had another key" in page
    assert sorted(path.name for path in home.iterdir()) == ["page.html", "people.json"]


def test_the_page_takes_its_reader_for_nobody_in_particular(log, home):
    text = words(run("verify", log, "--html", home / "page.html", "--home", log.parents[2]))
    page = (home / "page.html").read_text("utf-8")
    assert not re.search(r"\byour?\b", page, re.IGNORECASE)
    assert f"Ann has the key {verify_log(log).identities[0]}" in page
    assert "made from a copy of the log" in page and "Anyone can edit a page" in page
    assert text.index("'you' is whoever plays from") < text.index("your own key")


def test_a_home_that_cannot_be_read_does_not_stop_it(log, home):
    (home / "people.json").write_text("{")
    result = run("verify", log)
    assert result.returncode == 0 and "people.json is damaged" in result.stderr
    assert "whom you have played" not in words(result)
    assert run("verify", log, "--home", home / "people.json" / "home").returncode == 0


def spoil(player, how):
    other = stranger(identity=bytes(32)).player(0, "Ann", "0" * 16)
    if how == "taken out":
        del player["identity"], player["voucher"]
    else:
        player[how] = json.loads(encode(other))[how]


@pytest.mark.parametrize("how", ["taken out", "identity", "voucher"])
def test_an_identity_cannot_be_taken_out_or_changed(log, tmp_path, how):
    first, *rest = log.read_text().splitlines()
    header = json.loads(first)
    spoil(header["charter"]["players"][0], how)
    (tmp_path / "log").write_text("\n".join([json.dumps(header), *rest]))
    assert verify_log(tmp_path / "log").verdict == "damaged"


@pytest.mark.parametrize("how", ["taken out", "identity", "voucher"])
def test_nor_can_a_latecomer_s(tmp_path, how):
    forger = Forger(machines=2)
    forger.admit(stranger(identity=b"L" * 32))
    header, ballot, *votes = map(json.loads, forger.log.splitlines())
    spoil(ballot["admit"]["player"], how)
    (tmp_path / "log").write_text("\n".join(map(json.dumps, [header, ballot, *votes])))
    assert verify_log(tmp_path / "log").verdict == "damaged"


def test_a_saved_game_goes_by_its_name_or_id_and_a_file_comes_first(log, home, tmp_path):
    shutil.copytree(log.parent, home / "games" / log.parent.name)
    table = log.parent.name[:8]
    assert verdict("ann's TABLE", table)["head"] == verify_log(log).head
    assert "Verdict: fair" in run("replay", table, "--plain", input="").stdout
    assert verdict(table[:2])["verdict"] == "unreadable"
    (tmp_path / table).write_text("hello\n")
    assert run("verify", table, cwd=tmp_path).returncode == 2
