"""Gin Rummy beside OpenSpiel's, move by move, and the time that it takes to score an ending.

Both engines get the same cards and the same moves. At each decision they are asked what is legal,
and at the end for the score. A disagreement is either one of the known differences, which are
counted, or a fault, which makes `python -m benchmarks.gin` exit 1.
"""

import argparse
import csv
import random
import statistics
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum
from pathlib import Path
from typing import Any

from benchmarks.measure import cpu_s, percentile, report
from p2p_rummy import Card, Move, Rules, View, load_rules, parse_cards, parse_move
from p2p_rummy.rules import engine
from p2p_rummy.rules.cards import PACK
from p2p_rummy.rules.games.gin.showdown import defend
from p2p_rummy.rules.judge import judge_cases
from p2p_rummy.rules.moves import Discard, Draw, Pass, Take
from p2p_rummy.rules.position import Phase, Position
from p2p_rummy.rules.scoring import hand_points

try:
    import pyspiel
    from pyspiel import gin_rummy as spiel
except ImportError:
    pyspiel = None

ENDINGS = Path(__file__).parents[1] / "tests/rules/games/gin-endings.tsv"
# OpenSpiel numbers the cards in this order. A card's number is also the action that discards it.
CARDS = [Card(rank, suit) for suit in "SCDH" for rank in range(1, 14)]
NUMBERS = {card: number for number, card in enumerate(CARDS)}
MOST_MOVES = 400  # No hand is this long in OpenSpiel, which allows 29 draws and 50 takes.
MOST_TAKES = 50


class Known(Enum):
    """Each of these is something that OpenSpiel does and we don't."""

    THROWS_BACK = "lets the card just taken be thrown back"
    KNOCKS_BACK = "lets the card just taken be a knock's discard"
    # It melds all eleven cards first, and then drops the dearest card that is left over.
    MISSES_A_KNOCK = "refuses a knock that its own count allows"
    TIE = "gives a tie to nobody"
    LAST_DECISION = "has one more decision at the end of the stock"
    LAST_KNOCK = "allows a knock there, by taking the last discard"
    FIFTY_TAKES = "ends a hand at its 50th take"
    LONG_RUN = "has no run of over five cards, and splits one"


class Disagreement(Exception):
    """The engines differ in a way that is not known."""


