"""One seat's decisions in a log, judged on what that seat could know at the time."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from p2p_rummy.bots import tactics
from p2p_rummy.bots.coach.claims.turn import in_words
from p2p_rummy.bots.coach.reasons import claims_for, in_sentences
from p2p_rummy.bots.judgement.games import judgement_of
from p2p_rummy.errors import RummyError
from p2p_rummy.log.audit import Finding, audit
from p2p_rummy.log.entries import Entry, Step
from p2p_rummy.log.state import State
from p2p_rummy.rules import engine
from p2p_rummy.rules.cards import spell
from p2p_rummy.rules.catalogue import parse_move
from p2p_rummy.rules.game import Namer
from p2p_rummy.rules.moves import Discard, Move, Pass
from p2p_rummy.rules.view import View
from p2p_rummy.store.logfile import checked_lines
from p2p_rummy.store.stand_in import StandInRecord
from p2p_rummy.text import Phrase, count, listing, separated

MISTAKES_SHOWN = 5
_CLOSE_CALL = 0.4  # A cost below this share of an average card's points is not a mistake.


class Mistake(NamedTuple):
    view: View
    played: Move
    better: Move
    why: str
    cost: float  # The cost is in points.


class Review:
    """A review checks a log, and finds one seat's costliest mistakes in it.

    `on_read` is told each line's size as the log is checked and judged.
    """

    def __init__(self, log: Path, seat: int, on_read: Callable[[int], None] | None = None) -> None:
        self.seat, self.decisions, self.mistakes = seat, 0, list[Mistake]()
        self._hands, self._unshown = set[int](), set[int]()
        self._moves: list[tuple[State, Move]] = []
        self._stand_in, self._stood_in = StandInRecord(log), 0
        self._finding = audit(checked_lines(log, on_read), self._observe)
        self.state = _reviewable(self._finding, seat)
        self._judge_hand(self.state)
        if self._finding.verdict == "damaged" and not self.decisions:
            raise RummyError(f"No whole deal comes before the damage. {self._finding.reason}")

    @property
    def coverage(self) -> str:
        """The coverage says in words what the review covers, and what it can't cover."""
        said = [
            f"It covers {count(self.decisions, 'decision')} in {count(len(self._hands), 'deal')}."
        ]
        if self._stood_in:
            said.append(f"It leaves out {count(self._stood_in, 'move')} that a stand-in made.")
        if self._unshown:
            deals = f"deal{'s' if len(self._unshown) > 1 else ''} {listing(sorted(self._unshown))}"
            said.append(
                f"It can't cover {deals}, as the log does not show all of this seat's cards."
            )
        if self._finding.verdict == "damaged":
            said.append(f"It stops where the log is damaged. {self._finding.reason}")
        elif self._finding.verdict != "fair":
            said.append(f"The log is '{self._finding.verdict}': {self._finding.reason}")
        return " ".join(said)

    @property
    def warning(self) -> str:
        """The warning says why moves that were not the person's may be judged. It may be empty."""
        problem = self._stand_in.problem
        return problem and f"Any moves of a stand-in are judged as the player's own. {problem}"

    def _observe(self, before: State, step: Step, after: State) -> None:
        for entry in step.lines:
            if isinstance(entry, Entry) and entry.seat == self.seat and "move" in entry.body:
                if self._stand_in.played(self.seat, before.step):
                    self._stood_in += 1
                else:
                    self._moves.append((before, parse_move(str(entry.body["move"]))))
        if before.position and not after.position:
            self._judge_hand(after if after.deck.base == before.deck.base else before)

    def _judge_hand(self, end: State) -> None:
        """Judge the seat's moves in the hand that has just ended.

        That can't be done sooner, because only now does the log show which cards the seat held.
        """
        moves, self._moves = self._moves, []
        for state, move in moves:
            slots = state.in_play.slots(self.seat)
            if not all(slot in end.deck.shown for slot in slots):
                self._unshown.add(state.hand)
                continue
            position = engine.turn_up(state.in_play, {slot: end.deck.shown[slot] for slot in slots})
            view = View(self.seat, position, state.deck.faces, state.standing.scores)
            if not (view.phase == "offer" and isinstance(move, Pass) and view.passes_unasked):
                self._hands.add(state.hand)
                self.decisions += 1
                self.mistakes += mistakes_in(view, move, state.name)
        self.mistakes = sorted(self.mistakes, key=lambda mistake: -mistake.cost)[:MISTAKES_SHOWN]


