"""Saved games to spoil, and a way to open them without playing on."""

import os
import shutil
from pathlib import Path

from p2p_rummy.store.game import GameFolder, SeatFile
from p2p_rummy.store.home import Home

V1 = Path(__file__).parents[1] / "fixtures" / "v1"
LOG, JOURNAL, SEAT, PEERS = "log.jsonl", "journal.jsonl", "seat.json", "peers.json"


def solo_game():
    """The unfinished game of the fixtures, in this test's home."""
    home = Path(shutil.copytree(V1 / "home", os.environ["P2P_RUMMY_HOME"]))
    return next((home / "games").iterdir())


def new_folder(world):
    """Of the first machine of a simulated game. Nothing is written yet."""
    home, keyring = Home(Path(os.environ["P2P_RUMMY_HOME"])), world.machines[0].keyring
    table = world.header.charter.id
    home.prepare()
    seat = SeatFile(table=table, name="Ann", seed=keyring.seed, level="steady", solo=False)
    return GameFolder(home.folder_for(table, keyring.link), seat)


def shared_game(world):
    folder, disk = new_folder(world), world.machines[0].disk
    folder.keep_seat(1)
    folder.append_journal(disk.journal.splitlines())
    folder.append_log(disk.log.splitlines())
    folder.keep_peers({world.machines[1].link: ["127.0.0.1:1"]})
    folder.close()
    return folder.path


def load(path, repair=False):
    folder = GameFolder.reopen(path)
    try:
        return folder.load(repair)
    finally:
        folder.close()


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


def lines(path):
    return path.read_bytes().splitlines(keepends=True)
