"""A person's "ready" holds only for the table that they saw, and old tables warn of their gaps."""

import pytest

from p2p_rummy.log.charter import Charter
from p2p_rummy.log.encoding import VERSION
from p2p_rummy.log.entries import Goodbye
from p2p_rummy.log.identity import fingerprint
from p2p_rummy.log.state import Sharing
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.machine import Gathering, Joining
from p2p_rummy.peer.messages import Join, Roster, pack, unpack
from p2p_rummy.peer.requests import LeaveForGood
from p2p_rummy.player.questions.question import Kind
from p2p_rummy.rules.house.build import preset
from p2p_rummy.words.lines import as_text
from tests.player.seated import SHORT, Seated
from tests.sim.cheats import broadcast
from tests.sim.world import Host, World

ANNS_HOME, OTHER_HOME = b"a" * 32, b"o" * 32


class Lobby:
    """Bo is a guest of Cy, whose rosters the test writes."""

    def __init__(self, autoplay=False, **how):
        self.world = world = World(1, machines=1, seated=False)
        world.delay_s, self.heard, (self.cy,) = 0.0, [], world.machines
        self.cy.stop()
        self.cy.hear = lambda _, frame: self.heard.append(unpack(frame))
        self.ann = self.player("Ann", 1, ANNS_HOME)
        self.host = Host(world, "Bo", Keyring(b"bo", b"b" * 32))
        world.machines.append(self.host)
        self.bo = Seated(self.host, {"Ann": fingerprint(self.ann)})
        self.host.automation.autoplay = autoplay
        self.host.start(Joining(world.id, "Bo", **how))
        world.run_for(1)

    def player(self, name, run, home=b""):
        return Keyring(bytes([run]), home).player(0, name, self.world.id)

    def show(self, *others, version=VERSION, closing=False):
        bo = self.host.keyring.player(0, "Bo", self.world.id)
        players = self.cy.keyring.player(0, "Cy"), *others, bo
        players = tuple(player.in_version(version) for player in players)
        self.charter = Charter(version, "Den", preset("basic"), 1, False, players)
        self.host.hear(self.cy.link, pack(Roster(self.charter, 0, (), (), closing)))
        self.world.run_for(1)

    def get_ready(self):
        self.show(self.ann)
        assert self.bo.enter("ready")
        self.world.run_for(1)

    @property
    def join(self):
        return next(message for message in reversed(self.heard) if isinstance(message, Join))


@pytest.mark.parametrize(
    ("name", "run", "home", "why"),
    [
        ("Ann", 2, b"", "Ann has sat down anew"),
        ("ＡＮＮ", 2, b"", "ＡＮＮ has sat down anew"),
        ("Ann", 2, OTHER_HOME, "Ann shows another key"),
        ("Ann", 1, OTHER_HOME, "Ann shows another key"),
        ("Ann", 1, b"", "Ann no longer shows a key"),
    ],
)
@pytest.mark.parametrize("left_first", [False, True])
def test_a_guest_signs_no_swapped_table_until_they_are_ready_again(
    name, run, home, why, left_first
):
    lobby = Lobby()
    lobby.get_ready()
    if left_first:
        lobby.show()
    for _ in range(3):
        lobby.show(lobby.player(name, run, home), closing=True)
    assert not lobby.join.signature and not lobby.join.ready
    assert lobby.bo.story.count(why) == 1 and "no longer ready" in lobby.bo.story
    assert lobby.bo.enter("ready")
    lobby.world.run_for(1)
    lobby.show(lobby.player(name, run, home), closing=True)
    assert lobby.join.signature


def test_ready_holds_for_a_newcomer_and_for_someone_back_with_the_same_identity():
    lobby = Lobby()
    lobby.get_ready()
    lobby.show(lobby.ann, lobby.player("Di", 3))
    lobby.show()
    lobby.show(lobby.player("Ann", 2, ANNS_HOME), lobby.player("Di", 3, OTHER_HOME), closing=True)
    assert lobby.join.signature and "no longer" not in lobby.bo.story


def test_a_namesake_who_sits_down_beside_the_real_one_makes_ready_lapse():
    lobby = Lobby()
    lobby.get_ready()
    lobby.show(lobby.ann, lobby.player("ann", 2), closing=True)
    assert not lobby.join.signature


