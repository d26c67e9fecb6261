"""Under version 3, a seat that comes back is charged for its cards, and may change its computer."""

import pytest
from msgspec import UNSET

from p2p_rummy.log import bodies
from p2p_rummy.log.audit import audit
from p2p_rummy.log.checks import Foul
from p2p_rummy.log.encoding import encode
from p2p_rummy.log.entries import Application, Departure, ShownCards
from p2p_rummy.log.evidence import check_ballot
from p2p_rummy.log.state import Moving, Readying
from p2p_rummy.peer import requests
from p2p_rummy.peer.messages import Items, pack
from p2p_rummy.report.account import comings_and_goings
from p2p_rummy.report.verify import summarise
from p2p_rummy.rules.house.build import preset
from p2p_rummy.rules.scoring import Standing
from p2p_rummy.store.saved import SavedGame
from tests.peer.test_coming_and_going import CONTRACT, playing, told
from tests.sim.forger import Forger, stranger
from tests.sim.scenes import finding_of

pytestmark = pytest.mark.usefixtures("without_the_curve")
FIVE_HUNDRED = {"based_on": "500", "cards_dealt": 5, "stalemate_rounds": 2}
LONG = CONTRACT | {"deals": CONTRACT["deals"] * 2}


def verified(machine):
    finding = audit(machine.disk.lines())
    assert finding.verdict == "fair", finding.reason
    return finding.state


@pytest.mark.parametrize(
    ("game", "value", "points"),
    [
        ("contract", 25, 30),
        ("contract", 31, 31),
        ("romme", 90, 90),
        ("500", 25, -15),
        ("basic", 8, 2),
    ],
)
def test_the_hand_that_was_left_never_scores_better_than_a_missed_one(game, value, points):
    rules = preset(game)
    worst = 30 if rules.terms.lowest_wins else 10
    hand = {1: 10, 2: 30}
    standing = Standing((20, 60, 0), ((10, 30, 0), (20, 60, 0)), (hand, hand), (), (worst, worst))
    back = standing.caught_up(3, rules, {1: value})
    assert [hand[3] for hand in back.points] == [points, worst]


@pytest.mark.parametrize("rules", [CONTRACT, FIVE_HUNDRED], ids=["lowest wins", "highest wins"])
@pytest.mark.parametrize("version", [2, 3])
def test_whoever_sits_out_shows_their_cards_once_the_hand_is_scored(rules, version):
    rules = rules if version == 3 else CONTRACT
    world, shown_in = playing(rules=rules, version=version), set()
    cy = world.machines[2]

    def sent(machine, message):
        if isinstance(message, Application) and message.shown:
            shown_in.add(machine.table.state.hand)

    world.sent = sent
    cy.handle(requests.SitOut())
    world.run(lambda: cy.table.state.removed)
    before = cy.table.ledger.referee.recent[cy.table.ledger.steps[-1].lines[0].prev]
    table = cy.table.state.charter.rules
    value = table.worth(cy.table.view(before).hand)
    world.run()
    first = verified(cy).standing.points[0]
    charged = (
        max(first[1], first[2], value) if rules is CONTRACT else min(first[1], first[2]) - value
    )
    assert first[3] == (charged if version == 3 else max(first[1], first[2]))
    assert shown_in == ({2} if version == 3 else set())


def with_a_seat_out(seat=3, **settings):
    forger = Forger(hands=9, **settings)
    forger.play_until(lambda state: isinstance(state.stage, Moving))
    forger.call_absent(*sorted(forger.state.with_machines([seat])))
    forger.play_until(lambda state: isinstance(state.stage, Readying))
    return forger


def refusal(forger, ballot):
    with pytest.raises(Foul) as foul:
        check_ballot(ballot, forger.referee.recent)
    return str(foul.value)


