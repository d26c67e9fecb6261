"""A game's folder in memory, in which the power can go between any two writes."""

import io

from p2p_rummy.log.encoding import encode
from p2p_rummy.peer.finality import Marks
from p2p_rummy.peer.ledger.saved import Stored, judge_journal, judge_log
from p2p_rummy.store.logfile import lines_in


def lines_of(data):
    return lines_in(io.BufferedReader(io.BytesIO(data)))


class PowerCut(Exception):
    pass


class FakeDisk:
    """Files as bytes. What was not synced may be lost, or torn, in a power cut."""

    def __init__(self, rng):
        self.rng = rng
        self.log = self.journal = b""
        self.synced = self.journal_synced = 0
        self.has_seat, self.marks = False, Marks()
        self.fuse = None  # operations, sends included, until the power goes

    def spark(self):
        if self.fuse is not None:
            self.fuse -= 1
            if self.fuse < 0:
                raise PowerCut

    def keep_seat(self, version, late):
        self.spark()
        self.has_seat = True

    def keep_peers(self, peers):
        self.spark()

    def keep_marks(self, marks):
        self.spark()
        self.marks = marks

    def cut_log(self, lines):
        self.spark()
        self.log = b"".join(self.log.splitlines(keepends=True)[:lines])
        self.synced = len(self.log)

    def append_log(self, lines):
        self.log += b"".join(line + b"\n" for line in lines)
        self.spark()

    def append_journal(self, lines):
        self.journal += b"".join(line + b"\n" for line in lines)
        self.spark()

    def sync_journal(self):
        self.spark()
        self.journal_synced = len(self.journal)

    def sync_log(self):
        self.spark()
        self.synced = len(self.log)

    def would_recall(self, entry):
        """Whether its seat would sign no other after a power cut. Only a move could differ."""
        line = encode(entry)
        if line in self.journal[: self.journal_synced] or line in self.log[: self.synced]:
            return True
        return (
            b'"type":"play"' not in line
            and b'"step":%d,' % (entry.step - 1) not in self.log[self.synced :]
        )

    def lose_power(self):
        self.fuse = None
        self.log = self.log[: self.rng.randint(self.synced, len(self.log))]
        kept = min(self.journal_synced, len(self.journal))
        self.journal = self.journal[: self.rng.randint(kept, len(self.journal))]

    def reopen(self, keyring):
        log = judge_log(lines_of(self.log))
        journal = judge_journal(lines_of(self.journal), log, keyring)
        assert not log.damage and not journal.damage, "a power cut damaged the saved game"
        self.restore((log.canonical(), journal.canonical()))
        return Stored(log.header, log.steps, journal.bundles, self.marks)

    def backup(self):
        """A copy of the folder, made file by file while the game runs."""
        return self.log, self.journal

    def restore(self, backup):
        self.log, self.journal = backup
        self.synced, self.journal_synced = map(len, backup)

    def lines(self):
        return enumerate(self.log.decode().splitlines(keepends=True), 1)
