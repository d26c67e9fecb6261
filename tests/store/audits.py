"""Saving logs as a home's games, and counting the audits that are then made of them."""

import os
import threading
from pathlib import Path

from click.testing import CliRunner

from p2p_rummy.cli.main import program
from p2p_rummy.log import audit
from p2p_rummy.store.saved import SavedGame
from tests.sim.forger import Forger
from tests.store.folders import LOG

VECTORS = Path(__file__).parents[1] / "vectors" / "logs-2"
ALONE = "one_of_two_against_a_seat_that_is_just_back"
WATCHER = 0


def keep(home, log, seat=1, seat_file=None):
    """Save a log as that seat's, and as the latest game."""
    played_at = 1e9 + len(home.games())
    folder = home.games_path / "being-named"
    folder.mkdir(parents=True)
    (folder / LOG).write_bytes(log)
    os.utime(folder / LOG, (played_at, played_at))
    if seat_file:
        (folder / seat_file).write_text("{}")
    charter = SavedGame(folder / LOG).charter
    link = b"watcher" if seat == WATCHER else charter.player(seat).link
    return folder.rename(home.folder_for(charter.id, link))


def vector(name):
    return (VECTORS / f"{name.replace('_', '-')}.jsonl").read_bytes()


def ended(**settings):
    """Every forger's table has the same id, and other settings give it another charter."""
    forger = Forger(**settings)
    forger.play_a_hand()
    forger.close()
    return forger.log


def command(*words):
    """Run it in this process, where its audits can be counted."""
    return CliRunner().invoke(program, list(map(str, words)), catch_exceptions=False)


class Audits(list):
    """The thread of each audit that has begun. One that begins waits until `go_on` is set."""

    def __init__(self, monkeypatch):
        self.go_on, referee = threading.Event(), audit.Referee
        self.go_on.set()

        def noting(*given, **named):
            self.append(threading.current_thread())
            assert self.go_on.wait(30)
            return referee(*given, **named)

        monkeypatch.setattr(audit, "Referee", noting)