@pytest.mark.parametrize("version", [1, 2])
def test_no_guest_signs_a_charter_of_an_earlier_version(version):
    lobby = Lobby(autoplay=True)
    lobby.show(lobby.ann, version=version, closing=True)
    assert not lobby.join.signature and lobby.host.turned_away == "unplayable"


def test_a_flood_of_names_does_not_hide_a_swap(monkeypatch):
    monkeypatch.setattr("p2p_rummy.peer.lobby.readiness._MAX_NAMES", 5)
    lobby = Lobby()
    lobby.get_ready()
    for number in range(5):
        lobby.show(lobby.player(f"Guest {number}", 10 + number))
    lobby.show(lobby.player("Ann", 2), closing=True)
    assert not lobby.join.signature and "Too many names" in lobby.bo.story


def test_a_lapse_calls_back_someone_who_stepped_away_in_the_lobby():
    lobby = Lobby()
    lobby.show(lobby.ann)
    lobby.bo.enter("away")
    lobby.world.run_for(1)
    lobby.show(lobby.player("Ann", 2))
    assert lobby.bo.kind is Kind.LOBBY and lobby.bo.buttons[0] == "I'm ready"


def test_autoplay_signs_a_changed_table_when_the_roster_is_repeated():
    lobby = Lobby(autoplay=True)
    lobby.show(lobby.ann)
    for _ in range(2):
        lobby.show(lobby.player("Ann", 2), closing=True)
    assert lobby.join.ready and lobby.join.signature


def test_the_openers_ready_lapses_too():
    world = World(1, machines=1, seated=False)
    world.delay_s, (opener,) = 0.0, world.machines
    draft = opener.core.room.roster.charter
    ann = Seated(opener)
    opener.start(Gathering(draft, 3))

    def arrive(name, seed):
        world.machines.append(guest := Host(world, name, Keyring(seed)))
        guest.start(Joining(world.id, name))
        world.run_for(2)
        return guest

    first = arrive("Bo", b"first")
    ann.enter("ready")
    first.stop()
    world.run_for(25)
    assert opener.snapshot.is_ready
    arrive("bo", b"second")
    arrive("Cy", b"third")
    assert not opener.table and "no longer ready" in ann.story
    ann.enter("ready")
    world.run(lambda: opener.table, 5)


def test_a_watcher_sends_no_identity_or_voucher():
    join = Lobby(watch=True).join
    assert Lobby().join.voucher and not join.identity and not join.voucher


def test_a_known_name_in_a_game_of_version_1_is_warned_of():
    world = World(2, machines=2, rules=SHORT, version=1)
    world.thinking, warning = True, "No key can be checked at this version 1 table: Ann may not"
    bo, stranger = Seated(world.machines[1], {"ann": "hers"}), Seated(world.machines[0])
    world.run(lambda: bo.player.turn.view)
    world.run_for(2)
    assert bo.story.partition("turned up")[2].count(warning) == 1
    assert "No key" not in stranger.story


def held_up_in_the_deal(world, host):
    """This machine has the others' shares of the deal, and keeps back its own."""

    def is_dealing(state):
        return isinstance(state.stage, Sharing) and not state.removed

    for seat in host.table.seats.values():
        seat.duty = lambda state, duty=seat.duty: None if is_dealing(state) else duty(state)
    world.run(lambda: is_dealing(host.table.state) and host.table.ledger.chain.pending)


def alerts(person):
    return [as_text(row) for row in person.player.story.lines if "alert" in row[0].style]


def test_the_table_is_told_that_whoever_left_in_the_deal_may_have_seen_their_cards():
    world = World(2, machines=3, rules=SHORT)
    ann = Seated(world.machines[0])
    held_up_in_the_deal(world, world.machines[2])
    world.machines[2].handle(LeaveForGood())
    world.run(lambda: ann.state.position)
    assert "Cy may have seen their cards. The hand is dealt again." in ann.story
    assert alerts(ann) == ["Cy left the game."]


def test_a_bot_that_leaves_in_the_deal_while_its_owner_stays_raises_an_alert_that_names_them():
    world = World(2, machines=2, bots=1, rules=SHORT, version=1)
    opener, cy = world.machines[0], Seated(world.machines[1])
    held_up_in_the_deal(world, opener)
    state = opener.table.state
    broadcast(opener, opener.table.seats[2].sign(state, Goodbye(seat=2, step=state.step)))
    world.run(lambda: cy.state.position)
    assert alerts(cy)[-1].startswith("Ann runs Bo, and stays in the game") and cy.rings
