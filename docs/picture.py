"""Plays a real game until the table is worth a look, and draws it: python -m docs.picture"""

import re
import tempfile
from html import escape
from itertools import groupby
from pathlib import Path

import pyte

from tests.console.terminal import Terminal

INK, PAPER = "#e6e6e6", "#1c2128"
COLOURS = {"red": "#ff7b72", "magenta": "#d2a8ff", "default": INK}
WIDTH, HEIGHT = 9.6, 19


def draw(screen: pyte.Screen) -> str:
    shapes = []
    for y in range(screen.lines):
        cells = [(x, screen.buffer[y][x]) for x in range(screen.columns)]
        for (fg, bold, reverse), group in groupby(
            cells, lambda c: (c[1].fg, c[1].bold, c[1].reverse)
        ):
            run, colour = list(group), COLOURS.get(fg, INK)
            if reverse:
                box = f'x="{run[0][0] * WIDTH:.1f}" y="{y * HEIGHT + 4}" height="{HEIGHT}"'
                shapes.append(f'<rect {box} width="{len(run) * WIDTH:.1f}" fill="{colour}"/>')
            style = f'fill="{PAPER if reverse else colour}"' + ' font-weight="bold"' * bold
            letters = "".join(
                f'<tspan x="{x * WIDTH:.1f}">{escape(char.data)}</tspan>'
                for x, char in run
                if char.data.strip()
            )
            shapes += [f'<text y="{(y + 1) * HEIGHT}" {style}>{letters}</text>'] * bool(letters)
    width, height = screen.columns * WIDTH + 20, screen.lines * HEIGHT + 24
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-size="16" '
        f'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">'
        f'<rect width="100%" height="100%" rx="8" fill="{PAPER}"/><g transform="translate(10 8)">\n'
        + "\n".join(shapes)
        + "\n</g></svg>\n"
    )


def main() -> None:
    flags = ("--name", "Gran", "--bots", 3, "--pace", 0, "--rules", "classic")
    with tempfile.TemporaryDirectory() as home, Terminal("solo", *flags, "--home", home) as gran:
        for _ in range(3000):
            melds = len(re.findall(r" \d+: \w+[♣♦♥♠=]", gran.text))
            if melds >= 4 and "You can go down" in gran.box and "Hint:" not in gran.box:
                gran.watch(0.3)
                Path(__file__).with_name("table.svg").write_text(draw(gran.screen), "utf-8")
                return
            if "Next deal" in gran.box or "Play again" in gran.box:
                gran.press("enter")
            gran.take_the_hint()
    raise SystemExit("No such moment came. Run it again.")


if __name__ == "__main__":
    main()
