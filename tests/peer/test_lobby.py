from itertools import product

import pytest
from msgspec.structs import replace

from p2p_rummy.log.charter import Charter, Header
from p2p_rummy.log.encoding import VERSION
from p2p_rummy.peer import requests
from p2p_rummy.peer.chat import Conversation
from p2p_rummy.peer.effects import Effects
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.lobby.guest import Guest
from p2p_rummy.peer.lobby.opener import Opener
from p2p_rummy.peer.lobby.words import WORDS, table_words
from p2p_rummy.peer.machine import Automation, Joining, Machine
from p2p_rummy.peer.messages import Join, Rebuff, pack, unpack
from p2p_rummy.peer.notices import CallerMustUpgrade
from p2p_rummy.rules.house.build import preset
from tests.sim.world import World


class Room:
    def __init__(self, size=0, private=False):
        self.keyring, self.effects, self.now = Keyring(b"opener"), Effects(), 0.0
        self.draft = Charter(
            VERSION, "Den", preset("basic"), 1, private, (self.keyring.player(0, "Ann"),)
        )
        self.lobby = Opener(self.draft, size, "", self.keyring, self.effects, 0.0, 0)
        self.guests, self.refused, self.heard = {}, {}, {}

    def enter(self, name, watch=False):
        keyring, effects = Keyring(f"{name} {self.now}".encode()), Effects()
        guest = Guest(self.draft.id, name, keyring, effects, self.now, 0, watch=watch)
        guest.linked(self.keyring.link, self.now)
        self.guests[keyring.link], guest.link = (guest, effects), keyring.link
        self.wait(1.5)
        return guest

    def wait(self, seconds):
        for _ in range(int(seconds * 4)):
            self.now += 0.25
            for link, (guest, effects) in self.guests.items():
                guest.advance(self.now)
                taken = effects.take()
                self.heard.setdefault(guest, []).extend(str(notice) for notice in taken.notices)
                for _, frame in taken.sends:
                    self.lobby.receive(link, unpack(frame), self.now)
            self.lobby.advance(self.now)
            for link, frame in self.effects.take().sends:
                if link in self.guests:
                    guest = self.guests[link][0]
                    guest.receive(self.keyring.link, unpack(frame), self.now)
                    if guest.turned_away:
                        self.refused[guest] = guest.turned_away.reason
                        del self.guests[link]


def test_play_starts_only_when_all_are_ready_and_all_see_the_same_words():
    room = Room()
    bo, cy = room.enter("Bo"), room.enter("Cy")
    room.lobby.set_ready(True), bo.set_ready(True)
    bo.say("hi \x1b[31mthere\u202e", room.now)
    room.wait(2)
    assert room.lobby.header is None and "Bo says: hi [31mthere" in room.heard[cy]
    assert len({table_words(peer.roster.charter) for peer in (room.lobby, bo, cy)}) == 1
    cy.set_ready(True)
    room.wait(2)
    assert bo.header == cy.header == room.lobby.header and bo.header.charter.names == (
        "Ann",
        "Bo",
        "Cy",
    )
    assert len(set(WORDS)) == 256


def test_a_full_table_and_a_taken_name_are_refused():
    room = Room(size=2)
    namesake, _, late = room.enter("ann"), room.enter("Bo"), room.enter("Cy")
    assert room.refused == {namesake: "name taken", late: "full"}


def test_someone_whose_program_crashed_gets_their_name_and_seat_back():
    room = Room(size=2)
    del room.guests[room.enter("Bo").link]
    again = room.enter("Bo")
    room.wait(4)
    assert not room.refused and again.roster.charter.players[1].link == again.link


def test_at_a_private_table_players_and_watchers_wait_to_be_let_in():
    room = Room(private=True)
    bo, eve, spy = room.enter("Bo"), room.enter("Eve"), room.enter("Spy", watch=True)
    assert [knock[1:3] for knock in room.lobby.knocks.waiting(room.now)] == [
        ("Bo", False),
        ("Eve", False),
        ("Spy", True),
    ]
    assert all(guest._knocking and not guest.roster for guest in (bo, eve, spy))
    for guest, yes in ((bo, True), (eve, False), (spy, True)):
        room.lobby.knocks.answer(guest.link, yes)
    room.wait(2)
    assert room.refused == {eve: "sent away"} and spy.roster == bo.roster
    spy._watch = False
    room.wait(2)
    assert bo.roster.charter.names == ("Ann", "Bo")


def test_the_opener_can_send_someone_away_and_closing_tells_the_rest():
    room = Room()
    bo, cy = room.enter("Bo"), room.enter("Cy")
    room.lobby.send_away(bo.link)
    room.wait(1)
    assert cy.roster.charter.names == ("Ann", "Cy")
    room.lobby.close()
    room.wait(0.25)
    assert room.refused == {bo: "sent away", cy: "closed"}


