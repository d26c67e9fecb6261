"""The picture of a replay, in which every seat shows its cards."""

from collections.abc import Sequence

from p2p_rummy.console.cells import clip, fitted, flow, hanging, pad
from p2p_rummy.console.picture import KeyHint, Picture
from p2p_rummy.console.table.box import paint_box
from p2p_rummy.console.table.columns import name_cells
from p2p_rummy.console.table.paint import ruled
from p2p_rummy.console.table.paint_pile import piles, spread_rows
from p2p_rummy.player.evening.replay import Replay
from p2p_rummy.player.questions.question import Choice, choice
from p2p_rummy.player.showing.pages import meld_line
from p2p_rummy.player.showing.table_top import news_of
from p2p_rummy.words.games import words_of
from p2p_rummy.words.lines import Line, line, styled
from p2p_rummy.words.messages import say

_BUTTONS = (
    choice(say("← Back"), "back"),
    choice(say("→ Next"), "next"),
    choice(say("↓ Next deal"), "hand"),
    choice(say("Esc Quit"), "quit"),
)
_LINES = {
    "right": "next", "space": "next", "enter": "next", "left": "back", "down": "hand",
    "escape": "quit", "interrupt": "quit",
} | {f"choice {n}": button.command for n, button in enumerate(_BUTTONS)}  # fmt: skip  # no words


class ReplayPicture(Picture):
    scene: Replay
    bare_enter = "next"

    def __init__(self, scene: Replay) -> None:
        self.scene, self._top = scene, 0

    def paint(self, columns: int, rows: int) -> list[Line]:
        charter, position, _, _ = self.scene.frame
        is_spread = charter.game.pile.is_spread
        spread_out = fitted(spread_rows(position, (), 0, columns, 2), 2) if is_spread else []
        question = self.scene.question()._replace(choices=_BUTTONS)
        box = paint_box(question, self.scene.dialogue.message, -1, False, columns, spare_rows=1)
        seats, room = self._seats(columns), rows - len(box) - 2 - len(spread_out)
        self._top = min(self._top, max(len(seats) - room, 0))
        deal = words_of(position.rules).name_of_hand(position)
        about = say("Replay of {table}, deal {deal}", table=charter.name, deal=deal)
        title = styled(line(" ", about), "title")
        more = line(say("PgUp PgDn for more")) if len(seats) > room else []
        rule = ruled(piles(charter, position, 0), more, columns)
        return [clip(title, columns), *fitted(seats[self._top :], room), rule, *spread_out, *box]

    def _seats(self, columns: int) -> list[Line]:
        cells, rows = name_cells(self.scene.frame.charter, columns), []
        for row in self.scene.frame.seats:
            hand = news_of(row)
            if row.held is not None:
                hand = [*map(line, row.cards), *[line("??")] * (row.held - len(row.cards))]
            melds = [
                line(
                    styled(f"{number}: ", "number"),
                    meld_line(meld, (), True, row.laid_by.get(number)),
                )
                for number, meld in row.melds.items()
            ]
            melds += [line(say("(laid {points})", points=row.laid))] if row.laid else []
            if row.goal and not melds:
                melds = [line(say("needs {contract}", contract=row.goal))]
            name = styled(pad(row.name, cells), "title")
            start = line(" >" if row.has_turn else "  ", name, f" {row.score:>5}  ")
            room = columns - cells - 11
            rows += hanging(start, [*(flow(hand, room, " ") or [[]]), *flow(melds, room)])
        return rows

    def press(self, key: str) -> None:
        if key == "up":
            self.scene.enter(f"hand {self.scene.hand_before}")  # no words
        elif key in ("pageup", "pagedown"):
            self._top = max(self._top + (4 if key == "pagedown" else -4), 0)
        elif key in _LINES:
            self.scene.enter(_LINES[key])

    def legend(self) -> list[KeyHint]:
        return [
            KeyHint(say("←→ Step")),
            KeyHint(say("↑↓ Deal")),
            KeyHint(say("?? is a card that the log never shows")),
        ]

    def describe(self) -> list[Line]:
        """Describe all the cards, except after a single step within a hand.

        The narration of such a step already says all that has changed.
        """
        scene = self.scene
        is_same_hand = scene.hand_before == scene.frame.position.hand
        return [] if scene.has_stepped and is_same_hand else scene.in_words()

    def typed_choices(self) -> Sequence[Choice]:
        return [] if self.scene.at else super().typed_choices()

    def gist(self) -> object:
        return self.scene.at + 1
