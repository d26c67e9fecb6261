"""Finding a seat that voted both yes and no on one ballot.

The yes is in a log, and the no is in a journal or a file of refusals. Only the two signatures
convict, so it does not matter where such a file came from.
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from p2p_rummy.log.audit import Finding, accuse
from p2p_rummy.log.encoding import Malformed
from p2p_rummy.log.entries import Vote, are_twins, is_signed_by
from p2p_rummy.log.evidence import twin_offence
from p2p_rummy.log.reader import Unreadable, parse_line
from p2p_rummy.store.game import JOURNAL
from p2p_rummy.store.refusals import REFUSALS, votes_in
from p2p_rummy.text import clean
from p2p_rummy.words.messages import say, sentences


def files_beside(logs: Sequence[Path]) -> list[Path]:
    places = (log.parent / name for log in logs for name in (REFUSALS, JOURNAL))
    return [path for path in places if os.path.isfile(path) and path not in logs]


class TwinVotes:
    """The yes votes of each log are noted during its audit, and their twins looked for after."""

    def __init__(self) -> None:
        # The key is the seat and the ballot.
        self._yeses: dict[tuple[int, bytes], dict[Path, Vote]] = {}

    def noting(self, log: Path, lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
        """Yield the lines unchanged, and note the votes among them.

        A yes counts even in a step that the log does not complete.
        """
        for number, text in lines:
            if "vote" in text or "\\" in text:  # JSON can spell any word with escapes.
                with suppress(Malformed, Unreadable):
                    vote: Vote = parse_line(number, text, Vote)
                    self._yeses.setdefault((vote.seat, vote.ballot), {})[log] = vote
            yield number, text

    def convict(self, findings: dict[Path, Finding], file: Path) -> None:
        """Change the finding of each log whose yes has its twin in the file. Raises Unreadable."""
        for no in (vote for vote in votes_in(file) if not vote.yes):
            for log, yes in self._yeses.get((no.seat, no.ballot), {}).items():
                state = findings[log].state
                if not state or findings[log].verdict in ("damaged", "cheated"):
                    continue
                # Both are checked with one key, since the seat may have another elsewhere.
                if yes.seat not in state.charter.seats:
                    continue
                key = state.charter.player_at(yes.seat, yes.step).key
                signed = (is_signed_by(key, vote, state.table) for vote in (yes, no))
                if are_twins(yes, no) and all(signed):
                    finding = accuse(state, yes.seat, yes.step, twin_offence(yes))
                    where = say(
                        "The yes is in this log, and the no is in {file}.", file=clean(str(file))
                    )
                    findings[log] = replace(finding, reason=sentences(finding.reason, where))
