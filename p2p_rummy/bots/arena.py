"""A whole game between bots, on the engine alone: no proofs, no log and no network."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from p2p_rummy.bots.protocol import Bot
from p2p_rummy.crypto.entropy import Entropy
from p2p_rummy.rules import engine
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.playable import check_table
from p2p_rummy.rules.position import Held, Phase, Position
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.scoring import Standing
from p2p_rummy.rules.view import View, slots_to_show


class Outcome(NamedTuple):
    """The totals in seat order, and the winning seats, counted from 1."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]


def play_game(bots: Sequence[Bot], rules: Rules, seed: int = 0) -> Outcome:
    """Play a whole game with one bot in each seat, and return its outcome.

    Each bot sees only what it would at a real table. The seed fixes the cards. Raises IllegalMove
    if a bot makes an illegal move.
    """
    *_, (_, standing) = play_hands(bots, rules, seed)
    return Outcome(standing.scores, standing.winners(rules, range(1, len(bots) + 1)))


def play_hands(bots: Sequence[Bot], rules: Rules, seed: int) -> Iterator[tuple[Position, Standing]]:
    """Play a game as `play_game` does, yielding each hand's last position and the new standing."""
    check_table(rules, len(bots))
    seats, standing = range(1, len(bots) + 1), Standing((0,) * len(bots))
    dealer = seats[0]
    while not standing.is_final(rules, seats):
        entropy = Entropy(str(seed).encode()).fork("hand", standing.hands)
        position = play_hand(bots, rules, standing, entropy, dealer)
        standing, dealer = standing.after(position), engine.next_dealer(position, dealer, seats)
        yield position, standing


def play_hand(
    bots: Sequence[Bot], rules: Rules, standing: Standing, entropy: Entropy, dealer: int = 1
) -> Position:
    """Play one hand, and return the position at its end, with every card face up."""
    deals = standing.deals(rules, range(1, len(bots) + 1))
    deck = rules.setup_for(deals).deck
    faces: list[Card] = []

    def shuffle(cards: Sequence[Card]) -> range:
        faces.extend(cards[at] for at in entropy.permutation(len(cards)))
        return range(len(faces) - len(cards), len(faces))

    order: list[Held] = [*shuffle(deck)]
    turned_up = len(engine.receivers(rules, deals, dealer))
    order[turned_up] = faces[turned_up]
    position = engine.deal_hand(rules, standing.hands + 1, deals, dealer, order)
    while position.phase is not Phase.OVER:
        seat = engine.to_move(position)[0]
        own = tuple(
            [faces[held] if isinstance(held, int) else held for held in position.hands[seat]]
        )
        seen = replace(position, hands={**position.hands, seat: own})
        move = bots[seat - 1].move(View(seat, seen, deck, standing.scores))
        hidden = {slot: faces[slot] for slot in position.slots(seat)} if move.from_hand else {}
        if shown := slots_to_show(position, seat, hidden, move):
            position = engine.turn_up(position, {slot: faces[slot] for slot in shown})
        position = engine.settle(engine.play(position, seat, move), shuffle)
    return engine.turn_up(position, dict(enumerate(faces)))
