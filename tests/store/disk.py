"""A real folder that knows what a power cut could leave of it, and that can fail on cue."""

import errno
import itertools
import os
import stat

_CALLS = ("write", "fsync", "replace", "ftruncate", "truncate", "sendfile")


class Disk:
    """Only a sync makes a file's bytes or a folder's names durable. All is so at the start."""

    def __init__(self, root, patch, fail_at=None, on_call=lambda disk: None):
        self.root, self.calls, self._fail_at, self._on_call = root, 0, fail_at, on_call
        self._pins = {}  # open files, so that no inode's number is used twice
        self._durable = self._look()
        for name in _CALLS:
            patch.setattr(os, name, self._counted(name, getattr(os, name)))

    def close(self):
        for descriptor in self._pins.values():
            os.close(descriptor)

    def after_a_power_cut(self):
        """Each way that the files could be, by name. Every unsynced change may be lost alone."""
        return self._ways(self.root.stat().st_ino, self._look())

    def _ways(self, inode, now):
        new, old = now[inode], self._durable.get(inode, type(now[inode])())
        if isinstance(new, bytes):
            return list({new, old})
        choices = []
        for name in new.keys() | old.keys():
            ways = []
            for child in {new.get(name), old.get(name)}:
                found = self._ways(child, now) if child else [{}]
                ways += [{name: way} if isinstance(way, bytes) else way for way in found]
            choices.append(ways)
        return [
            {name: data for part in parts for name, data in part.items()}
            for parts in itertools.product(*choices)
        ]

    def _look(self):
        """By inode: the bytes of a file, or the inodes in a folder."""
        folders = {}
        for path in (self.root, *self.root.rglob("*")):
            inode = path.stat().st_ino
            if inode not in self._pins:
                self._pins[inode] = os.open(path, os.O_RDONLY)
            if path.is_dir():
                folders[inode] = {child.name: child.stat().st_ino for child in path.iterdir()}
        files = self._pins.keys() - folders.keys()
        return folders | {inode: self._read(self._pins[inode]) for inode in files}

    def _read(self, descriptor):
        status = os.fstat(descriptor)
        return {} if stat.S_ISDIR(status.st_mode) else os.pread(descriptor, status.st_size, 0)

    def _counted(self, name, call):
        def counted(*args):
            self._on_call(self)
            self.calls += 1
            if self.calls == self._fail_at:
                if name == "write":
                    call(args[0], args[1][: len(args[1]) // 2])
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            if name == "fsync" and (inode := os.fstat(args[0]).st_ino) in (now := self._look()):
                self._durable[inode] = now[inode]
            return call(*args)

        return counted
