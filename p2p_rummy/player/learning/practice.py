"""A lesson's table, which takes requests and gives snapshots as a real machine does.

It runs the engine directly, and the other seats follow the lesson's script.
"""

from collections import Counter

from msgspec.structs import replace

from p2p_rummy.bots.levels import BOT_NAMES
from p2p_rummy.log.charter import Charter, Player
from p2p_rummy.log.encoding import VERSION
from p2p_rummy.log.flow import first_state
from p2p_rummy.log.state import Ended, Moving, State
from p2p_rummy.peer.requests import MakeMoves, Quit, Request
from p2p_rummy.peer.snapshot import InGame, Moment
from p2p_rummy.player.cards.readings import readings
from p2p_rummy.player.learning.lessons import YOU, Cue, Lesson
from p2p_rummy.rules import engine
from p2p_rummy.rules.cards import parse_cards
from p2p_rummy.rules.house.build import preset
from p2p_rummy.rules.moves import Move, Pass
from p2p_rummy.rules.position import Phase, Position
from p2p_rummy.rules.scoring import MAX_HANDS
from p2p_rummy.rules.view import View
from p2p_rummy.words.lines import as_text
from p2p_rummy.words.messages import say


def move_of(step: Cue, view: View) -> Move:
    verb, _, rest = step.move.partition(" ")
    return readings(view, verb, rest)[0]


class Practice:
    def __init__(self, lesson: Lesson, name: str) -> None:
        self.lesson, self.at = lesson, 0  # `at` counts the steps that have been done.
        rules = replace(preset(lesson.rules), may_i_seconds=0)
        others = [other for other in BOT_NAMES if other != name][: len(lesson.hands) - 1]
        players = (Player(n, bytes(32), bytes(32), n in others) for n in (name, *others))
        title = as_text(say("Lesson"))
        state = first_state(Charter(VERSION, title, rules, MAX_HANDS, True, tuple(players)))
        self._deck = rules.setup_for(state.deals).deck
        self._state = replace(state, stage=Moving(), dealer=lesson.dealer)
        self._moments: list[Moment] = []
        self._handled, self.is_left = 0, False
        self._become(self._deal(state))

    @property
    def is_their_move(self) -> bool:
        return bool(self._state.position) and self.lesson.steps[self.at].seat != YOU

    def handle(self, request: Request) -> None:
        self._handled += 1
        self.is_left |= isinstance(request, Quit)
        if isinstance(request, MakeMoves):
            for move in request.moves:
                self._play(YOU, move)

    def let_them_move(self) -> None:
        """Play the others' next visible move, together with the passes around it."""
        while self.is_their_move:
            step = self.lesson.steps[self.at]
            self._play(step.seat, move := move_of(step, self._view(step.seat)))
            if not isinstance(move, Pass) and self._state.in_play.phase is not Phase.OFFER:
                break

    def snapshot(self) -> InGame:
        moments, self._moments, state = tuple(self._moments), [], self._state
        return InGame(
            table="",
            now=0.0,
            seat=YOU,
            solo=True,
            handled=self._handled,
            state=state,
            view=self._view(YOU) if state.position else None,
            is_seated=True,
            asked=bool(state.position) and not self.is_their_move,
            moments=moments,
            done=state.ended,
        )

    def _deal(self, state: State) -> Position:
        lesson, rules = self.lesson, state.charter.rules
        hands = [list(parse_cards(hand)) for hand in lesson.hands]
        dealt = [
            hands[seat - 1].pop() for seat in engine.receivers(rules, state.deals, lesson.dealer)
        ]
        arranged = [*dealt, *parse_cards(f"{lesson.turned_up} {lesson.stock}")]
        deck = [*arranged, *(Counter(self._deck) - Counter(arranged)).elements()]
        return engine.deal_hand(rules, 1, state.deals, lesson.dealer, deck)

    def _view(self, seat: int) -> View:
        position = self._state.in_play
        hands = {s: h if s == seat else tuple(range(len(h))) for s, h in position.hands.items()}
        seen = replace(position, hands=hands, stock=tuple(range(len(position.stock))))
        return View(seat, seen, self._deck, self._state.standing.scores)

    def _play(self, seat: int, move: Move) -> None:
        self.at += 1
        position = engine.play(self._state.in_play, seat, move)
        # A May I that the lesson has no words for is passed for the learner.
        if (
            position.phase is Phase.OFFER
            and engine.to_move(position) == (YOU,)
            and self.is_their_move
        ):
            position = engine.play(position, YOU, Pass())
        self._become(engine.settle(position, list))

    def _become(self, position: Position) -> None:
        before = self._state
        self._state = replace(before, step=before.step + 1, position=position)
        if position.phase is Phase.OVER:
            standing = before.standing.after(position)
            over = replace(self._state, position=None, last_hand=position, standing=standing)
            self._state = replace(over, stage=Ended(), winners=(YOU,))
        view = self._view(YOU) if self._state.position else None
        self._moments.append(Moment(before, self._state, view))
