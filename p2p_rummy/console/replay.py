"""Stepping through a game, with every card face up that its log has since shown."""

import asyncio
from pathlib import Path
from typing import NamedTuple

from p2p_rummy.console.front.cells import fitted, flow, hanging
from p2p_rummy.console.front.front import Front
from p2p_rummy.console.front.scene import Scene
from p2p_rummy.console.table.box import BOX_ROWS, paint_box
from p2p_rummy.console.table.paint import piles, ruled
from p2p_rummy.console.table.paint_melds import came_or_went, name_cells
from p2p_rummy.errors import RummyError
from p2p_rummy.log.audit import Finding
from p2p_rummy.log.entries import Step
from p2p_rummy.log.state import State
from p2p_rummy.peer.snapshot import Moment
from p2p_rummy.player.dialogue import Dialogue
from p2p_rummy.player.lines import Line, clip, joined, line, pad, styled
from p2p_rummy.player.narration import headlines, sentences, with_stock_cards
from p2p_rummy.player.pages import meld_line, melds_lines, turn_line
from p2p_rummy.player.questions.question import Choice, Kind, Question
from p2p_rummy.report.account import NO_MAJORITY
from p2p_rummy.report.verify import examine
from p2p_rummy.rules import engine
from p2p_rummy.rules.position import Position
from p2p_rummy.text import count

_STEPS = {"next": "Next", "back": "Back", "hand": "Next deal", "first": "Start", "last": "End"}
_TYPED = _STEPS | {"table": "All the cards", "quit": "Quit"}
_BUTTONS = {"back": "← Back", "next": "→ Next", "hand": "↓ Next deal", "quit": "Esc Quit"}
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
    moments: list[tuple[Moment, State, Position]] = []
    last_of_deck: dict[bytes, State] = {}

    def observe(before: State, _: Step, after: State) -> None:
        moment = Moment(before, after)
        position = after.position or (after.last_hand if moment.scored else before.position)
        last_of_deck[after.deck.base] = after
        if position:
            moments.append((moment, after, position))
        elif moments:  # someone may come or go between two deals
            moments.append((moment, *moments[-1][1:]))

    finding, frames = examine([path], observe=observe), []
    if finding.verdict in ("unreadable", "damaged"):
        raise RummyError(finding.reason)
    for moment, state, hidden in moments:
        position = engine.turn_up(hidden, last_of_deck[state.deck.base].deck.shown)
        events = with_stock_cards(moment.events, position.hands)
        told = headlines(moment, 0) + sentences(events, moment.after.name)
        if moment.scored:
            told.append(line(f"Deal {moment.before.hand} is scored."))
        frames += [Frame(state, position, told)] if told else []
    if not frames:
        raise RummyError("No cards were dealt in that game, so there is nothing to replay.")
    return frames, finding


