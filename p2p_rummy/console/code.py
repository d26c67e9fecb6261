"""A QR code in a terminal."""

from collections.abc import Sequence

_MARGIN = 2  # A camera needs a light border of some squares around a code.


def code_rows(squares: Sequence[Sequence[int]]) -> list[str]:
    """Return rows to be shown in black on white. Each holds two rows of squares."""
    if not squares:
        return []
    edge, blank = [0] * _MARGIN, [0] * (len(squares) + 2 * _MARGIN)
    rows = [
        *[blank] * _MARGIN,
        *([*edge, *row, *edge] for row in squares),
        *[blank] * (_MARGIN + 1),
    ]
    return [
        "".join(" ▄▀█"[2 * high + low] for high, low in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=False)
    ]
