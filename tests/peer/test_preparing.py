"""Shares are made while a player thinks, and go nowhere until the draw is signed."""

import pytest

from p2p_rummy.log.state import Sharing
from p2p_rummy.peer.requests import MakeMoves
from p2p_rummy.peer.seat import Seat
from p2p_rummy.rules.moves import Draw, Take
from tests.player.seated import SHORT, in_play

pytestmark = pytest.mark.usefixtures("without_the_curve")


def thinking(may_i):
    """Return a world whose player on turn is thinking, that player's machine, and another."""
    world = in_play(rules=SHORT | {"may_i": may_i})
    mover, other, _ = sorted(world.machines, key=lambda m: m.table.person not in m.table.state.due)
    mover.automation.autoplay = False
    world.run_for(0.2)
    return world, mover, other


def play(mover, move):
    mover.handle(MakeMoves((move,), mover.table.state.step))


@pytest.mark.parametrize("may_i", [False, True])
def test_a_draw_needs_no_share_to_be_made_after_it(may_i, monkeypatch):
    world, mover, _ = thinking(may_i)
    made, duty, held = [], Seat.duty, len(mover.snapshot.view.hand)
    monkeypatch.setattr(Seat, "duty", lambda s, state: made.append(state.stage) or duty(s, state))
    play(mover, Draw())
    world.run(lambda: len(mover.snapshot.view.hand) > held)
    assert not any(isinstance(stage, Sharing) for stage in made)


def test_a_share_for_a_draw_that_never_comes_is_never_stored_or_sent(monkeypatch):
    world, mover, other = thinking(may_i=False)
    (prepared,) = other.table.signing._prepared.values()
    share, sent = prepared.entry.body["shares"], []
    monkeypatch.setattr(world, "sent", lambda _, message: sent.append(repr(message)))
    play(mover, Take())
    world.run_for(5)
    assert any("take" in text for text in sent) and not any(share in text for text in sent)
    assert share not in repr(vars(other.disk))