class Replay(Scene):
    takes_bare_enter = True

    def __init__(self, frames: list[Frame], finding: Finding, front: Front) -> None:
        super().__init__(Dialogue())
        self._frames, self._finding, self._front = frames, finding, front
        self._at = self._top = 0
        self._has_stepped = False
        self._over = asyncio.Event()

    async def run(self) -> None:
        self._front.show(self)
        await self._over.wait()

    def question(self) -> Question:
        frame, last = self._frames[self._at], self._at + 1 == len(self._frames)
        end = self._ending() if last else ""
        title = f"DEAL {frame.position.hand}, STEP {self._at + 1} OF {len(self._frames)}"
        choices = [Choice(line(label), word) for word, label in _BUTTONS.items()]
        return Question(Kind.MENU, "replay", title, line(joined(frame.told), end), choices)

    def _ending(self) -> str:
        state = self._finding.state
        doubt = f" {NO_MAJORITY}" if state and state.ended and state.contested else ""
        return f" The end. Verdict: {self._finding.verdict}.{doubt}"

    def gist(self) -> object:
        return self._at + 1

    def typed_choices(self) -> list[Choice]:
        return [Choice(line(label), word) for word, label in _TYPED.items() if self._at == 0]

    def enter(self, text: str) -> bool:
        word, _, number = text.strip().lower().partition(" ")
        word, hand = _SHORT.get(word, word), self._frames[self._at].position.hand
        self.dialogue.clear_message()
        self._has_stepped = word == "next"
        if word == "quit":
            self.quit()
        elif word == "hand":
            self._go_to_hand(int(number[:4]) if number.isdecimal() else hand + 1)
        elif word == "table":
            self.dialogue.show(self._in_words())
        elif word in _STEPS:
            to = {"next": self._at + 1, "back": self._at - 1, "first": 0, "last": len(self._frames)}
            self._at = max(0, min(to[word], len(self._frames) - 1))
        else:
            self.dialogue.refuse("Type next, back, hand 3, first, last, table or quit.")
        return not self.dialogue.message

    def _go_to_hand(self, hand: int) -> None:
        starts = (n for n, frame in enumerate(self._frames) if frame.position.hand >= hand)
        self._at = next(starts, len(self._frames) - 1)

    def press(self, key: str) -> None:
        words = {"right": "next", "space": "next", "enter": "next", "left": "back", "down": "hand"}
        words |= {"escape": "quit", "interrupt": "quit"}
        words |= {f"choice {n}": word for n, word in enumerate(_BUTTONS)}
        if key == "up":
            self._go_to_hand(self._frames[max(self._at - 1, 0)].position.hand)
        elif key in ("pageup", "pagedown"):
            self._top = max(self._top + (4 if key == "pagedown" else -4), 0)
        elif key in words:
            self.enter(words[key])

    def describe(self) -> list[Line]:
        """One step's words say all that it changed."""
        hands = {frame.position.hand for frame in self._frames[max(self._at - 1, 0) : self._at + 1]}
        return [] if self._has_stepped and len(hands) == 1 else self._in_words()

    def _in_words(self) -> list[Line]:
        state, position, _ = self._frames[self._at]
        rows = []
        for seat in position.hands:
            points, hidden = state.standing.scores[seat - 1], len(position.slots(seat))
            start = f"{state.name(seat)} has {count(points, 'point')}, and holds "
            more = f" and {count(hidden, 'card')} that the log never shows" if hidden else ""
            cards = joined(sorted(position.cards(seat)))
            rows.append(line(start, cards, more if cards else more[5:] or "nothing", "."))
        return [*rows, *melds_lines(state, position, 0)[1:], turn_line(state, position, 0)]

    def _seats(self, columns: int) -> list[Line]:
        state, position, _ = self._frames[self._at]
        cells, rows = name_cells(state, columns), []
        for seat in state.charter.seats:
            hand = came_or_went(state, seat)
            if seat in position.hands:
                hand = [line(card) for card in sorted(position.cards(seat))]
                hand += [line("??") for _ in position.slots(seat)]
            melds = [
                line(styled(f"{n}: ", "number"), meld_line(m, (), True))
                for n, m in position.melds_of(seat).items()
            ]
            if seat in position.hands and (goal := state.charter.game.own_goal(position, seat)):
                melds = melds or [line(f"needs {goal}")]
            name = styled(pad(state.name(seat), cells), "title")
            score = f" {state.standing.scores[seat - 1]:>5}  "
            start = line(" >" if seat == position.turn else "  ", name, score)
            room = columns - cells - 11
            rows += hanging(start, [*(flow(hand, room, " ") or [[]]), *flow(melds, room)])
        return rows

    def paint(self, columns: int, rows: int) -> list[Line]:
        state, position, _ = self._frames[self._at]
        seats, room = self._seats(columns), rows - BOX_ROWS - 2
        self._top = min(self._top, max(len(seats) - room, 0))
        deal = state.charter.game.name_of_hand(position)
        title = styled(f" Replay of {state.charter.name}, deal {deal}", "title")
        more = line("PgUp PgDn for more") if len(seats) > room else []
        box = paint_box(self.question(), self.dialogue.message, -1, False, columns)
        rule = ruled(piles(state, position, 0), more, columns)
        return [clip(title, columns), *fitted(seats[self._top :], room), rule, *box]

    def keys(self) -> str:
        return "←→ Step   ↑↓ Deal   ?? is a card that the log never shows"

    def can_take(self, text: str) -> bool:
        return not self._over.is_set()

    def end_of_input(self) -> None:
        """With nobody to press a key, the rest of the game is printed."""
        if self._at + 1 < len(self._frames):
            self.enter("next")
            asyncio.get_running_loop().call_soon(self._front.changed)
        else:
            self.quit()

    def quit(self) -> None:
        self._over.set()
