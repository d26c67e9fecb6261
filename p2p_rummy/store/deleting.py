"""Deleting a saved game for good."""

import shutil
from pathlib import Path

import filelock

from p2p_rummy.store.files import StorageError, remove, sync_folder, writing
from p2p_rummy.store.saved import FORMER_SEAT, LOCK, LOG, SEAT
from p2p_rummy.words.messages import say


def delete_game(folder: Path) -> None:
    """Delete a game's folder, or raise StorageError if a program is playing or watching it."""
    with writing(folder):
        try:
            lock = filelock.FileLock(folder / LOCK, timeout=0).acquire()
        except filelock.Timeout:
            raise StorageError(
                say("That game is being played or watched on this computer. Leave its table first.")
            ) from None
        with lock:
            remove(folder / SEAT)
            remove(folder / FORMER_SEAT)
            # A seat that outlived its journal could sign again what it had signed before.
            sync_folder(folder)
            remove(folder / LOG)
        # Windows can't delete the lock while it is held. By now no list shows the game.
        if folder.is_symlink():
            remove(folder)
        else:
            shutil.rmtree(folder)
