"""A deal that waits for people whom some seat has named."""

from p2p_rummy.peer.messages import Coming, pack
from p2p_rummy.peer.requests import Expect, ExpectNobody, SendAway
from tests.sim.world import World


def lobby():
    """Return a lobby with a seat to spare, in which Bo has named Gran and Cy."""
    world = World(seed=1, machines=4, seated=False)
    ann, bo, cy, di = world.machines
    di.stop()
    bo.handle(Expect(("Gran", "Cy")))
    world.run(lambda: cy.snapshot and cy.snapshot.expected == ("Gran",))
    return world, ann, bo, cy


def test_someone_who_is_sent_away_is_not_waited_for_and_nor_are_those_whom_they_named():
    world, ann, bo, cy = lobby()
    ann.handle(SendAway(cy.link))
    world.run_for(2)
    assert bo.snapshot.expected == ("Gran",)
    ann.handle(SendAway(bo.link))
    assert ann.snapshot.expected == ()


def test_after_dont_wait_only_someone_new_holds_the_deal():
    world, ann, bo, cy = lobby()
    ann.handle(ExpectNobody())
    world.run_for(2)
    assert cy.snapshot.expected == ()
    bo.handle(Expect(("Gran", "Joe")))
    world.run(lambda: cy.snapshot.expected == ("Joe",))


def test_only_a_seat_can_name_people_and_the_names_stay_text():
    _, ann, bo, _ = lobby()
    ann.hear(b"x" * 32, pack(Coming(("Eve",))))
    ann.hear(bo.link, pack(Coming(("\x1b[2JJoe", "\n"))))
    assert ann.snapshot.expected == ("[2JJoe",)
