"""A person's stay at one table: what they know, and what their commands do."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from p2p_rummy.bots.advice import advise
from p2p_rummy.console import pages, questions
from p2p_rummy.console.cells import Line, line, styled, with_cards
from p2p_rummy.console.commands import Command, parse_commands
from p2p_rummy.console.hand import Hand
from p2p_rummy.console.narration import Story, notice_line
from p2p_rummy.console.questions import choice
from p2p_rummy.console.readings import readings
from p2p_rummy.console.scene import Choice, Front, Question, Scene
from p2p_rummy.console.turn import Turn
from p2p_rummy.errors import IllegalMove, NotationError, RummyError
from p2p_rummy.log.state import Readying
from p2p_rummy.node.pump import Node
from p2p_rummy.node.sitting import Sitting
from p2p_rummy.node.snapshot import Snapshot
from p2p_rummy.rules.cards import parse_cards
from p2p_rummy.rules.moves import Move
from p2p_rummy.rules.view import View
from p2p_rummy.text import listing, same_name

PREFERENCES = {
    "colours": ("four_colours", "Four-colour suits"),
    "bell": ("bell", "Bell"),
    "mouse": ("mouse", "Mouse"),
    "ask": ("always_ask", "Always ask me May I"),
    "ascii": ("ascii", "ASCII only"),
}
_YES = {"mayi", "allow", "ready", "admit", "goon", "again", "discard"}
_NO = {"pass", "take", "refuse", "wait", "back"}
_GOODBYE_S = 4.0


class Session(Scene):
    """All but the keys and the painting, which `TableScene` adds."""

    def __init__(self, sitting: Sitting, front: Front) -> None:
        super().__init__()
        self._front = front
        self.node = Node(sitting, self._update)
        self.snapshot = self.node.snapshot
        self.turn = Turn(self.snapshot, self._send)
        self.hand = Hand()
        self.aside: Question | None = None  # a question of the console's own, such as "which?"
        self.again = False
        self._story = Story(self.events, merge=front.full_screen)
        self._chained: list[Command] = []
        self._deal: bytes | None = None
        self._sorted_by = ""
        self._asked: object = None
        self._question: Question | None = None

    def question(self) -> Question:
        if self._question is None:
            self._question = self.aside or self._table_question()
        return self._question

    def enter(self, text: str) -> bool:
        self.message, self._chained = [], []
        try:
            self._chained = parse_commands(text)
            self._run_chain()
        except RummyError as error:
            self._refuse(error)
            return False
        finally:
            self.refresh()
        return True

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
                self._sort_as_preferred(staged)

    def can_take(self, text: str) -> bool:
        try:
            verbs = [command.verb for command in parse_commands(text)[:1]]
        except RummyError:
            verbs = ["help"]
        if verbs in (["say"], ["help"], ["quit"]) and self.snapshot.charter:
            return not self.turn.sending
        waiting_in_lobby = bool(self.snapshot.roster) and verbs in (
            ["unready"],
            ["kick"],
            ["rules"],
        )
        return waiting_in_lobby or self.question().urgent

    def quit(self) -> None:
        self.node.stop(_GOODBYE_S if self.snapshot.done else 0.0)

    def _table_question(self) -> Question:
        snapshot, always_ask = self.snapshot, self._front.settings.always_ask
        if not snapshot.state:
            return questions.lobby_question(snapshot)
        return questions.table_question(
            snapshot, snapshot.state, self.turn, self.hand.meant, always_ask
        )

    def _update(self, snapshot: Snapshot) -> None:
        state = snapshot.state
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
                self._refuse(IllegalMove(notice.text))
            else:
                self._story.add(notice_line(notice))
                self.rings += notice.kind in ("nudge", "alert")
        self.turn.follow(snapshot, self._front.settings.always_ask)
        self.refresh()
        asked = self._table_question()
        if asked.id != self._asked:
            self._asked = asked.id
            if asked.urgent:
                self.message = []
            if self.aside and self.aside.urgent and not self.turn.asked:
                self.aside = self._question = None
        if self._chained:
            try:
                self._run_chain()
            except RummyError as error:
                self._refuse(error)
            self.refresh()
        self.changed()

    def _refuse(self, error: RummyError) -> None:
        # Advice on how to write something shows it as it is typed.
        text = str(error) if isinstance(error, NotationError) else with_cards(str(error))
        self.message, self._chained = styled(text, "refusal"), []

    def _send(self, moves: Sequence[Move], step: int) -> None:
        self.node.do(lambda sitting: sitting.play(moves, step))

    def _run_chain(self) -> None:
        """A move that is chained behind a draw waits for the card."""
        while self._chained:
            view = self.turn.view
            own_turn = view is not None and view.position.turn == view.seat
            if self._chained[0].is_move and own_turn and not self.turn.asked:
                return
            command = self._chained.pop(0)
            self._run(command)
            self.refresh()
            if self.aside:
                self._chained = []

    def _run(self, command: Command) -> None:
        verb, rest = command
        question, aside = self.question(), self.aside
        if verb in ("yes", "no", "choose"):
            self._run(parse_commands(self._chosen(question, verb, rest).command)[0])
            return
        self.aside = None
        if command.is_move:
            self._move(verb, rest, aside)
        elif verb != "back":
            action: Callable[[str], None] = getattr(self, f"_do_{verb}")
            action(rest)

    def _chosen(self, question: Question, verb: str, number: str) -> Choice:
        if verb == "choose":
            if not 1 <= int(number) <= len(question.choices):
                raise RummyError(f"There is no choice {number}. Type help for what you can do.")
            return question.choices[int(number) - 1]
        if not self.aside and self.turn.may_answer and question.title in ("MAY I?", "WAITING"):
            return choice("", "mayi" if verb == "yes" else "pass")
        fitting = [
            c for c in question.choices if c.command.split()[0] in (_YES if verb == "yes" else _NO)
        ]
        if len(fitting) != 1 or question.title == "YOUR TURN":
            raise RummyError("Nothing is waiting for a yes or a no. Type help for what you can do.")
        return fitting[0]

    def _view(self) -> View:
        if self.turn.view:
            return self.turn.view
        raise IllegalMove(
            "You have no cards just now." if self.snapshot.seat else "You are only watching."
        )

    def _move(self, verb: str, rest: str, aside: Question | None) -> None:
        view = self._view()
        if verb in ("mayi", "pass") and self.turn.may_answer:
            self.turn.answer(verb == "mayi")
            return
        move, *others = readings(view, verb, rest)
        doubt = self.turn.doubt(move)
        if others:
            self.aside = questions.which_question([move, *others])
        elif doubt and not (aside and aside.id == move):
            choices = [choice("Keep it", "back"), choice("Discard it anyway", str(move))]
            self.aside = Question(
                move, "ARE YOU SURE?", with_cards(f"{doubt} Discard it?"), choices, True
            )
        else:
            self.turn.make(move)

    def _ask(self, title: str, text: str, *choices: Choice) -> None:
        self.aside = Question(title, title, line(text), [choice("Back", "back"), *choices])

    def _tell(self, text: Line) -> None:
        self.message = styled(text, "title")

    def _sort_as_preferred(self, view: View) -> None:
        deal = view.position.deal
        only_sets = deal is not None and all(need.kind == "set" for need in deal.contract)
        preferred = self._front.settings.sort
        self._sorted_by = preferred if preferred != "auto" else "rank" if only_sets else "suit"
        self.hand.sort(self._sorted_by, view.position.rules)
        self.hand.cursor = 0

    # One method for each command that is not a move

    def _do_undo(self, _: str) -> None:
        self.turn.undo()

    def _do_hint(self, _: str) -> None:
        view = self._view()
        if not self.turn.asked:
            raise RummyError("Hints come when it is your move.")
        move, reason = advise(view)
        self._tell(with_cards(f"Hint: {move}, because {reason}."))

    def _do_sort(self, rest: str) -> None:
        view, by = self._view(), rest.lower().removeprefix("by ")
        if by == "suit" or by == "rank" or by == "auto":
            self._front.change_settings(replace(self._front.settings, sort=by))
            self._sort_as_preferred(view)
        elif by:
            raise RummyError(
                "Type 'sort suit' or 'sort rank', or 'sort auto' to suit the contract."
            )
        else:
            before = list(self.hand.shown)
            self.hand.sort(self._sorted_by, view.position.rules)
            if self.hand.shown == before:
                self._sorted_by = "rank" if self._sorted_by == "suit" else "suit"
                self.hand.sort(self._sorted_by, view.position.rules)
        self._tell(line(f"Sorted by {self._sorted_by}."))

    def _do_move(self, rest: str) -> None:
        words, held = rest.split(), [place.card for place in self.hand.shown]
        cards = parse_cards(words[0]) if len(words) > 1 and words[-1].isdecimal() else ()
        if len(cards) != 1 or cards[0] not in held:
            raise RummyError("Name one of your cards and its new place, like this: move 9H 3")
        self.hand.move(held.index(cards[0]), int(words[-1][:3]) - 1)
        self._tell(line("Moved ", cards[0], "."))

    def _do_table(self, _: str) -> None:
        state, view = self.snapshot.state, self.turn.view
        position = view.position if view else state and (state.position or state.last_hand)
        if not state or not position:
            raise RummyError("No cards have been dealt yet.")
        self.page = pages.table_page(state, position, self.snapshot.seat)
        if view:
            self.page.append(pages.cards_line([place.card for place in self.hand.shown]))

    def _do_say(self, text: str) -> None:
        if not text:
            raise RummyError("Type what you want to say after it, like this: say hello")
        self._do_nudge("", text)

    def _do_nudge(self, _: str, text: str = "") -> None:
        if not self.snapshot.seat:
            raise RummyError("Only those who have a seat can talk.")
        self.node.do(lambda sitting: sitting.say(text))

    def _do_score(self, _: str) -> None:
        if not self.snapshot.state:
            raise RummyError("The game has not begun, so there is no score yet.")
        self.page = pages.score_page(self.snapshot.state, self.snapshot.seat)

    def _do_rules(self, _: str) -> None:
        if charter := self.snapshot.charter:
            self.page = pages.rules_page(charter.rules)

    def _do_help(self, _: str) -> None:
        self.page = pages.help_page(self._table_question(), with_keys=self._front.full_screen)

    def _do_ready(self, _: str) -> None:
        state = self.snapshot.state
        if state and not (isinstance(state.stage, Readying) and self.turn.asked):
            raise RummyError("Nobody is waiting for you to be ready just now.")
        self.turn.await_answer()
        self.node.do(lambda sitting: sitting.set_ready(True))

    def _do_unready(self, _: str) -> None:
        self.node.do(lambda sitting: sitting.set_ready(False))

    def _do_admit(self, _: str, yes: bool = True) -> None:
        if not self.snapshot.knocks:
            raise RummyError("Nobody is at the door.")
        link = self.snapshot.knocks[0].link
        self.node.do(lambda sitting: sitting.answer_knock(link, yes))

    def _do_refuse(self, _: str) -> None:
        self._do_admit("", yes=False)

    def _do_kick(self, name: str) -> None:
        roster = self.snapshot.roster
        if not roster or self.snapshot.seat != 1:
            raise RummyError(
                "Only the table's opener can send someone away, and only in the lobby."
            )
        opener, *others = roster.charter.players
        guests = {str(n): p for n, p in enumerate(others, 2) if p.link != opener.link}
        named = guests.get(name) or next(
            (p for p in guests.values() if same_name(p.name, name)), None
        )
        if named:
            self.node.do(lambda sitting: sitting.send_away(named.link))
        else:
            choices = (Choice(line(player.name), f"kick {seat}") for seat, player in guests.items())
            self._ask("SEND AWAY", "Who should leave this table?", *choices)

    def _do_goon(self, _: str) -> None:
        state = self.snapshot.state
        late = [item.seat for item in questions.overdue(self.snapshot, state)] if state else []
        if not late:
            raise RummyError("Nobody has been missing for long enough to go on without them.")
        self.node.do(lambda sitting: sitting.give_up_on(late))

    def _do_wait(self, _: str) -> None:
        self.node.do(lambda sitting: sitting.give_up_on(()))
        self._tell(line("Waiting. Play goes on by itself when they are back."))

    def _do_again(self, _: str) -> None:
        if not (self.snapshot.state and self.snapshot.state.ended and self.snapshot.seat):
            raise RummyError("This game is not over yet.")
        self.again = True
        self.quit()

    def _do_menu(self, _: str) -> None:
        labels = {
            "sort": "Sort",
            "score": "Score",
            "rules": "Rules",
            "set": "Settings",
            "quit": "Leave",
        }
        self._ask("MENU", "The game goes on meanwhile.", *(choice(v, k) for k, v in labels.items()))

    def _do_set(self, rest: str) -> None:
        name, _, value = rest.lower().replace("colors", "colours").partition(" ")
        if name:
            if name not in PREFERENCES or value not in ("on", "off"):
                raise RummyError(f"Type set, then {listing(PREFERENCES, 'or')}, then on or off.")
            settings = replace(self._front.settings, **{PREFERENCES[name][0]: value == "on"})
            self._front.change_settings(settings)
            self._tell(line(f"{PREFERENCES[name][1]}: {value}."))
            return
        choices = []
        for word, (field, label) in PREFERENCES.items():
            now, then = ("on", "off") if getattr(self._front.settings, field) else ("off", "on")
            choices.append(Choice(line(f"{label}: {now}"), f"set {word} {then}"))
        self._ask("SETTINGS", "Choose one to switch it. It is remembered.", *choices)

    def _do_quit(self, how: str) -> None:
        snapshot = self.snapshot
        if how.lower() in ("for good", "forever") and snapshot.state and snapshot.seat:
            self.node.do(Sitting.leave_for_good)
            self.node.stop(_GOODBYE_S)
        elif not snapshot.state or not snapshot.seat or snapshot.done:
            self.quit()
        elif how.lower() == "later":
            self.node.do(lambda sitting: sitting.say("I'm stepping away, and mean to come back."))
            self.quit()
        else:
            later, good = (
                choice("Come back later", "quit later"),
                choice("Leave for good", "quit for good"),
            )
            text = (
                "Your seat and cards wait for you, unless the others all agree to go on. "
                "If you leave for good, you forfeit."
            )
            self._ask("LEAVE THE TABLE?", text, later, good)
