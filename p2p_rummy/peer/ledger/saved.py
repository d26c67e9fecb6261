"""What a saved log and journal are worth: the part that holds, and what is wrong with the rest.

A crash leaves at most a torn last line and an incomplete last step. Nobody was told of either, so
they are left out in silence. Anything else that is left out is named as `damage`.

Lines are judged as they come, so that a file takes no more memory than its good part.
"""

import json
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain, product
from typing import NamedTuple

from p2p_rummy.facts import Fact
from p2p_rummy.log import flaws
from p2p_rummy.log.charter import MAX_SEATS, Header
from p2p_rummy.log.encoding import Malformed, encode
from p2p_rummy.log.entries import (
    Ballot,
    Entry,
    Goodbye,
    Item,
    Note,
    Signed,
    Step,
    Vote,
    is_authentic,
    is_signed_by,
    sign,
)
from p2p_rummy.log.reader import CutShort, Damaged, LogReader, TooNew, Unreadable, parse_line
from p2p_rummy.log.referee import Cheated, Incomplete
from p2p_rummy.log.state import State
from p2p_rummy.peer.finality import Marks
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.ledger.chain import Replayed
from p2p_rummy.peer.ledger.journal import Bundle

# A file's lines that are not blank, each with its number and its line end.
NumberedLines = Iterable[tuple[int, str]]

# A file with more bad lines than this is not a journal at all, and is read no further.
_MAX_BAD_LINES = 1000


class SavedLog(NamedTuple):
    header: Header | None
    steps: Replayed | None
    damage: Fact | None = None

    def canonical(self) -> bytes:
        """Return the bytes with which to rewrite the file, which are its good part only."""
        lines = [line for step in self.steps or () for line in step.lines]
        return _one_a_line([self.header, *lines]) if self.header else b""


class SavedJournal(NamedTuple):
    bundles: list[Bundle]
    damage: Fact | None = None

    def canonical(self) -> bytes:
        return _one_a_line(self.bundles)


class Stored(NamedTuple):
    """A resumed machine starts from this stored game."""

    # The header is None if the machine signed the charter but never saw it complete.
    header: Header | None
    steps: Replayed | None
    journal: list[Bundle]
    marks: Marks


def judge_log(lines: NumberedLines) -> SavedLog:
    """Replay a saved log, and return its steps up to the first that the referee refuses.

    Raise `TooNew` if the log needs a newer version of the program.
    """
    whole = _WholeLines(lines)
    rest = iter(whole)
    if not (first := next(rest, None)):
        return SavedLog(None, None, whole.damage)
    try:
        reader = LogReader(chain([first], rest))
    except TooNew:
        raise
    except (Damaged, Unreadable, CutShort):
        return SavedLog(None, None, flaws.NotTheCharter(first[0]))
    steps = Replayed(reader.header.charter)
    try:
        leftover = _replay(reader, steps) or whole.torn
        if leftover and steps.referee.state.ended:
            raise Damaged(leftover, flaws.AfterTheEnd())
    except (Damaged, Unreadable) as error:
        return SavedLog(reader.header, steps, error.fact)
    return SavedLog(reader.header, steps, whole.damage)


def judge_journal(
    lines: NumberedLines, log: SavedLog, keyring: Keyring, is_latecomer: bool = False
) -> SavedJournal:
    """Return every line of a saved journal that holds.

    Each line stands alone, so those after a bad one are kept too.
    """
    whole, bundles, bad_lines = _WholeLines(lines), dict[int, Bundle](), 0
    for number, text in whole:
        bundles[number] = bundle_in(number, text)
        bad_lines += not bundles[number]
        if bad_lines > _MAX_BAD_LINES:
            break
    state = log.steps.referee.state if log.steps is not None else None
    holds = (
        _check_by_charter(state, keyring)
        if state
        else _check_by_own_keys(keyring, bundles.values(), is_latecomer)
    )
    good = {number: bundle for number, bundle in bundles.items() if bundle and holds(bundle)}
    if bad := bundles.keys() - good.keys():
        return SavedJournal(list(good.values()), flaws.NotThisSeats(min(bad)))
    return SavedJournal(list(good.values()), whole.damage)


def _replay(reader: LogReader, steps: Replayed) -> int:
    """Apply the reader's steps. Return the line on which an incomplete last step begins, or 0."""
    incomplete = 0
    for line, step in _steps(reader):
        if incomplete:
            raise Damaged(incomplete, flaws.LineMissing())
        try:
            steps.apply(step)
        except Incomplete:
            incomplete = line
        except Cheated as error:
            raise Damaged(line, flaws.SignedAFoul(error.seat, error.fact)) from None
        except Malformed as error:
            raise Damaged(line, error.fact) from None
    return incomplete