def test_a_return_that_hides_or_misstates_its_cards_is_a_foul():
    forger = with_a_seat_out()
    cy = forger.keyring(3)
    honest = forger.application(cy, "Cy")
    shares, proof = honest.shown.shares, honest.shown.proof
    other_cards = ShownCards(shares[len(shares) // 3 :] + shares[: len(shares) // 3], proof)
    assert "false cards" in refusal(forger, forger.asking(cy, "Cy", shown=other_cards))
    assert "false score" in refusal(forger, forger.asking(cy, "Cy", shown=UNSET))
    assert "false score" in refusal(forger, forger.asking(cy, "Cy", score=honest.score - 1))
    assert "none are owed" in refusal(forger, forger.asking(stranger(), shown=honest.shown))


def test_cards_that_a_new_key_cannot_show_count_as_the_dearest():
    forger = with_a_seat_out()
    assert forger.admit(stranger(), "Cy") == 3
    assert forger.state.standing.scores[2] == 3 * 15


@pytest.mark.parametrize(
    ("name", "local", "settings", "why"),
    [
        ("Ann", 0, {}, "that seat is in the game"),
        ("Cy", 1, {}, "only a person's seat"),
        ("Bo", 0, {"bots": 1, "seat": 1}, "only a person's seat"),
        ("Cy", 0, {"version": 2}, "that name or key has a seat"),
    ],
)
def test_a_new_key_gets_only_a_person_s_seat_that_is_out(name, local, settings, why):
    forger = with_a_seat_out(**settings)
    assert why in refusal(forger, forger.asking(stranger(), name, local))


def test_a_new_key_cannot_launder_a_cheat_s_seat():
    forger = Forger(hands=9)
    forger.convict(3)
    forger.play_until(lambda state: isinstance(state.stage, Readying))
    assert "cheat never comes back" in refusal(forger, forger.asking(stranger(), "Cy"))


def test_the_earlier_key_can_neither_frame_the_new_one_nor_sign_for_it():
    forger = with_a_seat_out()
    old, earlier = forger.seats[3], forger.state
    forger.admit(stranger(), "Cy")
    for state in (earlier, forger.state):
        foul = old.entry(state, bodies.Result((), ()))
        accusing = forger.ballot(Departure(3, "cheated", (encode(foul),)))
        assert "false accusation" in refusal(forger, accusing)
    forger.seats[3] = old
    forger.do_duty()
    assert finding_of(forger.header, forger.lines).verdict == "damaged"


def test_keys_of_one_s_own_in_the_absent_seats_do_not_settle_a_contested_game(tmp_path):
    forger = Forger(machines=4)
    forger.call_absent(3, 4)
    forger.play_until(lambda state: isinstance(state.stage, Readying))
    forger.admit(stranger(1), "Cy"), forger.admit(stranger(2), "Di")
    forger.finish()
    assert finding_of(forger.header, forger.lines).verdict == "contested"
    (tmp_path / "log.jsonl").write_bytes(forger.log)
    assert SavedGame(tmp_path / "log.jsonl").is_contested


def moved(seat, **settings):
    """That seat's computer has died, and its person has come back on another."""
    world = playing(rules=LONG, hands=8, **settings)
    old = next(machine for machine in world.machines if seat in machine.seats)
    old.stop()
    world.run_for(4)
    new = world.add_latecomer(old.name.upper())
    world.run(lambda: "still in the game" in told(new), 10)
    for machine in world.machines:
        machine.give_up_after_s = 5
    world.run(lambda: new.table.is_playing and new.table.state.position)
    return world, old, new


@pytest.mark.parametrize("seat", [1, 3])
def test_a_person_whose_computer_died_takes_their_seat_on_another(seat):
    world, _, new = moved(seat)
    new.stop(), new.resume()
    world.run()
    state = verified(new)
    assert state.charter.names == ("Ann", "Bo", "Cy") and state.charter.id == world.id
    assert new.seats == (seat,) and state.seats == (1, 2, 3)
    assert [change.seat for change in summarise(audit(new.disk.lines())).new_keys] == [seat]
    assert "The key of that seat changed" in comings_and_goings(state)[-1]


@pytest.mark.parametrize("bots", [0, 1])
@pytest.mark.parametrize("rejoins", [False, True])
def test_the_old_computer_is_told_that_its_seat_has_moved(bots, rejoins):
    world, old, new = moved(1, bots=bots)
    old.give_up_after_s = None
    old.resume(apply=rejoins)
    world.run(lambda: "taken up on another computer" in told(old), 20)
    old.stop(), old.resume()
    world.run_for(1)
    assert old.snapshot.done and not old.seats
    world.run(lambda: new.table.state.ended)
    assert len(verified(new).admitted) == 1


def test_an_entry_that_the_earlier_key_sent_ahead_does_not_pass_for_the_new_one_s():
    forger = with_a_seat_out()
    ann, bo, _ = forger.world.machines
    old, before, lines = forger.seats[3], forger.state, list(forger.lines)
    forger.admit(stranger(), "Cy")
    ahead = old.entry(forger.state, old.duty(forger.state))
    for items in (lines, [ahead], forger.lines[len(lines) :]):
        ann.core.hear(bo.link, pack(Items(tuple(items), page=len(items) > 1)), 0.0)
    assert ann.table.state.step == before.step + 1 and 3 in ann.table.ledger.owing


def test_gin_has_no_third_seat():
    world = playing(2, {"based_on": "gin"})
    late = world.add_latecomer()
    world.run(lambda: "Gin Rummy is for 2 players" in told(late), 10)
