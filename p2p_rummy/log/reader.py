"""Reading a log's lines into steps. Form, signatures and the chain are checked, but no rule."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from p2p_rummy.crypto.once import once
from p2p_rummy.errors import StatedError
from p2p_rummy.log import flaws
from p2p_rummy.log.charter import FORMAT, Charter, Header, check_header
from p2p_rummy.log.encoding import MAX_LINE_BYTES, VERSION, Malformed, decode, encode
from p2p_rummy.log.entries import Ballot, Entry, LogLine, Step, Vote, are_twins, is_authentic
from p2p_rummy.log.state import State

MAX_NESTING = 16
WHERE_LOGS_ARE = flaws.WhereLogsAre()


class Unreadable(StatedError):
    """The file is not a log, exceeds a limit, or is of a newer format."""


class TooNew(Unreadable):
    """The log is of a newer format. Nothing is wrong with it, so it must not be repaired."""


class Damaged(StatedError):
    """The file is not what the players signed."""

    def __init__(self, line: int, flaw: flaws.Flaw) -> None:
        super().__init__(flaws.BadLine(line, flaw))
        self.line = line


class CutShort(Exception):
    """The file ends within a line."""


class _NotJson(Malformed):
    pass


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(result := dict(pairs)) != len(pairs):
        raise Malformed(flaws.RepeatedKey())
    return result


def _nests_within(value: Any, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return True
    inner = value.values() if isinstance(value, dict) else value
    return depth > 0 and all(_nests_within(item, depth - 1) for item in inner)


def _loose_json(number: int, text: str) -> Any:
    """Parse a line as JSON, however an editor may have respaced it."""
    try:
        value = json.loads(text, object_pairs_hook=_unique)
        if _nests_within(value, MAX_NESTING):
            return value
    except RecursionError:
        pass
    except ValueError:
        raise _NotJson(flaws.NotJson()) from None
    raise Unreadable(flaws.NestedTooDeep(number, MAX_NESTING))


def _typed(value: Any, kind: Any) -> Any:
    try:
        return decode(encode(value), kind)
    except (ValueError, OverflowError):
        raise Malformed(flaws.ImpossibleValue()) from None


@once(lambda _, text, kind: ((text, kind), 2 * len(text)))  # The number shows only in an error.
def parse_line(number: int, text: str, kind: Any) -> Any:
    """Read a line of any spacing as a value of type `kind`, or raise Malformed or Unreadable."""
    with suppress(Malformed, UnicodeError):  # As a rule, it is still as this program wrote it.
        return decode(text.removesuffix("\n").encode(), kind)
    return _typed(_loose_json(number, text), kind)


def _looks_cut(text: str) -> bool:
    return text.lstrip().startswith("{") and not (text.endswith("\n") and text.rstrip()[-1] == "}")


class LogReader:
    """A reader checks a log's header at once, and then gives out its steps one by one.

    `lines` are the numbered lines that are not blank, with their line ends.
    """

    def __init__(self, lines: Iterable[tuple[int, str]]) -> None:
        self._lines = iter(lines)
        self.header = self._read_header()
        self.cut_line = 0  # If the last line is torn, this becomes its number.
        # The lines of the step that is still being read.
        self.open_lines: list[LogLine] = []
        self.open_at = 0  # the number of the first of them

    def _is_last(self) -> bool:
        return next(self._lines, None) is None

    def _read_header(self) -> Header:
        number, text = next(self._lines, (1, ""))
        ours = FORMAT in text or '"charter"' in text
        try:
            value = _loose_json(number, text)
            if not isinstance(value, dict) or not (ours or {"prev", "step"} <= value.keys()):
                raise _NotJson(flaws.NotJson())
            version = value.get("version")
            if value.get("format") == FORMAT and isinstance(version, int) and version > VERSION:
                raise TooNew(flaws.NewerLog())
            if not ours:
                raise Malformed(flaws.CharterMissing())
            header: Header = _typed(value, Header)
            check_header(header)
        except _NotJson as error:
            begun = ours or (text and '{"charter"'.startswith(text))
            if begun and _looks_cut(text) and self._is_last():
                raise CutShort from None
            if ours:
                raise Damaged(number, error.fact) from None
            raise Unreadable(flaws.NotALog()) from None
        except Malformed as error:
            raise Damaged(number, error.fact) from None
        return header

    def steps(self) -> Iterator[tuple[int, Step]]:
        """Yield the number of each step's first line, and the step. The last may be incomplete."""
        charter = self.header.charter
        table = head = charter.hash
        lines, step = self.open_lines, 1
        for number, text in self._lines:
            try:
                line: LogLine = parse_line(number, text, LogLine)
                if lines and line.prev != head:
                    charter = _as_amended(charter, lines[0])
                _check_signature(line, table, charter)
                if lines and line.prev != head:
                    done = Step(tuple(lines))
                    yield self.open_at, done
                    head, step = done.hash, step + 1
                    lines.clear()
                if (line.prev, line.step) != (head, step):
                    raise Malformed(flaws.BrokenChain())
                _check_place(line, lines, self.open_at)
            except Malformed as error:
                if isinstance(error, _NotJson) and _looks_cut(text) and self._is_last():
                    self.cut_line = number
                    break
                raise Damaged(number, error.fact) from None
            self.open_at = self.open_at if lines else number
            lines.append(line)
        if lines:
            yield self.open_at, Step(tuple(lines))


def check_step(step: Step, state: State) -> None:
    """Make a reader's checks on a step that is to follow this state, or raise Malformed."""
    for place, line in enumerate(step.lines):
        if len(encode(line)) >= MAX_LINE_BYTES:
            raise Malformed(flaws.LineOverlong())
        if (line.prev, line.step) != (state.head, state.step):
            raise Malformed(flaws.BrokenChain())
        _check_signature(line, state.table, state.charter)
        try:
            _check_place(line, list(step.lines[:place]), 0)
        except Damaged as error:
            raise Malformed(error.fact) from None


def _check_signature(line: LogLine, table: bytes, charter: Charter) -> None:
    if line.first_version > charter.version:
        raise Malformed(flaws.LineTooNew())
    if not isinstance(line, Ballot) and not is_authentic(line, table, charter):
        raise Malformed(flaws.LineForged())


def _as_amended(charter: Charter, opening: LogLine) -> Charter:
    admit = opening.admit if isinstance(opening, Ballot) else None
    return charter.amended(admit.seat, admit.player, opening.step) if admit else charter


def _check_place(line: LogLine, before: list[LogLine], first: int) -> None:
    """Check that the line may follow those `before` it in a step, which starts at line `first`.

    A step has entries in seat order, or one ballot and then yes votes in seat order.
    """
    if not before:
        if isinstance(line, Vote):
            raise Malformed(flaws.BallotMissing())
        return
    opening, last = before[0], before[-1]
    if isinstance(line, Ballot) or isinstance(line, Entry) != isinstance(opening, Entry):
        raise Malformed(flaws.StrayLine())
    if isinstance(line, Vote) and isinstance(opening, Ballot):
        if line.ballot != opening.id:
            raise Damaged(first, flaws.BallotReplaced())
        if not line.yes:
            raise Malformed(flaws.NoInALog())
    # Twins are left for the audit, to which they are proof and not damage.
    twins = len(before) <= 8 and are_twins(last, line)
    if not isinstance(last, Ballot) and line.seat <= last.seat and not twins:
        raise Malformed(flaws.LineOutOfOrder())