def _steps(reader: LogReader) -> Iterator[tuple[int, Step]]:
    try:
        yield from reader.steps()
    except (Damaged, Unreadable):
        # The reader holds a step back until it has read the next line. That step may be sound.
        if reader.open_lines:
            yield reader.open_at, Step(tuple(reader.open_lines))
        raise
    if reader.cut_line:
        raise Damaged(reader.cut_line, flaws.NotJson())


class _WholeLines:
    """`_WholeLines` yields a file's lines, less a torn last one.

    It stops and sets `damage` if the source raises `Unreadable`, as for a line that is too long.
    """

    def __init__(self, lines: NumberedLines) -> None:
        self._lines = lines
        self.torn = 0  # the number of the torn line, once it has been reached
        self.damage: Fact | None = None  # the limit at which the lines stopped, if they did

    def __iter__(self) -> Iterator[tuple[int, str]]:
        try:
            for number, text in self._lines:
                if text.endswith("\n"):
                    yield number, text
                    continue
                # After a power cut a file may end in zeros, or in half a character.
                last = text.rstrip("\0\x1a\ufffd").strip()
                if not last or (last.startswith(("{", "[")) and not _begins_with_a_value(last)):
                    self.torn = number
                else:
                    yield number, last + "\n"
        except Unreadable as error:
            self.damage = error.fact


def _begins_with_a_value(text: str) -> bool:
    """Tell whether the text begins with a whole JSON value.

    A torn line does not. Lines that were run together do, and must not be dropped unseen.
    """
    try:
        json.JSONDecoder().raw_decode(text)
    except (ValueError, RecursionError):
        return False
    return True


def bundle_in(number: int, text: str) -> Bundle:
    """Return the items on a line of a journal, or none if it is not such a line."""
    try:
        bundle: Bundle = parse_line(number, text, tuple[Item, ...])
    except (Malformed, Unreadable):
        return ()
    # A ballot has no signature but the votes that name it.
    named = {item.ballot for item in bundle if isinstance(item, Vote)}
    return bundle if all(i.id in named for i in bundle if isinstance(i, Ballot)) else ()


def _check_by_charter(state: State, keyring: Keyring) -> Callable[[Bundle], bool]:
    """Return a test of whether a bundle's signatures hold under this state's charter.

    A latecomer's key may lie beyond the end of this log. So a latecomer's items pass here, and the
    ledger checks them when it gets that far. So do the items of another machine's seat that may
    have had more than one key: one that has been out, or one that signs beyond this log.
    """
    charter, been_out = state.charter, {removal.seat for removal in state.removed}

    def holds(item: Signed) -> bool:
        if is_authentic(item, state.table, charter):
            return True
        if item.seat not in charter.as_signed.seats:
            return charter.allows_motions
        earlier = (f.player.key for f in charter.former if f.seat == item.seat)
        if any(is_signed_by(key, item, state.table) for key in earlier):
            return True
        is_own = charter.player(item.seat).key in keyring.keys
        is_beyond = isinstance(item, Entry | Vote | Goodbye | Note) and item.step > state.step
        return charter.allows_new_keys and not is_own and (item.seat in been_out or is_beyond)

    return lambda bundle: all(map(holds, _signed_items(bundle)))


def _check_by_own_keys(
    keyring: Keyring, bundles: Collection[Bundle], is_latecomer: bool
) -> Callable[[Bundle], bool]:
    """Return a test of whether a bundle belongs to this game, for a journal with no log.

    Without the charter only this machine's keys are known, and its items on step 1 name the table.
    A latecomer has no step 1, so all its lines pass. The journal also holds what others have
    signed. The ledger checks all such items once it has the charter.
    """
    signers = [keyring.signer(local) for local in range(MAX_SEATS)]
    items = (item for bundle in bundles for item in bundle)
    firsts = [item for item in items if isinstance(item, Entry | Vote) and item.step == 1]
    tables = {item.prev for item in firsts}

    def is_own(item: Signed) -> bool:
        # Our signatures are deterministic, so signing again gives the same item.
        return any(sign(item, table, signer) == item for table, signer in product(tables, signers))

    seats = {item.seat for item in firsts if is_own(item)}

    def claimed(bundle: Bundle) -> list[Signed]:
        return [item for item in _signed_items(bundle) if item.seat in seats]

    # Once lines of another game have got in, those that only others signed may be from it too.
    is_mixed = not all(is_own(item) for bundle in bundles for item in claimed(bundle))

    def holds(bundle: Bundle) -> bool:
        if is_latecomer:
            return True
        if own := claimed(bundle):
            return all(map(is_own, own))
        # Only others signed it, so it is kept if the journal as a whole is from this game.
        return bool(seats) and not is_mixed

    return holds


def _signed_items(bundle: Bundle) -> list[Signed]:
    return [item for item in bundle if not isinstance(item, Ballot)]


def _one_a_line(values: Iterable[object]) -> bytes:
    return b"".join(encode(value) + b"\n" for value in values)