def _reviewable(finding: Finding, seat: int) -> State:
    if not finding.state:
        raise RummyError("Nothing can be reviewed. ", finding.reason)
    if seat not in finding.state.charter.seats:
        raise RummyError(
            f"That game has no seat {seat}. {seat_choices(finding.state.charter.names)}"
        )
    return finding.state


def seat_choices(names: tuple[str, ...]) -> str:
    seats = listing((f"{seat} for {name}" for seat, name in enumerate(names, 1)), "or")
    return f"Give --seat {seats}."


def mistakes_in(view: View, played: Move, name: Namer) -> Iterator[Mistake]:
    """Yield one mistake if the move was clearly worse than the best.

    To miss a way out, or to throw a card that puts the next player out, is never a close call.
    """
    judgement = judgement_of(view)
    best = judgement.options()[0]
    if best.moves[0] == played or not view.allows(played):
        return
    own, least = judgement.of_move(played), _CLOSE_CALL * judgement.unit
    missed_out = own.features and not best.features and not tactics.after_all(view, best.moves).hand
    gave_away = isinstance(played, Discard) and own.is_ruled_out and not best.is_ruled_out
    if (cost := best.worth - own.worth) >= least or missed_out or gave_away:
        why = in_sentences(claims_for(judgement, best, [own]), name)
        yield Mistake(view, played, best.moves[0], why, max(cost, least))


def headline(review: Review) -> str:
    return f"Review of {review.state.name(review.seat)}'s play at {review.state.charter.name}"


def paragraphs(review: Review) -> list[list[str]]:
    told = [[f"{review.coverage} {review.warning}".strip()]]
    for number, mistake in enumerate(review.mistakes, 1):
        view, cost = mistake.view, count(round(mistake.cost), "point")
        turn = (view.turns - 1) // (len(view.others) + 1) + 1
        told.append(
            [
                f"{number}. Deal {view.position.hand}, round {turn}: about {cost}",
                *position_lines(view),
                Phrase("Played: ", in_words(mistake.played)),
                Phrase("Better: ", in_words(mistake.better), ", because ", mistake.why, "."),
            ]
        )
    if review.decisions and not review.mistakes:
        told.append(["No decision was clearly worse than the best. Well played!"])
    return told


def position_lines(view: View) -> list[str]:
    hand = sorted(view.hand, key=lambda card: card if view.collects_sets else card[::-1])
    lines: list[str] = [Phrase("Hand: ", spell(hand))]
    if contract := view.position.contract_to_make(view.seat):
        lines.append(f"Needed: {contract}")
    if melds := view.position.melds:
        each = (Phrase(f"Meld {n}: ", spell(meld.cards), ".") for n, meld in enumerate(melds, 1))
        lines.append(separated(each, " "))
    held = (f"{view.held(s)}{' (down)' if view.is_down(s) else ''}" for s in view.others)
    top = Phrase("Discard: ", view.top, ". ") if view.top and view.phase != "play" else ""
    if view.position.rules.terms.spread_pile and view.top:
        top = Phrase("Discards: ", spell(view.position.discards), ". ")
    if view.knock_limit is not None:
        return [*lines, Phrase(top, f"Cards in the stock: {view.stock_size}")]
    return [*lines, Phrase(top, f"Cards in the other hands: {listing(held)}")]
