"""A session's input and its picture: typed lines, keys and the mouse."""

from collections.abc import Sequence

from p2p_rummy.console import actions, pages, paint
from p2p_rummy.console.box import paint_box
from p2p_rummy.console.cells import Line, clip, fitted, line, styled, wrap
from p2p_rummy.console.commands import HELP, Command, parse_commands
from p2p_rummy.console.paint_hand import hand_title, paint_hand
from p2p_rummy.console.paint_melds import name_cells, score_rows, seat_rows
from p2p_rummy.console.questions_turn import typed_plays
from p2p_rummy.console.scene import Choice, Front
from p2p_rummy.console.session import Session
from p2p_rummy.errors import RummyError
from p2p_rummy.log.state import State
from p2p_rummy.node.pump import Node
from p2p_rummy.rules.cards import spell
from p2p_rummy.rules.position import Position
from p2p_rummy.text import count

_AT_ANY_TIME = [[word] for word in ("say", "help", "quit", "rules", "kick", "unready")]
_ARGUMENTS = {
    "sort": ("suit", "rank", "auto"),
    "set": (*actions.PREFERENCES, "on", "off"),
    "quit": ("later", "forever"),
}


class TableScene(Session):
    other_keys = "? Help   Esc Menu"

    def __init__(self, node: Node, front: Front) -> None:
        super().__init__(node, front)
        self._chained: list[Command] = []
        self._zone = "buttons"
        self._button = self._meld = self._events_back = 0
        self._focused_on: object = None

    @property
    def _position(self) -> Position | None:
        state, view = self.snapshot.state, self.turn.view
        return view.position if view else state.position if state else None

    @property
    def _picking(self) -> bool:
        view = self.turn.view
        return bool(view and view.phase == "play" and self.turn.asked and not self.aside)

    def enter(self, text: str) -> bool:
        self.message, self._chained = [], []
        return self._carry_out(text)

    def _carry_out(self, more: str = "") -> bool:
        try:
            self._chained += parse_commands(more)
            self._run_chain()
        except RummyError as error:
            self._chained = []
            self.refuse(error)
            return False
        finally:
            self.refresh()
        return True

    def after_update(self) -> None:
        if any(notice.kind == "refused" for notice in self.snapshot.notices):
            self._chained = []
        if self._chained:
            self._carry_out()

    def _run_chain(self) -> None:
        """A move that is chained behind a draw waits for the card."""
        while self._chained:
            view = self.turn.view
            own_turn = view is not None and view.position.turn == view.seat
            if self._chained[0].is_move and own_turn and not self.turn.asked:
                return
            command = self._chained.pop(0)
            actions.run(self, command)
            self.refresh()
            if self.aside:
                self._chained = []

    def can_take(self, text: str) -> bool:
        view = self.turn.view
        if self.aside or self.question().urgent:
            return True
        if view and view.position.turn == view.seat:
            return False  # the card that was drawn is on its way
        return bool(self.snapshot.charter) and text.lower().split()[:1] in _AT_ANY_TIME

    def outlasts_input(self) -> bool:
        return not self.snapshot.seat

    def _zones(self) -> list[str]:
        melds = bool(self._position and self._position.melds)
        return ["melds"] * melds + ["buttons"] + ["hand"] * bool(self.turn.view and self.hand.shown)

    def _focus(self) -> None:
        """A new question takes the keys, unless it only says whom the table waits for."""
        question = self.question()
        if question.id != self._focused_on:
            self._focused_on, self._button = question.id, 0
            if question.urgent or self.aside or question.title == "MAY I?":
                self._zone = "hand" if self._picking else "buttons"
        if self._zone not in self._zones():
            self._zone = "buttons"
        self._button = min(self._button, max(len(question.choices) - 1, 0))

    def press(self, key: str) -> None:
        self._focus()
        kind, _, what = key.partition(" ")
        if kind in ("up", "down"):
            zones = self._zones()
            at = zones.index(self._zone) + (1 if kind == "down" else -1)
            self._zone = zones[max(0, min(at, len(zones) - 1))]
        elif kind in ("left", "right"):
            self._along(1 if kind == "right" else -1)
        elif kind in ("s-left", "s-right"):
            self._zone = "hand"
            self.hand.move(self.hand.cursor, self.hand.cursor + (1 if kind == "s-right" else -1))
        elif kind in ("pageup", "pagedown"):
            back = self._events_back + (2 if kind == "pageup" else -2)
            self._events_back = max(0, min(back, len(self.events) - 2))
        elif kind == "card" or (kind == "space" and self._zone == "hand"):
            self._pick(int(what) if what else self.hand.cursor)
        elif kind == "space":
            self._zone = "hand"
        elif kind == "meld" or (kind == "enter" and self._zone == "melds" and self._picking):
            self._lay_on(int(what) - 1 if what else self._meld)
        elif kind in ("choice", "enter"):
            self._confirm(int(what) if what else self._button)
        elif kind == "type":
            self.enter(what)
        elif kind == "escape":
            self._escape()
        elif kind == "interrupt":
            self.enter("quit later" if self.question().title.startswith("LEAVE") else "quit")
        self.refresh()

    def _along(self, step: int) -> None:
        self.message = []
        if self._zone == "hand":
            self.hand.cursor, self._button = (self.hand.cursor + step) % len(self.hand.shown), 0
        elif self._zone == "melds" and self._position:
            # In the order in which they are shown, which is by seat.
            order = sorted(range(len(self._position.melds)), key=self._position.owners.__getitem__)
            at = order.index(self._meld) if self._meld in order else 0
            self._meld = order[(at + step) % len(order)]
        elif choices := self.question().choices:
            self._button = (self._button + step) % len(choices)

    def _pick(self, index: int) -> None:
        if index < len(self.hand.shown):
            place = self.hand.shown[index]
            place.picked = not place.picked
            self.hand.cursor, self._zone, self._button, self.message = index, "hand", 0, []

    def _lay_on(self, index: int) -> None:
        self._meld, self._zone = index, "melds"
        if self._picking:
            cards = spell(self.hand.meant)
            if not self.enter(f"swap {cards} in {index + 1}"):
                self.enter(f"add {cards} to {index + 1}")

    def _confirm(self, index: int) -> None:
        choices = self.question().choices
        if index < len(choices):
            self.enter(choices[index].command)

    def _escape(self) -> None:
        if self.aside or self.message or self.hand.picked or self._events_back:
            self.aside, self.message, self._events_back = None, [], 0
            self.hand.unpick()
        else:
            self.enter("menu")

    def keys(self) -> str:
        self._focus()
        if self._zone == "melds":
            return "←→ Look through the melds   " + "Enter Add here   " * self._picking + "↓ Back"
        if self._zone == "hand":
            return "←→ Card   Space Pick   " + (
                "Enter Confirm   ↑ Buttons" if self.question().choices else "↑ Back"
            )
        moving = "←→ Choose   Enter Confirm   " * bool(self.question().choices)
        zones = self._zones()
        return moving + "↑ Melds   " * ("melds" in zones) + "↓ Your cards" * ("hand" in zones)

    def completions(self, text: str) -> list[str]:
        verb, space, _ = text.rpartition(";")[2].lstrip().lower().partition(" ")
        if not space:
            return list(HELP)
        cards = [str(place.card) for place in self.hand.shown] * (verb != "say")
        return list(_ARGUMENTS.get(verb, cards))

    def gist(self) -> object:
        question, state = self.question(), self.snapshot.state
        away = [item.seat for item in self.snapshot.missing if not item.reachable]
        if not state:
            calling = not (
                self.snapshot.roster or self.snapshot.knocking or self.snapshot.opener_silent_s
            )
            return None if calling else (super().gist(), self.snapshot.roster)
        if question.urgent or self.aside:
            return question.id, question.title, [place.card for place in self.hand.shown]
        if not self.snapshot.seat and state.last_hand and not state.position:
            return state.standing
        return (away, self.snapshot.awaited) if away else None

    def typed_choices(self) -> Sequence[Choice]:
        if not self._picking or not self.turn.view:
            return super().typed_choices()
        return typed_plays(self.turn.view, self.turn)

    def describe(self) -> list[Line]:
        snapshot, position = self.snapshot, self._position
        if snapshot.roster:
            parts = paint.rules_rows(snapshot.roster), paint.lobby_rows(snapshot, snapshot.roster)
            return [*parts[0], *parts[1], *paint.lobby_notes(snapshot, snapshot.roster)]
        if not snapshot.state or self.aside:
            return []
        if not position:
            sheet = score_rows(snapshot.state, snapshot.seat, 200)
            return [
                line("Score sheet: points, total, cards left"),
                *sheet,
                *self._notes(snapshot.state),
            ]
        view = self.turn.view
        starts = view is not None and view.phase == "draw" and view.position.turn == view.seat
        table = pages.table_page(snapshot.state, position, snapshot.seat) * (
            starts or bool(self.turn.staged)
        )
        held = [place.card for place in self.hand.shown]
        return table + ([pages.cards_line(held), hand_title(view)] if view else [])

    def paint(self, columns: int, rows: int) -> list[Line]:
        self._focus()
        snapshot, state, position = self.snapshot, self.snapshot.state, self._position
        box = paint_box(
            self.question(), self.message, self._button, self._zone == "buttons", columns
        )
        if not state:
            return paint.paint_lobby(snapshot, box, self.events, self._events_back, columns, rows)
        layout = paint.Layout.of(rows, len(state.charter.seats))
        if position:
            top = self._seats(state, position, columns, layout.seats)
        else:
            sheet = score_rows(state, snapshot.seat, columns)
            heading = line(" " * (name_cells(state, columns) + 3), "Deal Total  Cards left")
            sheet[:0] = [heading] * (len(sheet) < layout.seats and bool(state.last_hand))
            if len(sheet) > layout.seats:
                sheet = [clip(row, columns) for row in score_rows(state, snapshot.seat, 999)]
            top = [*fitted(sheet, layout.seats), paint.ruled([], [], columns)]
        if view := self.turn.view:
            cards = paint_hand(self.hand, self._zone == "hand", columns, layout.hand - 1)
            below = [line(" ", clip(hand_title(view), columns - 1)), *cards]
        else:
            below = [
                line(" ", row) for note in self._notes(state) for row in wrap(note, columns - 2)
            ]
        events = paint.event_rows(self.events, self._events_back, columns, layout.events)
        return [
            paint.header(snapshot, state, columns),
            *top,
            *box,
            *fitted(below, layout.hand),
            *events,
        ]

    def _seats(self, state: State, position: Position, columns: int, height: int) -> list[Line]:
        you, chosen = self.snapshot.seat, (self._meld + 1) * (self._zone == "melds")
        rows = seat_rows(state, position, you, columns, chosen, whole=columns >= 100)
        if len(rows) < height:
            cells = name_cells(state, columns)
            rows.insert(0, line(" " * (cells + 1), "Cards Score  Melds"))
        target = f"meld {chosen}"
        keep = next((n for n, row in enumerate(rows) if any(s.click == target for s in row)), None)
        if keep is None:
            keep = next((n for n, row in enumerate(rows) if row[0].text == " >"), 0)
        shown, hidden = paint.scrolled(rows, height, keep)
        more = (
            styled(f"{count(hidden, 'more row')}: ↑ then ←→", "title", "type table")
            if hidden
            else []
        )
        return [*shown, paint.ruled(paint.piles(state, position, you), more, columns)]

    def _notes(self, state: State) -> list[Line]:
        if self.snapshot.done:
            return [
                line("Anyone can check this game with 'p2p-rummy verify'. Its log is:"),
                line(str(self.node.log)),
            ]
        deal = None if state.position or state.winners else state.charter.rules.deal(state.hand)
        return (
            [line(f"Deal {state.hand}: {deal.cards} cards each, for {deal.describe()}.")]
            if deal
            else []
        )
