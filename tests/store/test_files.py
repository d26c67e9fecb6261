"""Writing to file systems that can do less than a local disk."""

import errno
import os
import stat
import sys

import pytest

from p2p_rummy.store.files import StorageError, replace_file

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="folders are synced otherwise")


def refuse_folders(monkeypatch, code):
    def fsync(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", fsync)


def test_a_share_that_cant_sync_a_folder_is_written_to(monkeypatch, tmp_path):
    refuse_folders(monkeypatch, errno.EINVAL)
    replace_file(tmp_path / "file", b"kept")
    assert (tmp_path / "file").read_bytes() == b"kept"


def test_a_disk_that_fails_is_still_reported(monkeypatch, tmp_path):
    refuse_folders(monkeypatch, errno.EIO)
    with pytest.raises(StorageError):
        replace_file(tmp_path / "file", b"lost")
