"""Whether one entry is valid in a state, and what it contributes to its step."""

from typing import NamedTuple

from p2p_rummy.crypto import equality, shuffle
from p2p_rummy.crypto.group import Point, ProofError, decode_points
from p2p_rummy.crypto.hashing import digest
from p2p_rummy.crypto.masking import Masked, decode_pile, halves, peel
from p2p_rummy.crypto.once import once
from p2p_rummy.errors import IllegalMove, NotationError, StatedError
from p2p_rummy.log import bodies, offences
from p2p_rummy.log.encoding import Malformed, encode
from p2p_rummy.log.entries import Entry
from p2p_rummy.log.state import (
    Blinding,
    Closing,
    Committing,
    Moving,
    Readying,
    Revealing,
    Sharing,
    Shuffling,
    State,
)
from p2p_rummy.rules import engine
from p2p_rummy.rules.catalogue import parse_move
from p2p_rummy.rules.moves import Move


class Foul(StatedError):
    """A seat signed an entry or a vote that no honest seat would."""

    fact: offences.Offence


class Checked(NamedTuple):
    """A checked entry is valid, and has its values decoded. Each stage uses only some of them."""

    entry: Entry
    value: bytes = b""  # The value is a commitment or a nonce.
    points: tuple[Point, ...] = ()  # The points are one key, or shares.
    pile: tuple[Masked, ...] = ()
    move: Move | None = None
    # Each slot that a move opens is paired with its card's point.
    shown: tuple[tuple[int, Point], ...] = ()


def commitment(table: bytes, base: bytes, seat: int, key: bytes, nonce: bytes) -> bytes:
    return digest("commit", table, base, seat, key, nonce)


def _entry_on_a_head(state: State, entry: Entry) -> tuple[bytes, int]:
    # A head is the hash of the charter and of every step since, from which alone its state follows.
    written = encode(entry)
    return digest("once/entry", state.head, written), 3 * len(written)


@once(_entry_on_a_head)
def check_entry(state: State, entry: Entry) -> Checked:
    """Check an entry against the state and return its decoded values, or raise Foul.

    The caller must have checked that the entry is authentic, and names this state's head.
    """
    if entry.step != state.step:
        raise Foul(offences.WrongStepNumber())
    if entry.seat not in state.due:
        raise Foul(offences.EntryOutOfTurn())
    try:
        body = bodies.body_of(entry)
    except Malformed:
        raise Foul(offences.IllFormedEntry()) from None
    try:
        return _check_body(state, entry, body)
    except ProofError as error:
        failure = error.fact
        match body:
            case bodies.Reveal():
                raise Foul(offences.FalseKey(failure)) from None
            case bodies.Shuffle():
                raise Foul(offences.FalseShuffle(failure)) from None
            case bodies.Blind():
                raise Foul(offences.FalseBlinding(failure)) from None
        raise Foul(offences.FalseShare(failure)) from None


def _check_body(state: State, entry: Entry, body: bodies.Body) -> Checked:
    seat, context = entry.seat, state.context(entry.seat)
    match state.stage, body:
        case Committing(), bodies.Commit():
            return Checked(entry, value=body.hash)
        case Revealing(base, commitments), bodies.Reveal():
            if commitment(state.table, base, seat, body.key, body.nonce) != commitments[seat]:
                raise Foul(offences.BrokenCommitment())
            (key,) = decode_points(body.key, 1)
            equality.verify(context, key, [], [], body.proof)
            return Checked(entry, value=body.nonce, points=(key,))
        case Shuffling(pile=before), bodies.Shuffle():
            after = decode_pile(body.pile, len(before))
            statement = shuffle.Statement(context, state.deck.joint_key, before, after)
            shuffle.verify(statement, body.proof)
            return Checked(entry, pile=after)
        case Readying(), bodies.Ready():
            return Checked(entry)
        case Sharing(cards=cards, owed=owed), bodies.Shares():
            return Checked(entry, points=_shares(state, seat, [cards[n] for n in owed[seat]], body))
        case Moving(), bodies.Play():
            return _check_play(state, entry, body)
        case Blinding(pile=before), bodies.Blind():
            (factor,) = decode_points(body.factor, 1)
            after = decode_pile(body.pile, len(before))
            equality.verify(context, factor, halves(before), halves(after), body.proof)
            return Checked(entry, pile=after)
        case Closing(), bodies.Result():
            if (body.scores, body.winners) != (state.standing.scores, state.winners):
                raise Foul(offences.FalseScore())
            return Checked(entry)
    raise Foul(offences.EntryNotDue())


def _shares(
    state: State, seat: int, cards: list[Masked], body: bodies.Shares | bodies.Play
) -> tuple[Point, ...]:
    shares = decode_points(body.shares, len(cards))
    masks = [card.mask for card in cards]
    equality.verify(state.context(seat), state.deck.keys[seat], masks, shares, body.proof)
    return tuple(shares)


def _check_play(state: State, entry: Entry, body: bodies.Play) -> Checked:
    position, seat = state.in_play, entry.seat
    loose = Foul(offences.LooselyWrittenMove())
    try:
        move = parse_move(body.move)
    except NotationError:
        raise loose from None
    if str(move) != body.move:
        raise loose
    if list(body.slots) != sorted(set(body.slots).intersection(position.slots(seat))):
        raise Foul(offences.CardNotHeld())
    shown: dict[int, Point] = {}
    if not body.slots and (body.shares or body.proof):
        raise Foul(offences.ShareOfNothing())
    if body.slots:
        cards = [state.deck.slots[slot] for slot in body.slots]
        shares = _shares(state, seat, cards, body)
        for slot, card, share in zip(body.slots, cards, shares, strict=True):
            shown[slot] = peel(card, [share]).body
    try:
        faces = {slot: state.deck.face(point) for slot, point in shown.items()}
        engine.play(engine.turn_up(position, faces), seat, move)
    except IllegalMove as error:
        raise Foul(offences.MoveAgainstTheRules(body.move, error.fact)) from None
    return Checked(entry, move=move, shown=tuple(shown.items()))
