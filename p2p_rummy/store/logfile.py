"""Reading the lines of a log file, in UTF-8, UTF-16 or UTF-32, in bounded time and memory."""

import io
import json
import os
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path

from p2p_rummy.log.encoding import MAX_LINE_BYTES
from p2p_rummy.log.reader import Unreadable
from p2p_rummy.store.files import A_GUESTS_FILE, cant_read
from p2p_rummy.words.audience import Tailored
from p2p_rummy.words.messages import say, sentences
from p2p_rummy.words.shell import CommandLine

MAX_LOG_BYTES = 1024**3
MAX_BLANK_LINES = 1000
# A line of a journal may be the largest ballot and its votes.
MAX_JOURNAL_LINE_BYTES = MAX_LINE_BYTES + 64 * 1024
_LINES_LOOKED_OVER = 1_000_000
_BLANK = " \t\n\x1a"


def read_lines(
    path: Path, on_read: Callable[[int], None] | None = None, longest: int = MAX_LINE_BYTES
) -> Generator[tuple[int, str], None, None]:
    """Yield each line that is not blank, with its number. `on_read` is told every line's size."""
    try:
        with path.open("rb") as raw:
            if path.stat().st_size > MAX_LOG_BYTES:
                raise Unreadable(say("The file is larger than the limit of 1 GiB."))
            yield from lines_in(raw, on_read, longest)
    except OSError as error:
        cause = cant_read(path, error)
        advice = say("'{command}' lists your logs.", command=CommandLine("games"))
        raise Unreadable(Tailored(sentences(cause, advice), A_GUESTS_FILE, cause)) from None


def lines_in(
    raw: io.BufferedReader,
    on_read: Callable[[int], None] | None = None,
    longest: int = MAX_LINE_BYTES,
) -> Iterator[tuple[int, str]]:
    """Yield an open file's lines as `read_lines` does. Raises Unreadable at a line past a limit."""
    with io.TextIOWrapper(raw, json.detect_encoding(raw.peek(4)), errors="replace") as file:
        blank = 0
        for number, line in enumerate(iter(lambda: file.readline(longest + 1), ""), 1):
            if len(line) > longest:
                raise Unreadable(say("Line {line} is longer than the limit of 2 MiB.", line=number))
            if on_read:
                on_read(len(line))
            blank = 0 if line.strip(_BLANK) else blank + 1
            if not blank:
                yield number, line
            elif blank > MAX_BLANK_LINES:
                raise Unreadable(
                    say(
                        "More than {most} blank lines end on line {line}.",
                        most=MAX_BLANK_LINES,
                        line=number,
                    )
                )


def checked_lines(
    path: Path, on_read: Callable[[int], None] | None = None
) -> Iterator[tuple[int, str]]:
    """Yield the lines as `read_lines` does, after a first pass that checks the file's limits.

    So a file past a limit is refused before any time is spent on its proofs. The first pass stops
    after more lines than any game has, since a huge file of short lines would take minutes.
    """
    if os.path.isfile(path):
        with closing(read_lines(path)) as lines:
            for _ in islice(lines, _LINES_LOOKED_OVER):
                pass
    yield from read_lines(path, on_read)
