"""The no votes that released this machine from a yes of its own, kept for after the game.

A log holds only ballots that passed. So the last to vote can say no, keep a yes, and later show a
second log in which the ballot passed. The no that the others have kept convicts it.

The file's first line names its format. The other lines are as in a journal, with one vote on each.
"""

import json
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from p2p_rummy.log.encoding import encode
from p2p_rummy.log.entries import Vote, is_signed_by
from p2p_rummy.log.reader import TooNew, Unreadable
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.ledger.saved import bundle_in
from p2p_rummy.store.files import replace_file
from p2p_rummy.store.logfile import MAX_JOURNAL_LINE_BYTES, read_lines
from p2p_rummy.words.messages import say

REFUSALS = "refusals.jsonl"
_FORMAT, _VERSION = "p2p-rummy-refusals", 1


def keep_refusals(journal: Path, table: bytes, keyring: Keyring) -> None:
    """Save the others' no votes on ballots that this machine backed, in a file beside the journal.

    No file is written if the journal has none. Raises Unreadable or StorageError.
    """
    votes = list(votes_in(journal))

    def is_own(vote: Vote) -> bool:
        return any(is_signed_by(key, vote, table) for key in keyring.keys)

    noes = dict.fromkeys(vote for vote in votes if not vote.yes and not is_own(vote))
    refused = {no.ballot for no in noes}
    backed = {v.ballot for v in votes if v.yes and v.ballot in refused and is_own(v)}
    if kept := [(no,) for no in noes if no.ballot in backed]:
        lines = [{"format": _FORMAT, "version": _VERSION}, *kept]
        replace_file(journal.with_name(REFUSALS), b"".join(encode(line) + b"\n" for line in lines))


def holds_votes(path: Path) -> bool:
    """Tell from its first line whether the file is a journal or a file of refusals, not a log."""
    with suppress(Unreadable), closing(read_lines(path, longest=MAX_JOURNAL_LINE_BYTES)) as lines:
        number, text = next(lines, (1, ""))
        return bool(_version_in(text) or bundle_in(number, text))
    return False


def votes_in(path: Path) -> Iterator[Vote]:
    """Yield the votes in a journal or a file of refusals, without checking their signatures.

    Raises Unreadable if the file can't be read.
    """
    with closing(read_lines(path, longest=MAX_JOURNAL_LINE_BYTES)) as lines:
        for index, (number, text) in enumerate(lines):
            if index == 0 and _version_in(text) > _VERSION:
                raise TooNew(say("This file is of a newer format. Upgrade p2p-rummy to read it."))
            if '"vote"' in text:
                yield from (item for item in bundle_in(number, text) if isinstance(item, Vote))


def _version_in(line: str) -> int:
    """Return the version in the first line of a file of refusals, or 0 for any other line."""
    with suppress(ValueError, RecursionError):
        match json.loads(line):
            case {"format": name, "version": int(version)} if name == _FORMAT:
                return version
    return 0
