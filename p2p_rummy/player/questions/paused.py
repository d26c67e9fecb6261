"""What the box shows at a table that has stopped for the night."""

from collections.abc import Sequence

from p2p_rummy.log.state import State
from p2p_rummy.peer.ballots.motions import PAUSE
from p2p_rummy.peer.snapshot import InGame
from p2p_rummy.player.company.absence import overdue, seconds_to_the_offer, unheard, who_is_missing
from p2p_rummy.player.questions.question import Kind, Question, choice
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import all_of, say, say_as, say_n, sentences
from p2p_rummy.words.viewer import viewer


def paused_question(snapshot: InGame) -> Question:
    """Going on without someone is kept behind a second question, so that no stray key does it."""
    state = snapshot.state
    people = [s for s in state.seats if s != snapshot.seat and not state.charter.player(s).bot]
    ticking: Part = ""
    if agreed := any(motion.id == PAUSE and motion.mine for motion in snapshot.motions):
        text = _on_stopping(snapshot, people)
        choices = [choice(say("Leave"), "quit later"), choice(say("Play on"), "playon")]  # no words
    else:
        text = _on_gathering(snapshot, people)
        if unheard(snapshot) and not overdue(snapshot):
            # Translators: This stands beside the buttons, the first of which is "Wait".
            ticking = say("or go on in {seconds} s", seconds=round(seconds_to_the_offer(snapshot)))
        more = choice(say("Go on without them…") if overdue(snapshot) else say("More…"), "missing")
        choices = [choice(say("Wait"), "wait"), choice(say("Play something else"), "tables"), more]
    title = say("STOPPED FOR THE NIGHT")
    return Question(Kind.PAUSED, ("paused", agreed), title, text, choices, agreed, ticking)


def _on_stopping(snapshot: InGame, people: Sequence[int]) -> Part:
    state = snapshot.state
    told: list[Part] = [say("{deal} is saved on this machine.", deal=_deal(state))]
    if viewer().is_guest:
        told = [say("{deal} is saved.", deal=_deal(state))]
    if unaware := [state.name(seat) for seat in snapshot.unaware]:
        told.append(
            say_n(
                "{who} may not have heard of the pause.",
                "{who} may not have heard of the pause.",
                len(unaware),
                who=all_of(unaware),
            )
        )
    elif away := unheard(snapshot):
        told.append(who_is_missing(snapshot, away))
    if here := [state.name(seat) for seat in people if seat in snapshot.here]:
        told.append(
            say_n("{who} would play on.", "{who} would play on.", len(here), who=all_of(here))
        )
    return sentences(*told)


def _on_gathering(snapshot: InGame, people: Sequence[int]) -> Part:
    state = snapshot.state
    here = [state.name(seat) for seat in people if seat in snapshot.here]
    coming = [state.name(seat) for seat in people if seat not in snapshot.here]
    keen = [state.name(seat) for seat in people if seat in snapshot.others_giving_up]
    present = all_of([say_as("here", "you"), *here])
    return sentences(
        say("{deal}. Here: {who}.", deal=_deal(state), who=present),
        coming and say("Still to come: {who}.", who=all_of(coming)),
        _would_go_on(keen, bool(snapshot.giving_up)),
    )


def _would_go_on(others: Sequence[str], you_too: bool) -> Part:
    if not others:
        return say("You would go on without them.") if you_too else ""
    if you_too:
        who = all_of([say_as("would go on", "You"), *others])
        return say_as("one of them is 'You'", "{who} would go on without them.", who=who)
    return say_n(
        "{who} would go on without them.",
        "{who} would go on without them.",
        len(others),
        who=all_of(others),
    )


def _deal(state: State) -> Part:
    if last := state.charter.game.hands and state.charter.last_hand:
        return say("Deal {deal} of {last}", deal=state.hand, last=last)
    return say("Deal {deal}", deal=state.hand)