def agree(what: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise Disagreement(f"{what}: we have {ours}, and OpenSpiel has {theirs}")


def numbered(cards: Iterable[Card]) -> list[int]:
    return [NUMBERS[card] for card in cards]


def knock(card: int, melds: Iterable[Iterable[int]]) -> Move:
    laid = ", ".join(" ".join(str(CARDS[number]) for number in meld) for meld in melds)
    return parse_move(f"knock {CARDS[card]}" + (f" with {laid}" if laid else ""))


class TwinHand:
    """One hand is played in both engines. Seat 1 is OpenSpiel's player 0, and does not deal."""

    def __init__(self, rules: Rules, game: Any, finder: Any, seed: int) -> None:
        self.rng, self.finder = random.Random(seed), finder
        self.differences = Counter[Known]()
        self.decisions = 0
        self.ending = "void"
        # A seat knocks once its deadwood is this low. One that waits for gin often undercuts.
        self.knocks_at = {seat: self.rng.choice([0, 4, 10, 10]) for seat in (1, 2)}
        self.only_takes = self.rng.random() < 0.005
        self.taken: int | None = None
        self.takes = 0
        self.ours = engine.deal_hand(rules, 1, {1: 1, 2: 1}, 2, self.rng.sample(PACK, len(PACK)))
        self.theirs = game.new_initial_state()
        for card in (*self.ours.cards(1), *self.ours.cards(2), *self.ours.discards):
            self.theirs.apply_action(NUMBERS[card])

    @property
    def view(self) -> View:
        return View(self.ours.turn, self.ours, PACK, (0, 0))

    def play(self) -> None:
        for _ in range(MOST_MOVES):
            if self.ours.phase is Phase.OVER:
                return self._compare_the_end()
            if self.theirs.is_terminal():
                agree("The takes that end a hand", MOST_TAKES, self.takes)
                self.differences[Known.FIFTY_TAKES] += 1
                self.ending = "cut short"
                return None
            self._compare_the_table()
            if self.ours.phase is Phase.PLAY:
                self._end_the_turn()
            else:
                self._start_the_turn()
        raise Disagreement("The hand does not end")

    def _move(self, move: Move) -> None:
        self.ours = engine.settle(engine.play(self.ours, self.ours.turn, move), tuple)

    def _compare_the_table(self) -> None:
        view, theirs = self.view, self.theirs
        self.decisions += 1
        agree("The turn", view.turn - 1, theirs.current_player())
        agree("The hand", sorted(numbered(view.hand)), sorted(theirs.hands()[view.turn - 1]))
        agree("The stock", view.stock_size, theirs.stock_size())
        agree("The limit", view.knock_limit, theirs.knock_card())

    def _start_the_turn(self) -> None:
        view = self.view
        actions = {
            Take(): spiel.DRAW_UPCARD_ACTION,
            Draw(): spiel.DRAW_STOCK_ACTION,
            Pass(): spiel.PASS_ACTION,
        }
        legal = [move for move in actions if view.allows(move)]
        agree("The ways to start", [actions[move] for move in legal], self.theirs.legal_actions())
        hand, top = numbered(view.hand), NUMBERS[view.top]
        gain = self.finder.min_deadwood(hand) - self.finder.min_deadwood([*hand, top])
        wants_it = self.only_takes or gain > 6 or self.rng.random() < 0.1
        move = legal[0] if wants_it else legal[-1]
        self.taken = top if move == Take() else None
        self.takes += move == Take() and view.phase == "draw"
        self.theirs.apply_action(actions[move])
        if move == Draw():
            self.theirs.apply_action(NUMBERS[self.ours.stock[0]])
        self._move(move)

    def _end_the_turn(self) -> None:
        view = self.view
        hand = numbered(view.hand)
        discards = {card for card in hand if view.allows(Discard(CARDS[card]))}
        theirs = set(self.theirs.legal_actions()) - {spiel.KNOCK_ACTION}
        self.differences[Known.THROWS_BACK] += self.taken in theirs
        agree("The discards", discards, theirs - {self.taken})
        left = {c: self.finder.min_deadwood([o for o in hand if o != c]) for c in sorted(discards)}
        knocks = [c for c in self._compare_knocks(left) if left[c] <= self.knocks_at[view.seat]]
        if knocks and not self.only_takes:
            self._knock(self.rng.choice(knocks))
            return
        is_careless = self.rng.random() < 0.05
        card = self.rng.choice(list(left)) if is_careless else min(left, key=left.__getitem__)
        self.theirs.apply_action(card)
        self._move(Discard(CARDS[card]))

    def _compare_knocks(self, left: dict[int, int]) -> list[int]:
        """Return the discards with which both engines allow a knock.

        `left` has the deadwood that each legal discard would leave, as OpenSpiel counts it.
        """
        view = self.view
        ours = {NUMBERS[move.card] for move in view.offers}
        if misses := [card for card in left if left[card] > view.knock_limit]:
            nearest = min(misses, key=left.__getitem__)
            melds = self.finder.best_meld_group([c for c in numbered(view.hand) if c != nearest])
            agree("The nearest miss", view.allows(knock(nearest, melds)), False)
        if spiel.KNOCK_ACTION not in self.theirs.legal_actions():
            agree("The knocks, by its count", ours, set(left) - set(misses))
            self.differences[Known.MISSES_A_KNOCK] += bool(ours)
            return []
        theirs = set(self.theirs.child(spiel.KNOCK_ACTION).legal_actions())
        self.differences[Known.KNOCKS_BACK] += self.taken in theirs
        agree("The knocks", ours, theirs - {self.taken})
        return sorted(ours)

    def _knock(self, card: int) -> None:
        """Lay melds that OpenSpiel allows, at random, and ask both after each if it is enough."""
        self.theirs.apply_action(spiel.KNOCK_ACTION)
        self.theirs.apply_action(card)
        melds: list[list[int]] = []
        for _ in range(4):  # Ten cards make three melds at most.
            self.decisions += 1
            actions = self.theirs.legal_actions()
            is_enough = spiel.PASS_ACTION in actions
            agree(f"'{knock(card, melds)}'", self.view.allows(knock(card, melds)), is_enough)
            more = {
                action: self.finder.int_to_meld[action - spiel.MELD_ACTION_BASE]
                for action in actions
                if action != spiel.PASS_ACTION
            }
            if not more or (is_enough and self.rng.random() < 0.1):
                break
            # Long melds are favoured, or few of the hands that hold gin would lay it.
            action = self.rng.choices(list(more), [10 ** len(m) for m in more.values()])[0]
            melds.append(more[action])
            self.theirs.apply_action(action)
        self.theirs.apply_action(spiel.PASS_ACTION)
        self._move(knock(card, self._with_long_runs(melds)))

    def _with_long_runs(self, melds: list[list[int]]) -> list[list[int]]:
        """Join the runs that follow on from each other, as a person would lay them."""
        joined: list[list[int]] = []
        for meld in sorted(melds):
            if joined and self.finder.is_suit_meld(joined[-1] + meld):
                joined[-1] = joined[-1] + meld
            else:
                joined.append(meld)
        self.differences[Known.LONG_RUN] += len(joined) < len(melds)
        return joined

    def _compare_the_end(self) -> None:
        points, knocker = hand_points(self.ours), self.ours.went_out
        if not knocker:
            agree("The phase after a void hand", spiel.WALL, self.theirs.current_phase())
            self.differences[Known.LAST_DECISION] += 1
            self.differences[Known.LAST_KNOCK] += spiel.KNOCK_ACTION in self.theirs.legal_actions()
            self.theirs.apply_action(spiel.PASS_ACTION)
            agree("The score", list(points.values()), self.theirs.returns())
            return
        defender = 3 - knocker
        won = int(best_returns(self.theirs)[knocker - 1])
        self.ending = "undercut" if won <= 0 else "knock" if self.ours.hands[knocker] else "gin"
        if not won:
            self.differences[Known.TIE] += 1
            won = -spiel.DEFAULT_UNDERCUT_BONUS
        agree("The score", points, {knocker: max(won, 0), defender: max(-won, 0)})


def best_returns(state: Any) -> list[float]:
    """Return OpenSpiel's scores after the best of all the defender's plays."""
    defender, waiting, seen, ends = state.current_player(), [state], set(), []
    while waiting:
        state = waiting.pop()
        for child in map(state.child, state.legal_actions()):
            key = frozenset(child.hands()[defender]), child.finished_layoffs()
            if child.is_terminal():
                ends.append(child.returns())
            elif key not in seen:
                seen.add(key)
                waiting.append(child)
    return list(max(ends, key=lambda returns: returns[defender]))


def compare(preset: str, hands: int, finder: Any) -> tuple[list[Position], bool]:
    """Play that many hands. Return those that ended in a knock, and whether all of them agreed."""
    rules = load_rules(preset)
    game = pyspiel.load_game("gin_rummy", {"oklahoma": preset == "oklahoma"})
    differences, endings = Counter[Known](), Counter[str]()
    knocked, decisions, faults = [], 0, 0
    for seed in range(hands):
        hand = TwinHand(rules, game, finder, seed)
        try:
            hand.play()
        except Disagreement as fault:
            print(f"{rules.name}, seed {seed}. {fault}.")
            faults += 1
            continue
        differences += hand.differences
        endings[hand.ending] += 1
        decisions += hand.decisions
        if hand.ours.went_out:
            knocked.append(hand.ours)
    figure = f"{hands - faults} of {hands}, {decisions} decisions"
    report(f"{rules.name}: hands on which OpenSpiel agrees", figure)
    report("  How they ended", ", ".join(f"{n} {how}" for how, n in endings.most_common()))
    for known in Known:
        report(f"  It {known.value}", str(differences[known]))
    return knocked, not faults


def hard_endings() -> list[Position]:
    cases = []
    for row in csv.DictReader(ENDINGS.read_text().splitlines(), delimiter="\t"):
        melds = row["knocker_melds"].replace(" |", ",")
        held = f"{melds.replace(',', '')} {row['knocker_unmelded'].strip('-')}"
        thrown = min(set(PACK) - set(parse_cards(f"{held} {row['defender']}")))
        hands, moves = [f"{held} {thrown}", row["defender"]], [f"1 knock {thrown} with {melds}"]
        cases.append({"rules": "gin", "drawn": True, "hands": hands, "moves": moves})
    return [ruling.position for ruling in judge_cases({"case": cases})]


def scoring_s(position: Position) -> float:
    defend.cache_clear()
    return cpu_s(lambda: hand_points(position))


def min_deadwood_s(position: Position, finder: Any) -> float:
    """Time OpenSpiel on the defender's hand. It finds no lay-offs, and so does less than we do."""
    hand, calls = numbered(position.cards(3 - position.went_out)), 10
    return cpu_s(lambda: [finder.min_deadwood(hand) for _ in range(calls)]) / calls


def time_scoring(label: str, positions: Sequence[Position], finder: Any) -> None:
    """Each ending's time is its median over three passes, so the worst is no mere hiccup."""
    passes = [
        [(scoring_s(end), min_deadwood_s(end, finder) if finder else 0.0) for end in positions]
        for _ in range(3)
    ]
    ours, theirs = (
        [statistics.median(pair[side] for pair in pairs) for pairs in zip(*passes, strict=True)]
        for side in (0, 1)
    )
    figures = {"mean": statistics.mean, "p99": lambda times: percentile(times, 99), "worst": max}
    for name, of in figures.items():
        figure = f"{of(ours) * 1e6:.0f} µs"
        if finder:
            figure += f", {of(ours) / of(theirs):.1f} x min_deadwood's {of(theirs) * 1e6:.0f} µs"
        report(f"Scoring {len(positions)} {label}, {name}", figure)


def main(hands: int = 2000) -> bool:
    """Report the figures, and tell whether the two engines differed only in the known ways."""
    finder = spiel.GinRummyUtils(13, 4, 10) if pyspiel else None
    time_scoring("hard endings of Gin", hard_endings(), finder)
    if not finder:
        report("Gin against OpenSpiel", "skipped: install .[rivals]")
        return True
    knocked, gin_agrees = compare("gin", hands, finder)
    _, oklahoma_agrees = compare("oklahoma", hands // 10, finder)
    if knocked:
        time_scoring("random endings of Gin", knocked, finder)
    return gin_agrees and oklahoma_agrees


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Compare Gin with OpenSpiel's, and time it.")
    parser.add_argument("--hands", type=int, default=2000, help="Oklahoma gets a tenth as many")
    sys.exit(0 if main(parser.parse_args().hands) else 1)
