"""Stepping through a game, with every card face up that its log has since shown."""

import asyncio
from pathlib import Path
from typing import NamedTuple

from p2p_rummy.console.box import BOX_ROWS, paint_box
from p2p_rummy.console.cells import Line, clip, fitted, flow, joined, line, pad, styled
from p2p_rummy.console.narration import headlines, sentences
from p2p_rummy.console.paint import piles, ruled
from p2p_rummy.console.paint_melds import meld_line, name_cells
from p2p_rummy.console.scene import Choice, Front, Question, Scene
from p2p_rummy.errors import RummyError
from p2p_rummy.log.audit import Finding
from p2p_rummy.log.entries import Step
from p2p_rummy.log.state import State
from p2p_rummy.peer.snapshot import Moment
from p2p_rummy.report.verify import examine
from p2p_rummy.rules import engine
from p2p_rummy.rules.house.prose import hand_heading
from p2p_rummy.rules.position import Position

_CHOICES = {
    "next": "Next",
    "back": "Back",
    "hand": "Next deal",
    "first": "Start",
    "last": "End",
    "quit": "Quit",
}
_SHORT = {
    "n": "next",
    "b": "back",
    "p": "back",
    "prev": "back",
    "q": "quit",
    "end": "last",
    "deal": "hand",
}


class Frame(NamedTuple):
    state: State
    position: Position
    told: list[Line]


def load_frames(path: Path) -> tuple[list[Frame], Finding]:
    moments: list[tuple[State, Position, list[Line]]] = []
    last_of_deck: dict[bytes, State] = {}

    def observe(before: State, _: Step, after: State) -> None:
        moment = Moment(before, after)
        position = after.position or (after.last_hand if moment.scored else before.position)
        told = headlines(moment, after.name) + sentences(moment.events, after.name)
        told += [line(f"Deal {before.hand} is scored.")] * moment.scored
        last_of_deck[after.deck.base] = after
        if position and told:
            moments.append((after, position, told))

    finding = examine([path], observe=observe)
    if finding.verdict in ("unreadable", "damaged"):
        raise RummyError(finding.reason)
    if not moments:
        raise RummyError("No cards were dealt in that game, so there is nothing to replay.")
    frames = [
        Frame(state, engine.turn_up(position, last_of_deck[state.deck.base].deck.shown), told)
        for state, position, told in moments
    ]
    return frames, finding


class Replay(Scene):
    takes_bare_enter = True

    def __init__(self, frames: list[Frame], finding: Finding) -> None:
        super().__init__()
        self._frames, self._finding = frames, finding
        self._at = self._top = 0
        self._over = asyncio.Event()

    async def run(self, front: Front) -> None:
        front.show(self)
        await self._over.wait()

    def question(self) -> Question:
        frame, last = self._frames[self._at], self._at + 1 == len(self._frames)
        text = line(joined(frame.told), f" The end. Verdict: {self._finding.verdict}." * last)
        title = f"DEAL {frame.position.hand}, STEP {self._at + 1} OF {len(self._frames)}"
        return Question("replay", title, text, [Choice(line(v), k) for k, v in _CHOICES.items()])

    def gist(self) -> object:
        return self._at + 1

    def typed_choices(self) -> list[Choice]:
        return list(self.question().choices) if self._at == 0 else []

    def enter(self, text: str) -> bool:
        word, _, number = text.strip().lower().partition(" ")
        word, hand = _SHORT.get(word, word), self._frames[self._at].position.hand
        self.message = []
        if word == "quit":
            self.quit()
        elif word == "hand":
            self._go_to_hand(int(number[:4]) if number.isdecimal() else hand + 1)
        elif word in _CHOICES:
            to = {"next": self._at + 1, "back": self._at - 1, "first": 0, "last": len(self._frames)}
            self._at = max(0, min(to[word], len(self._frames) - 1))
        else:
            self.message = styled("Type next, back, hand 3, first, last or quit.", "refusal")
        return not self.message

    def _go_to_hand(self, hand: int) -> None:
        starts = (n for n, frame in enumerate(self._frames) if frame.position.hand >= hand)
        self._at = next(starts, len(self._frames) - 1)

    def press(self, key: str) -> None:
        words = {"right": "next", "space": "next", "enter": "next", "left": "back", "down": "hand"}
        words |= {"escape": "quit", "interrupt": "quit"}
        words |= {f"choice {n}": word for n, word in enumerate(_CHOICES)}
        if key == "up":
            self._go_to_hand(self._frames[max(self._at - 1, 0)].position.hand)
        elif key in ("pageup", "pagedown"):
            self._top = max(self._top + (4 if key == "pagedown" else -4), 0)
        elif key in words:
            self.enter(words[key])

    def describe(self) -> list[Line]:
        state, position, _ = self._frames[self._at]
        return [[], *self._seats(500), piles(state, position, 0)]

    def _seats(self, columns: int) -> list[Line]:
        state, position, _ = self._frames[self._at]
        cells, rows = name_cells(state, columns), []
        for seat in state.charter.seats:
            hand = (
                [line(card) for card in sorted(position.cards(seat))]
                if seat in position.hands
                else [line("(gone)")]
            )
            hand += [line("??")] * len(position.slots(seat) if seat in position.hands else ())
            melds = [
                line(styled(f"{n}: ", "number"), meld_line(m, (), True))
                for n, m in position.melds_of(seat).items()
            ]
            start = line(
                " >" if seat == position.turn else "  ",
                styled(pad(state.name(seat), cells), "title"),
            )
            start = line(start, f" {state.standing.scores[seat - 1]:>5}  ")
            room = columns - cells - 11
            for at, row in enumerate([*(flow(hand, room, " ") or [[]]), *flow(melds, room)]):
                rows.append(line(start if at == 0 else " " * (cells + 10), row))
        return rows

    def paint(self, columns: int, rows: int) -> list[Line]:
        state, position, _ = self._frames[self._at]
        seats, room = self._seats(columns), rows - BOX_ROWS - 2
        self._top = min(self._top, max(len(seats) - room, 0))
        title = clip(
            styled(f" Replay of {state.charter.name}, deal {hand_heading(position)}", "title"),
            columns,
        )
        more = line("PgUp PgDn for more") if len(seats) > room else []
        box = paint_box(self.question(), self.message, 0, True, columns)
        return [
            title,
            *fitted(seats[self._top :], room),
            ruled(piles(state, position, 0), more, columns),
            *box,
        ]

    def keys(self) -> str:
        return "←→ Step   ↑↓ Deal   Esc Quit   ?? is a card that the log never shows"

    def can_take(self, text: str) -> bool:
        return not self._over.is_set()

    def end_of_input(self) -> None:
        """With nobody to press a key, the rest of the game is printed."""
        if self._at + 1 < len(self._frames):
            self._at += 1
            asyncio.get_running_loop().call_soon(self.changed)
        else:
            self.quit()

    def quit(self) -> None:
        self._over.set()