def test_a_guest_signs_nothing_that_rides_on_its_link():
    room = Room()
    bo = room.enter("Bo")
    roster, (ann, own) = bo.roster, bo.roster.charter.players
    rider = replace(Keyring(b"rider").player(0, "Eve"), link=own.link)
    bo.receive(
        ann.link, replace(roster, charter=replace(roster.charter, players=(ann, own, rider))), 0
    )
    assert bo.roster == roster


def test_a_guest_leaves_a_table_whose_rules_are_unplayable():
    room = Room()
    bo = room.enter("Bo")
    charter = replace(bo.roster.charter, rules=replace(bo.roster.charter.rules, jokers=(99,) * 7))
    bo.receive(room.keyring.link, replace(bo.roster, charter=charter), 0)
    assert "jokers must be" in str(bo.turned_away) and bo.roster.charter != charter


@pytest.mark.parametrize(("reason", "fate"), [("full", "forgotten"), ("silent", "kept")])
def test_a_machine_that_is_turned_away_says_so_in_its_snapshot_and_does_no_more(reason, fate):
    room, keyring = Room(), Keyring(b"bo")
    opener, now = room.keyring.link, 60 if reason == "silent" else 0
    bo = Machine(Joining(room.draft.id, "Bo"), keyring, Automation(autoplay=True), {}, 0, 0)
    bo.hear(opener, b"", 0)
    if reason != "silent":
        bo.hear(opener, pack(Rebuff(reason)), 0)
    bo.advance(now)
    charter = replace(room.draft, players=(*room.draft.players, keyring.player(0, "Bo")))
    bo.hear(opener, pack(replace(room.lobby.roster, charter=charter, closing=True)), now)
    bo.advance(now + 1)
    effects = bo.flush()
    assert effects == Effects() and bo.snapshot(effects, now).turned_away.reason == reason
    assert bo.close().fate == fate


def test_a_guest_gives_up_on_a_silent_opener_and_takes_no_unsigned_charter():
    room = Room()
    bo = room.enter("Bo")
    bo.receive(room.keyring.link, Header("p2p-rummy-log", VERSION, bo.roster.charter, ()), room.now)
    bo.advance(room.now + 10)
    assert bo.header is None
    bo.advance(room.now + 20)
    assert "out of reach" in str(bo.turned_away)


def test_a_latecomer_takes_no_roster_that_leaves_it_out():
    room = Room()
    late = Guest(room.draft.id, "Liz", Keyring(b"liz"), Effects(), 0, 0, late=True)
    late.receive(room.keyring.link, room.lobby.roster, 0)
    assert late.roster is None


def test_nobody_is_seated_with_a_false_name_key_or_identity_and_only_guests_chat():
    room, liz = Room(), Keyring(b"liz", bytes(32))
    for name, key in (("L\u202ez", liz.keys[0]), ("Liz", bytes(32)), ("Liz", room.keyring.keys[0])):
        room.lobby.receive(liz.link, Join(name, key), 0)
    Conversation(room.keyring.signer(0), 0, said := Effects()).say("hi", room.draft, [b""], 0)
    room.lobby.receive(liz.link, unpack(said.sends[0][1]), 0)
    assert not room.effects.notices

    for table, seats in (("0" * 16, 1), (room.draft.id, 2)):
        player = liz.player(0, "Liz", table)
        join = Join("Liz", player.key, identity=player.identity, voucher=player.voucher)
        room.lobby.receive(liz.link, join, 0)
        room.lobby.advance(0)
        assert room.lobby.roster.charter.players[1:] == (player,) * (seats - 1)


def test_the_opener_alone_is_told_once_of_each_caller_who_must_upgrade():
    world = World(seed=1, machines=2, seated=False)
    for machine in world.machines:
        machine.automation.autoplay = False
    told = []
    for machine, host in product(world.machines, ["10.0.0.7", "10.0.0.7", "10.0.0.8"]):
        machine.handle(CallerMustUpgrade(host))
        told += [(machine.name, notice.host) for notice in machine.snapshot.notices]
    assert told == [("Ann", "10.0.0.7"), ("Ann", "10.0.0.8")]


def test_someone_who_was_seated_and_is_sent_away_is_told_just_that():
    world = World(seed=1, machines=3, seated=False)
    opener, guest, _ = world.machines
    opener.automation.autoplay = False
    world.run(lambda: guest.snapshot and guest.snapshot.seat)
    opener.handle(requests.SendAway(guest.link))
    world.run(lambda: guest.turned_away)
    assert str(guest.snapshot.turned_away).startswith("Ann has sent you away from that table.")
