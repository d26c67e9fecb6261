"""A player as a front sees them: joined to the keys and the picture, or told in plain lines."""

from collections.abc import Callable, Sequence

from p2p_rummy.console.front.scene import Scene
from p2p_rummy.console.table.keys import Keys
from p2p_rummy.console.table.paint import notes, paint_table
from p2p_rummy.console.table.paint_lobby import lobby_notes, lobby_rows, rules_rows, version_rows
from p2p_rummy.console.table.paint_melds import score_rows
from p2p_rummy.log.state import State
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.player import pages
from p2p_rummy.player.absence import is_slow_to_answer, out_of_reach
from p2p_rummy.player.lines import Line, line
from p2p_rummy.player.place import is_proposing
from p2p_rummy.player.player import Player
from p2p_rummy.player.progress import hand_title
from p2p_rummy.player.prompt import Prompt, answers_a_question
from p2p_rummy.player.questions.question import FROM_THE_TABLE, Choice, Kind, Question
from p2p_rummy.player.questions.turn import typed_plays


class TableScene(Scene):
    other_keys = "? Help   Esc Menu"

    def __init__(self, player: Player, log: str, changed: Callable[[], None]) -> None:
        super().__init__(player.dialogue, player.story.lines)
        self._player, self._log, self._changed = player, log, changed
        self._prompt = Prompt(player)
        self._keys = Keys(self._prompt)
        self._asked_in: bytes | None = None  # the deal, unless play has stopped since

    @property
    def takes_any_key(self) -> bool:
        return self._player.takes_over_at_any_key

    def follow(self, snapshot: Snapshot) -> None:
        if self._prompt.follow(snapshot):
            self._changed()

    def question(self) -> Question:
        return self._player.question()

    def enter(self, text: str) -> bool:
        return self._prompt.enter(text)

    def press(self, key: str) -> None:
        self._keys.press(key)

    def paint(self, columns: int, rows: int) -> list[Line]:
        self._keys.focus()
        return paint_table(self._player, self._keys, self._log, columns, rows)

    def keys(self) -> str:
        return self._keys.legend()

    def quit(self) -> None:
        self._player.quit()

    def completions(self, text: str) -> Sequence[str]:
        return self._prompt.completions(text)

    def answers_a_question(self, text: str) -> bool:
        return answers_a_question(text)

    def can_take(self, text: str) -> bool:
        return self._prompt.can_take(text)

    def outlasts_input(self) -> bool:
        snapshot = self._player.snapshot
        return not snapshot.seat or self._player.is_away or is_proposing(snapshot)

    def gist(self) -> object:
        question, snapshot = self.question(), self._player.snapshot
        self._asked_in = None if snapshot.paused else self._asked_in
        if question.kind in (Kind.AWAY, Kind.PAUSED, *FROM_THE_TABLE):
            return super().gist()
        if not (state := snapshot.state):
            answered = snapshot.roster or snapshot.knocking or snapshot.opener_silent_s
            return (super().gist(), snapshot.roster, snapshot.offline) if answered else None
        away = [] if snapshot.paused else [item.seat for item in out_of_reach(snapshot)]
        if question.urgent or self.dialogue.aside:
            self._asked_in = state.deck.base
            return question.id, question.kind, self._player.hand.cards, away
        if snapshot.catching_up:
            return question.id
        if question.kind is Kind.OUTSIDE:
            return question.id, state.standing.hands, away
        return (away, snapshot.awaited) if away else self._worth_saying_while_waiting(state)

    def _worth_saying_while_waiting(self, state: State) -> object:
        turn = self._player.turn
        if (turn.is_mine or turn.early) and is_slow_to_answer(self._player.snapshot):
            return turn.key, "answers"
        if turn.early and turn.may_answer and not turn.asked:
            return turn.key, "will ask"
        # The cards, and whose turn it is, for someone who has just been dealt to or come back.
        return state.deck.base if turn.view and self._asked_in != state.deck.base else None

    def typed_choices(self) -> Sequence[Choice]:
        if self._player.picking:
            return typed_plays(self._player.own_view(), self._player.turn)
        return super().typed_choices()

    def describe(self) -> list[Line]:
        snapshot, position, turn = self._player.snapshot, self._player.position, self._player.turn
        question = self.question()
        if question.kind is Kind.APPLICANT and question.ticking:
            return [line(question.ticking, ".")]
        if question.kind in (Kind.AWAY, Kind.PAUSED, *FROM_THE_TABLE) or snapshot.catching_up:
            return []
        if roster := snapshot.roster:
            about = version_rows(snapshot, roster) + rules_rows(roster)
            seats = lobby_rows(self._player, roster)
            return about + seats + lobby_notes(snapshot, roster)
        if not (state := snapshot.state) or self.dialogue.aside:
            return []
        if not position:
            sheet = score_rows(state, snapshot.seat, 200) + notes(snapshot, state, self._log)
            return [line("Score sheet: points, total, cards left"), *sheet]
        if not turn.view:
            return []
        held = [pages.cards_line(self._player.hand.cards), hand_title(turn.view)]
        missed = out_of_reach(snapshot) if question.kind in (Kind.TURN, Kind.MAY_I) else []
        held += [line(f"{state.name(item.seat)} is out of reach.") for item in missed]
        return pages.melds_lines(state, position, snapshot.seat) + held
