"""The scene at a table: painted and joined to the keys, or told in plain lines."""

from collections.abc import Sequence

from p2p_rummy.console.picture import KeyHint, Picture
from p2p_rummy.console.table.keys import Keys
from p2p_rummy.console.table.paint import paint_table
from p2p_rummy.console.table.paint_lobby import lobby_rows
from p2p_rummy.console.table.paint_melds import score_rows
from p2p_rummy.peer.snapshot import InGame
from p2p_rummy.player.cards.progress import hand_title
from p2p_rummy.player.company.absence import out_of_reach, unheard, waited_for
from p2p_rummy.player.questions.question import FROM_THE_TABLE, Choice, Kind
from p2p_rummy.player.showing import pages
from p2p_rummy.player.showing.lobby import about_the_table, lobby_notes
from p2p_rummy.player.showing.table_top import preview
from p2p_rummy.player.table import TableScene
from p2p_rummy.report.seats import seat_rows
from p2p_rummy.rules.events import AskedMayI, Discarded, PassedMayI, TurnBegan
from p2p_rummy.words.games import words_of
from p2p_rummy.words.lines import Line, line
from p2p_rummy.words.messages import say


class TablePicture(Picture):
    scene: TableScene
    other_keys = say("? Help"), say("Esc Menu")

    def __init__(self, scene: TableScene) -> None:
        self.scene, self._player, self._keys = scene, scene.player, Keys(scene)

    def press(self, key: str) -> None:
        self._keys.press(key)

    def paint(self, columns: int, rows: int) -> list[Line]:
        self._keys.focus()
        return paint_table(self._player, self._keys, columns, rows)

    def legend(self) -> list[KeyHint]:
        return self._keys.legend()

    def gist(self) -> object:
        question, snapshot = self.scene.question(), self._player.snapshot
        if question.kind in (Kind.AWAY, Kind.PAUSED, *FROM_THE_TABLE):
            return super().gist()
        if snapshot.state is None:
            answered = snapshot.roster or snapshot.knocking or snapshot.opener_silent_s
            return (
                (super().gist(), snapshot.roster, snapshot.offline, snapshot.over_vpn)
                if answered
                else None
            )
        state = snapshot.state
        away = [] if snapshot.paused else [item.seat for item in unheard(snapshot)]
        if question.kind in (Kind.MISSING, Kind.END):
            return question.title, super().gist()
        if question.urgent or self.scene.dialogue.aside:
            return question.id, question.kind, self._player.hand.cards, away
        if snapshot.catching_up or state.ended:
            return question.id
        if question.kind is Kind.OUTSIDE:
            return question.id, state.standing.hands, bool(state.position), away
        return (away, snapshot.awaited) if away else self._worth_saying_while_waiting(snapshot)

    def _worth_saying_while_waiting(self, snapshot: InGame) -> object:
        state, turn = snapshot.state, self._player.turn
        if waited_for(snapshot):
            return state.head, "waiting"
        if turn.early and turn.may_answer and not turn.asked:
            return turn.key, "offered"
        # Someone who has just been dealt cards, or has come back, is told their cards and whose
        # turn it is.
        return state.deck.base if turn.view and self._player.asked_in != state.deck.base else None

    def typed_choices(self) -> Sequence[Choice]:
        return self._player.typed_choices()

    def reminders(self) -> list[Line]:
        """The hand is read out after the draw. Before it, it is as the person's discard left it."""
        view = self._player.turn.view
        own = [type(e) for e in view.position.history if e.seat == view.seat] if view else []
        deeds = [kind for kind in own if kind not in (TurnBegan, PassedMayI, AskedMayI)]
        return [pages.cards_line(self._player.hand.cards)] if deeds[-1:] == [Discarded] else []

    def describe(self) -> list[Line]:
        snapshot, position, turn = self._player.snapshot, self._player.position, self._player.turn
        question = self.scene.question()
        if question.kind is Kind.APPLICANT and question.ticking:
            return [line(question.ticking, ".")]
        if question.kind in (Kind.AWAY, Kind.PAUSED, *FROM_THE_TABLE):
            return []
        if roster := snapshot.roster:
            about = about_the_table(roster)
            seats = lobby_rows(self._player, roster)
            return about + seats + lobby_notes(snapshot, roster)
        if not snapshot.state or snapshot.catching_up or self.scene.dialogue.aside:
            return []
        state = snapshot.state
        if not position:
            sheet = score_rows(state, snapshot.seat, 200) + preview(snapshot)
            return [line(say("Score sheet: points, total, cards left")), *sheet]
        if not turn.view:
            return []
        held = [pages.cards_line(self._player.hand.cards), hand_title(turn.view)]
        missed = out_of_reach(snapshot) if question.kind in (Kind.TURN, Kind.MAY_I) else []
        held += [
            line(say("{name} is out of reach.", name=state.name(item.seat))) for item in missed
        ]
        deal = line(say("Deal {deal}", deal=words_of(position.rules).name_of_hand(position)))
        melds = pages.melds_lines(seat_rows(state, position, snapshot.seat), snapshot.seat)
        return [deal, *melds, *pages.notes_lines(position), *held]
