"""A home's own key, and the keys that it has met."""

import json
import os
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from p2p_rummy import verify_log
from p2p_rummy.log.identity import Recognition, fingerprint, recognise
from p2p_rummy.store.files import StorageError
from p2p_rummy.store.home import Home
from p2p_rummy.store.people import IDENTITY, PEOPLE, acquaintances, own_identity, remember, trust
from tests.processes import run
from tests.sim.forger import stranger
from tests.systems import needs_posix_files

ANN, IMPOSTOR = (stranger(n, bytes([n]) * 32).player(0, "Ann", "0" * 16) for n in (1, 2))
SPOILT = {
    "empty": b"",
    "torn": b'{"version": 1, "sec',
    "zeros": bytes(64),
    "a list": b"[]",
    "wrong values": b'{"secret": "AAAA", "people": {"Ann": 1}}',
    "half a character": b'{"secret": "\\ud800", "people": {"\\ud800": "a"}}',
    "deep": b"[" * 100_000,
    "huge": b" " * 2_000_000,
    "newer": b'{"version": 2}',
}


@pytest.fixture
def home():
    home = Home(Path(os.environ["P2P_RUMMY_HOME"]))
    home.prepare()
    return home


def play():
    result = run("solo", "--autoplay", "--rules", "basic", "--bots", 1, "--hands", 1, "--name", "A")
    return verify_log(json.loads(result.stdout.splitlines()[-1])["log"]).identities


def test_a_key_needs_no_set_up_lasts_from_game_to_game_and_can_be_switched_off():
    (own, bot), path = play(), Path(os.environ["P2P_RUMMY_HOME"])
    assert own and bot is None and play() == (own, None)
    (path / "settings.json").write_text('{"identity": false}')
    assert play() == (None, None)


def test_no_key_is_made_while_it_is_switched_off(home):
    (home.path / "settings.json").write_text('{"identity": false}')
    assert own_identity(home) == b"" and not (home.path / IDENTITY).exists()


@needs_posix_files
def test_both_files_are_for_the_user_alone(home):
    own_identity(home), remember(home, [ANN])
    modes = {stat.S_IMODE((home.path / name).stat().st_mode) for name in (IDENTITY, PEOPLE)}
    assert modes == {0o600}


def test_a_name_keeps_its_first_key_until_another_is_trusted(home):
    shouting = stranger(3, bytes(32)).player(0, "ANN", "0" * 16)
    remember(home, [ANN.without_identity()])
    remember(home, [ANN, shouting])
    remember(home, [IMPOSTOR])
    assert acquaintances(home) == {"Ann": fingerprint(ANN)}
    assert recognise(IMPOSTOR, acquaintances(home)) is Recognition.NEW_KEY
    trust(home, IMPOSTOR)
    assert acquaintances(home) == {"Ann": fingerprint(IMPOSTOR)}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_they_open_however_an_editor_saved_them(home, encoding):
    remember(home, [ANN])
    before = own_identity(home), acquaintances(home)
    for path in (home.path / IDENTITY, home.path / PEOPLE):
        path.write_text(path.read_text(), encoding, newline="\r\n")
    assert (own_identity(home), acquaintances(home)) == before


@pytest.mark.parametrize("how", SPOILT)
def test_a_damaged_file_is_named_and_never_replaced(home, how):
    for name, use in ((IDENTITY, own_identity), (PEOPLE, lambda home: remember(home, [ANN]))):
        (home.path / name).write_bytes(SPOILT[how])
        with pytest.raises(StorageError, match=f"{name}.*(backup|Upgrade)"):
            use(home)
        assert (home.path / name).read_bytes() == SPOILT[how]


def test_damage_stops_a_new_game_but_never_a_saved_one(solo):
    for name in (IDENTITY, PEOPLE):
        (solo.parents[1] / name).write_text("{")
    result = run("solo", "--autoplay")
    assert result.returncode == 1 and f"{IDENTITY} is damaged" in result.stderr
    assert run("resume", "--autoplay").returncode == 0


def test_threads_that_write_at_once_lose_no_name_and_agree_on_one_key(tmp_path):
    home = Home(tmp_path)
    players = [stranger(n, bytes([n]) * 32).player(0, f"P{n}", "0" * 16) for n in range(1, 25)]
    with ThreadPoolExecutor(4) as pool:
        keys = [pool.submit(own_identity, home) for _ in range(4)]
        writes = [pool.submit(trust, home, player) for player in players[::2]]
        writes += [pool.submit(remember, home, [player]) for player in players[1::2]]
    assert not any(write.result() for write in writes) and len({k.result() for k in keys}) == 1
    assert acquaintances(home) == {player.name: fingerprint(player) for player in players}
