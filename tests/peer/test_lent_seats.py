"""A lent seat is named in the log, and counts as one machine with its lender."""

from itertools import combinations

import pytest
from msgspec.structs import replace

from p2p_rummy import load_rules
from p2p_rummy.log.audit import audit
from p2p_rummy.log.charter import Charter, check_draft
from p2p_rummy.log.encoding import Malformed
from p2p_rummy.log.identity import lenders_computer
from p2p_rummy.peer.keyring import Keyring, Loan
from p2p_rummy.peer.requests import SetLooking
from p2p_rummy.report.account import account
from p2p_rummy.report.record import GameRecord
from p2p_rummy.report.verify import summarise
from tests.player.seated import SHORT, in_play, sit_down
from tests.second_verifier.log import verify
from tests.sim.world import NAMES, World

ANN = Loan("Ann", b"a" * 32)


def charter_of(*homes, version=3):
    """Each of the homes is the secret of an identity, or a loan."""
    keyrings = [
        Keyring(bytes([n]), *((b"", home) if isinstance(home, Loan) else (home,)))
        for n, home in enumerate(homes)
    ]
    draft = Charter(version, "Den", load_rules("basic"), 1, False, (keyrings[0].player(0, "A"),))
    players = (
        keyring.player(0, name, draft.id) for keyring, name in zip(keyrings, NAMES, strict=False)
    )
    return replace(draft, players=tuple(players))


def test_a_lender_and_their_guests_are_one_computer_in_whatever_order_they_sit():
    charter = charter_of(ANN, b"b" * 32, ANN.identity, ANN, b"b" * 32)
    links = [player.link for player in charter.players]
    expected = [[links[1]], [links[2], links[0], links[3]], [links[4]]]
    assert charter.computers(charter.seats) == expected
    assert [charter.voices(seats, charter.seats) for seats in ([1], [1, 3], [1, 2, 4])] == [0, 1, 2]


def test_the_two_sides_of_a_split_table_never_both_have_a_majority():
    bo = Loan("Bo", b"b" * 32)
    charter = charter_of(ANN, ANN.identity, bo, bo, b"", bo, bo, b"")
    seats, computers = set(charter.seats), len(charter.computers(charter.seats))
    for side in (set(some) for size in range(9) for some in combinations(seats, size)):
        assert charter.voices(side, seats) + charter.voices(seats - side, seats) == computers == 4


def test_nobody_is_named_as_a_lender_without_their_signature():
    charter = charter_of(ANN.identity, ANN, b"")
    check_draft(charter)
    ann, guest, cheat = charter.players
    for changed, why in (
        (replace(cheat, lender=guest.lender), "has not signed"),
        (replace(guest, lender=replace(guest.lender, name="Gran")), "has not signed"),
        (replace(guest, lender=replace(guest.lender, name="A\n")), "not plain text"),
        (replace(guest, lender=replace(guest.lender, identity=bytes(32))), "has not signed"),
        (replace(guest, bot=True), "where there can be none"),
    ):
        with pytest.raises(Malformed, match=why):
            check_draft(replace(charter, players=(ann, changed)))
    with pytest.raises(Malformed, match="where there can be none"):
        check_draft(replace(charter, version=2))


def test_a_lender_who_takes_a_players_name_is_not_taken_for_them():
    true, false = (charter_of(ANN.identity, loan) for loan in (ANN, Loan("ann", b"x" * 32)))
    assert str(lenders_computer(true.player(2).lender, true)) == "Ann's computer"
    assert "calls itself ann's" in str(lenders_computer(false.player(2).lender, false))


@pytest.mark.parametrize(("missing", "verdict"), [(3, "contested"), (1, "fair")])
def test_guests_add_nothing_to_a_majority_and_both_verifiers_agree(missing, verdict):
    world = World(seed=1, machines=4, rules=SHORT, lent=("Bo", "Cy"))
    for machine in world.machines:
        machine.give_up_after_s = 5
    world.machines.pop(missing).stop()
    world.run()
    finding = audit(world.machines[0].disk.lines())
    assert finding.verdict == verdict
    assert verify(bytes(world.machines[0].disk.log)).contested == (verdict == "contested")
    assert verdict == "fair" or "A lender and their guests count as one." in str(finding.reason)
    assert summarise(finding).lenders == (None, "Ann", "Ann", None)
    told = " ".join(map(str, account(finding, GameRecord(), None)[1:]))
    assert "keys of Bo and Cy were held by Ann's computer, which could read their cards." in told


@pytest.mark.usefixtures("without_the_curve")
def test_the_table_is_told_of_a_locked_phone_and_no_draw_waits_for_it():
    world = in_play(machines=3, lent=("Bo", "Cy"))
    on_turn, *others = sit_down(*world.machines)
    for person in others:
        person.send(SetLooking(False))
    world.run_for(1)
    seats = {person.player.snapshot.seat for person in others}
    assert on_turn.player.snapshot.not_looking == seats
    on_turn.enter("draw")
    world.run_for(1)
    assert on_turn.player.own_view().phase == "play"
    others[0].send(SetLooking(True))
    world.run_for(1)
    assert on_turn.player.snapshot.not_looking == {others[1].player.snapshot.seat}
