"""Hints in words: a move, and the coach's claims as the reason for it.

Most claims can come first or later, so each is one *clause*, with its own subject and verb and no
full stop. The catalogue marks those with the context "after 'because'". A translator words them all
in one way, and words to suit them the few sentences here that take a `{reason}`.
"""

from collections.abc import Sequence

from p2p_rummy.bots.coach.claims import Claim
from p2p_rummy.bots.coach.claims.players import Feeds, Holds
from p2p_rummy.bots.coach.claims.turn import Close, OnBalance, Then
from p2p_rummy.rules.moves import Move
from p2p_rummy.words.hints.moves import spoken
from p2p_rummy.words.hints.naming import Namer, by_number, with_names
from p2p_rummy.words.lines import Part, in_english
from p2p_rummy.words.messages import say, sentences


def hint(move: Move, claims: Sequence[Claim], name: Namer = by_number) -> Part:
    reason, later = _worded(claims, name)
    if not reason:
        return sentences(say("Hint: {move}.", move=spoken(move)), *later)
    # Translators: the reason is any message with the context "after 'because'".
    first = say("Hint: {move}, because {reason}.", move=spoken(move), reason=reason)
    return sentences(first, *later)


def better(move: Move, claims: Sequence[Claim], name: Namer = by_number) -> Part:
    """Say in a review which move should have been made."""
    reason, later = _worded(claims, name)
    if not reason:
        return sentences(say("Better: {move}.", move=spoken(move)), *later)
    # Translators: the reason is any message with the context "after 'because'".
    first = say("Better: {move}, because {reason}.", move=spoken(move), reason=reason)
    return sentences(first, *later)


def why_in_english(claims: Sequence[Claim], name: Namer = by_number) -> str:
    """Return the `why` of JSON, which is all that follows "because" but for the last full stop."""
    reason, later = _worded(claims, name)
    return ". ".join(in_english(part).removesuffix(".") for part in (reason, *later) if part)


def _worded(claims: Sequence[Claim], name: Namer) -> tuple[Part, list[Part]]:
    """Return the clause that follows "because", or "" if there is none, and the other sentences."""
    if claims and not _is_a_remark(claims[0]):
        return with_names(claims[0], name), [_afterwards(claim, name) for claim in claims[1:]]
    return "", [_afterwards(claim, name) for claim in claims]


def _is_a_remark(claim: Claim) -> bool:
    """A remark only adds to a reason, so its words are a sentence and not a clause."""
    return isinstance(claim, Then | Holds) or (isinstance(claim, Feeds) and not claim.unlike)


def _afterwards(claim: Claim, name: Namer) -> Part:
    if _is_a_remark(claim):
        return with_names(claim, name)
    if isinstance(claim, Close):
        return say("The choice is close, and {move} is about as good.", move=spoken(claim.rival))
    if isinstance(claim, OnBalance):
        return say(
            "On balance it does more for you than {move}, though no one thing decides it.",
            move=spoken(claim.rival),
        )
    # Translators: the reason is any message with the context "after 'because'".
    return say("Also, {reason}.", reason=with_names(claim, name))
