"""A person's stay at one table: what they know, and what they are being asked."""

from abc import abstractmethod
from collections.abc import Sequence

from p2p_rummy.console.cells import Line, line, styled, with_cards
from p2p_rummy.console.hand import Hand
from p2p_rummy.console.narration import Story, notice_line
from p2p_rummy.console.questions import table_question
from p2p_rummy.console.questions_lobby import lobby_question
from p2p_rummy.console.questions_waiting import overdue
from p2p_rummy.console.scene import Choice, Front, Question, Scene, choice
from p2p_rummy.console.turn import Turn
from p2p_rummy.errors import IllegalMove, NotationError, RummyError
from p2p_rummy.node.pump import Node
from p2p_rummy.peer import requests
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.rules.moves import Move
from p2p_rummy.rules.view import View

GOODBYE_S = 4.0


class Session(Scene):
    """`TableScene` adds the input and the picture, and `actions` are what commands do to it."""

    def __init__(self, node: Node, front: Front) -> None:
        super().__init__()
        self.front = front
        self.node = node
        self.snapshot = self.node.snapshot
        self.turn = Turn(self.snapshot, self._send)
        self.hand = Hand()
        self.aside: Question | None = None  # a question of the console's own, such as "which?"
        self.again = False
        self._story = Story(self.events, merge=front.full_screen)
        self._deal: bytes | None = None
        self.sorted_by = ""
        self._asked: object = None
        self._question: Question | None = None

    def question(self) -> Question:
        if self._question is None:
            self._question = self.aside or self.table_question()
        return self._question

    def refresh(self) -> None:
        self._question = None
        held, staged = self.snapshot.view, self.turn.view
        if held and staged and self.snapshot.state:
            dealt = self._deal != self.snapshot.state.deck.base
            if dealt:
                self._deal = self.snapshot.state.deck.base
                self.hand.deal()
            self.hand.follow(held.hand, staged.hand)
            if dealt:
                self.sort_as_preferred(staged)

    def quit(self) -> None:
        self.node.request(requests.Quit(GOODBYE_S if self.snapshot.done else 0.0))

    def table_question(self) -> Question:
        snapshot, always_ask = self.snapshot, self.front.settings.always_ask
        if not snapshot.state:
            return lobby_question(snapshot)
        return table_question(snapshot, snapshot.state, self.turn, self.hand.meant, always_ask)

    def update(self, snapshot: Snapshot) -> None:
        state = snapshot.state
        if snapshot.repeats(self.snapshot) and not self._is_counting(snapshot):
            return  # a waiting table should cost next to nothing
        if state and not self.snapshot.state:
            self._story.begin(snapshot, state)
        if state:
            self._story.follow_absences(snapshot, state)
        self.snapshot = snapshot
        for moment in snapshot.moments:
            self._story.tell(moment, snapshot.seat)
            if any(e.action == "discarded" and e.seat == snapshot.seat for e in moment.events):
                self.hand.end_turn()
        for notice in snapshot.notices:
            if notice.kind == "refused":
                self.refuse(IllegalMove(notice.text))
            else:
                self._story.add(notice_line(notice))
                self.rings += notice.kind in ("nudge", "alert")
        self.turn.follow(snapshot, self.front.settings.always_ask)
        self.refresh()
        asked = self.table_question()
        if asked.id != self._asked:
            self._asked = asked.id
            if asked.urgent:
                self.message = []
            if self.aside and self.aside.urgent and not self.turn.asked:
                self.aside = self._question = None
        self.after_update()
        self.changed()

    def _is_counting(self, snapshot: Snapshot) -> bool:
        """Whether seconds are shown, or running out."""
        away = any(not item.reachable for item in snapshot.missing)
        late = snapshot.state is not None and bool(overdue(snapshot, snapshot.state))
        return away or late or self.turn.seconds_left is not None

    def refuse(self, error: RummyError) -> None:
        # Advice on how to write something shows it as it is typed.
        text = str(error) if isinstance(error, NotationError) else with_cards(str(error))
        self.message = styled(text, "refusal")

    @abstractmethod
    def after_update(self) -> None:
        """The snapshot is new, and is about to be shown."""

    def _send(self, moves: Sequence[Move], step: int) -> None:
        self.node.request(requests.Play(tuple(moves), step))

    def own_view(self) -> View:
        if self.turn.view:
            return self.turn.view
        raise IllegalMove(
            "You have no cards just now." if self.snapshot.seat else "You are only watching."
        )

    def ask(self, title: str, text: str, *choices: Choice) -> None:
        self.aside = Question(title, title, line(text), [choice("Back", "back"), *choices])

    def tell(self, text: Line) -> None:
        self.message = styled(text, "title")

    def sort_as_preferred(self, view: View) -> None:
        deal = view.position.deal
        only_sets = deal is not None and all(need.kind == "set" for need in deal.contract)
        preferred = self.front.settings.sort
        self.sorted_by = preferred if preferred != "auto" else "rank" if only_sets else "suit"
        self.hand.sort(self.sorted_by, view.position.rules)
        self.hand.cursor = 0
