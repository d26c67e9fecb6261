"""A page in a terminal. A sheet on it is a grid on the full screen, and prose in --plain."""

from collections.abc import Iterable, Sequence

from p2p_rummy.console.cells import flush_right, pad, width, wrap
from p2p_rummy.words.lines import Line, Part, joined, line, styled
from p2p_rummy.words.sheets import Sheet

_GAP = "  "
_NARROWEST = 5  # A column of words is not cut to fewer cells than this.


def read_out(page: Iterable[Part | Sheet]) -> list[Line]:
    lines: list[Line] = []
    for block in page:
        lines += _framed(block, block.in_prose) if isinstance(block, Sheet) else [line(block)]
    return lines


def set_out(page: Iterable[Part | Sheet], cells: int) -> list[Line]:
    """Return the page in rows that are at most `cells` wide."""
    lines: list[Line] = []
    for block in page:
        lines += _framed(block, _grid(block, cells)) if isinstance(block, Sheet) else [line(block)]
    return [row for text in lines for row in wrap(text, cells, 2)]


def _framed(sheet: Sheet, body: Sequence[Part]) -> list[Line]:
    return [line(part) for part in (styled(sheet.title, "title"), *body, sheet.note) if part]


def _grid(sheet: Sheet, cells: int) -> list[Line]:
    widths = _widths(sheet, cells)
    fits = [flush_right if at in sheet.figures else pad for at in range(len(widths))]
    return [
        joined((fit(cell, room) for fit, cell, room in zip(fits, row, widths, strict=True)), _GAP)
        for row in (sheet.headings, *sheet.rows)
    ]


def _widths(sheet: Sheet, cells: int) -> list[int]:
    """Narrow the widest columns until the grid fits. Words may be cut, but never a figure."""
    columns = [list(map(width, each)) for each in zip(sheet.headings, *sheet.rows, strict=True)]
    widths = [max(column) for column in columns]
    least = [
        max([_NARROWEST, *(column[1:] if at in sheet.figures else ())])
        for at, column in enumerate(columns)
    ]
    for _ in range(sum(widths) + len(_GAP) * (len(widths) - 1) - cells):
        if roomy := [at for at, room in enumerate(widths) if room > least[at]]:
            widths[max(roomy, key=widths.__getitem__)] -= 1
    return widths
