"""A player in a lesson: the box says what to do next, and any other move is gently turned down."""

from collections.abc import Callable, Iterable, Sequence

from p2p_rummy.errors import IllegalMove, RummyError
from p2p_rummy.peer.requests import Request
from p2p_rummy.peer.snapshot import InLobby, Snapshot
from p2p_rummy.player.cards.readings import readings
from p2p_rummy.player.commands.declaration import ask
from p2p_rummy.player.company.people import People
from p2p_rummy.player.front import Manners
from p2p_rummy.player.learning.lessons import YOU, Cue
from p2p_rummy.player.learning.practice import Practice, move_of
from p2p_rummy.player.player import LocalPlayer
from p2p_rummy.player.preferences import Preferences
from p2p_rummy.player.questions.labels import label_of
from p2p_rummy.player.questions.question import HINT, Choice, Kind, Question, choice
from p2p_rummy.player.questions.turn import legal_readings
from p2p_rummy.rules.catalogue import CALLS
from p2p_rummy.rules.house.build import preset
from p2p_rummy.rules.moves import Move
from p2p_rummy.words.games import words_of
from p2p_rummy.words.lines import Part, line, styled
from p2p_rummy.words.messages import say, sentences

_HARMLESS = (
    *CALLS,
    "undo",
    "sort",
    "move",
    "hand",
    "turn",
    "table",
    "pile",
    "score",
    "rules",
    "help",
    "set",
    "back",
)
_LEAVE = choice(say("Leave the lesson"), "quit")


class Pupil(LocalPlayer):
    def __init__(
        self,
        table: Practice,
        request: Callable[[Request], None],
        preferences: Preferences,
        manners: Manners,
    ) -> None:
        nobody = People({}, lambda _: None)
        super().__init__(InLobby("", 0.0), request, preferences, nobody, manners)
        self._table, self._steps = table, table.lesson.steps
        self._at = self._told = 0
        self.story.add(*map(line, manners.first_steps))

    @property
    def _step(self) -> Cue | None:
        """The step that the learner is to make now, or None if it is not their move."""
        at = self._at + len(self.turn.staged)
        return self._steps[at] if self.turn.asked and self._steps[at].seat == YOU else None

    def table_question(self) -> Question:
        if self.snapshot.done:
            then = self._table.lesson.then
            onward = (
                say("On to {game}", game=preset(then).name) if then else say("Play a real game")
            )
            choices = [choice(onward, "again", answer=True), choice(say("Leave"), "quit")]
            text = self._table.lesson.moral
            return Question(Kind.END, "learnt", say("WELL DONE"), text, choices, urgent=True)
        if not (step := self._step):
            return Question(Kind.WAITING, "watch", say("LESSON"), say("The others are playing."))
        own = [at for at, other in enumerate(self._steps) if other.seat == YOU]
        number = own.index(self._at + len(self.turn.staged)) + 1
        title = say("LESSON: STEP {number} OF {steps}", number=number, steps=len(own))
        asked, move = super().table_question(), move_of(step, self.own_view())
        position, is_offer = self.own_view().position, move in self.own_view().offers
        label = words_of(position.rules).label(position, move) if is_offer else label_of(move)
        usual = (each for each in asked.choices if each.command == str(move))
        button = choice(label, str(move)) if self.own_view().phase == "play" else next(usual)
        choices, text = [button, HINT], step.task
        return asked._replace(title=title, text=text, brief="", choices=choices, suggested=0)

    def typed_choices(self) -> Sequence[Choice]:
        return self.question().choices

    def welcomes(self, command: str) -> bool:
        verb, _, rest = command.partition(" ")
        return self._as_the_step(legal_readings(self.own_view(), verb, rest)) is not None

    def follow(self, snapshot: Snapshot) -> bool:
        self._at = self._table.at
        is_new = super().follow(snapshot)
        self._explain()
        return is_new

    def intercept(self, word: str) -> bool:
        if word == "quit" or (word == "again" and self.snapshot.done):
            self.quit("again" if word == "again" else "menu")
        elif word == "menu":
            ask(
                self,
                say("MENU"),
                say("The lesson waits for you."),
                choice(say("Rules"), "rules"),
                _LEAVE,
            )
        elif word == "hint":
            self.dialogue.tell(self._point_out())
        elif word not in _HARMLESS:
            raise RummyError(
                say("'{word}' is for a real table. To leave the lesson, type quit.", word=word)
                if self.manners.is_typed_at
                else say("That is for a real table. To leave the lesson, open the menu.")
            )
        return word not in _HARMLESS

    def play(self, verb: str, rest: str) -> None:
        if not self._step:
            raise IllegalMove(sentences(self._point_out()))
        try:
            meant = readings(self.own_view(), verb, rest)
        except IllegalMove:
            self._point_out()  # The refusal says what is wrong, and the cursor shows what is right.
            raise
        if not (move := self._as_the_step(meant)):
            raise IllegalMove(
                sentences(say("That is legal, but not this step."), self._point_out())
            )
        self.make(move)
        self._explain()

    def _as_the_step(self, moves: Iterable[Move]) -> Move | None:
        """Return the first of the moves that does what this step asks for."""
        if not (step := self._step):
            return None
        wanted = move_of(step, self.own_view())
        return next((move for move in moves if self._does_as(move, wanted)), None)

    def _does_as(self, move: Move, wanted: Move) -> bool:
        view = self.own_view()
        same_cards = sorted(view.after(move).hand) == sorted(view.after(wanted).hand)
        return type(move) is type(wanted) and same_cards

    def _point_out(self) -> Part:
        if not (step := self._step):
            return (
                say("This lesson is over.")
                if self.snapshot.done
                else say("The others are playing.")
            )
        self.suggest(move := move_of(step, self.own_view()))
        return self.manners.to_make_the_move(str(move))

    def _explain(self) -> None:
        at = self._at + len(self.turn.staged)
        if (step := self._step) and at >= self._told:
            self._told = at + 1
            self.story.add(*([styled(step.why, "title")] if step.why else []))
