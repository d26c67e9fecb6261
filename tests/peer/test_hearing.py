"""What another machine sends counts only if it is signed, in place and within bounds."""

import pytest
from msgspec import UNSET
from msgspec.structs import replace

from p2p_rummy.crypto.signing import Signer
from p2p_rummy.errors import IllegalMove
from p2p_rummy.log import bodies
from p2p_rummy.log.charter import Header
from p2p_rummy.log.encoding import Malformed, encode
from p2p_rummy.log.entries import Ballot, Departure, Goodbye, Note
from p2p_rummy.peer.addresses import with_found
from p2p_rummy.peer.ballots.motions import END
from p2p_rummy.peer.chat import Conversation, _signed_bytes
from p2p_rummy.peer.effects import Effects
from p2p_rummy.peer.knocks import Knocks
from p2p_rummy.peer.ledger import evidence, polls
from p2p_rummy.peer.ledger.clerk import Forged
from p2p_rummy.peer.messages import MAX_MESSAGE_BYTES, Chat, Items, Join, Rebuff, Status, unpack
from p2p_rummy.rules.moves import Discard, Pass, Take
from tests.peer.test_coming_and_going import playing
from tests.peer.test_voting import Table
from tests.sim.false_ballots import HOME
from tests.sim.forger import application, stranger
from tests.sim.scenes import in_play, to_move

pytestmark = pytest.mark.usefixtures("without_the_curve")


@pytest.fixture
def table():
    return Table()


def test_nothing_counts_without_the_signature_of_its_seat(table):
    ledger, (ballot, proposal, vote) = table.bo.ledger, table.ballot([1, 3])
    goodbye = table.seats[3].sign(table.now, Goodbye(seat=3, step=table.now.step))
    for *honest, item in (
        [table.twins()[0]],
        [goodbye],
        [ballot, proposal],
        [ballot, proposal, vote],
    ):
        with pytest.raises(Forged):
            ledger.take([*honest, replace(item, sig=bytes(64))])
        assert not ledger.chain.pending and not ledger.evidence.seats
        assert [list(poll.yes) for poll in ledger.polls] == ([[1]] if item is vote else [])


def test_a_vote_counts_only_from_a_voter_and_at_the_place_of_its_ballot(table):
    ballot, proposal, vote, of_the_absent = table.ballot([1, 3, 4])
    misplaced = table.seats[3].sign(table.now, replace(vote, step=vote.step + 1))
    table.bo.ledger.take([ballot, proposal, misplaced, of_the_absent])
    assert [list(poll.yes) for poll in table.bo.ledger.polls] == [[1]]


def test_a_proof_too_large_for_a_ballot_is_not_kept(table, monkeypatch):
    monkeypatch.setattr(evidence, "_MAX_EVIDENCE_BYTES", 100)
    table.bo.ledger.take([table.seats[4].entry(table.now, bodies.Result((), ()))])
    assert not table.bo.ledger.evidence.seats


def test_chat_needs_a_seat_s_signature_and_a_watcher_has_a_name_and_no_bell(table):
    charter, stranger_key = table.now.charter, Signer(bytes(32))

    def heard(signer, text, watcher=UNSET, **changes):
        chat, effects = Chat(signer.public, 1, text, watcher=watcher), Effects()
        chat = replace(chat, sig=signer.sign(_signed_bytes(chat, charter)), **changes)
        Conversation(signer, 0, effects).hear(chat, charter, (), 0)
        return [(notice.name, getattr(notice, "text", "")) for notice in effects.notices]

    assert heard(table.seats[1].signer, "hi") == [("Ann", "hi")]
    assert heard(stranger_key, "hi", "Wat") == [("Wat", "hi")]
    assert not heard(table.seats[1].signer, "hi", count=7)
    assert _signed_bytes(Chat(b"", 1, "", watcher="A"), charter) != _signed_bytes(
        Chat(b"", 1, "", watcher="B"), charter
    )
    assert not heard(stranger_key, "hi") and not heard(stranger_key, "", "Wat")


def test_an_application_must_be_signed_and_possible():
    world = playing()
    applicants, state = world.machines[0].table.applicants, world.machines[0].table.state
    liz, signer = stranger().player(0, "Liz"), stranger().signer(0)
    assert not applicants.hear(application(state, liz, stranger(1).signer(0)), world.now)
    assert not applicants.hear(application(state, replace(liz, name="BO"), signer), world.now)
    assert applicants.hear(application(state, liz, signer), world.now)


def test_whoever_was_sent_away_does_not_get_to_knock_again():
    knocks = Knocks(private=True, effects=(effects := Effects()))
    knocks.answer(bytes(32), False)
    assert not knocks.lets_in(bytes(32), Join("Di", bytes(32)), 0) and not knocks.waiting(0)
    assert unpack(effects.sends[-1][1]) == Rebuff("sent away")


def test_the_address_book_is_bounded_and_keeps_its_order():
    book = {}
    for link in range(40):
        book = with_found(book, bytes([link]), "10.0.0.1:1")
    book = with_found(book, b"\0", "10.0.0.2:1")
    assert len(book) == 32 and with_found(book, b"\0", "10.0.0.1:1") == book


def test_only_a_person_at_a_known_table_shows_an_identity():
    keyring = stranger(0, HOME)
    shown = [keyring.player(*about).identity for about in ((0, "A", "t"), (1, "B", "t"), (0, "A"))]
    assert list(map(bool, shown)) == [True, False, False]


def test_a_ballot_opens_only_on_the_yes_of_its_lowest_voter_at_its_own_place(table, monkeypatch):
    ledger, (ballot, proposal, vote) = table.bo.ledger, table.ballot([1, 3])
    ledger.take([ballot, vote])
    ledger.take([ballot, table.seats[1].sign(table.now, replace(proposal, step=1))])
    monkeypatch.setattr("p2p_rummy.peer.ledger.clerk.MAX_LINE_BYTES", 10)
    ledger.take([ballot, proposal])
    assert not list(ledger.polls)


def test_a_proposer_s_allowance_is_not_stretched_by_a_forged_backer(table, monkeypatch):
    monkeypatch.setattr(polls, "_BYTES_PER_SPONSOR", 1)
    for attempt in (1, 2):
        table.bo.ledger.take(table.ballot([1], attempt))
    *honest, backer = table.ballot([1, 3], 3)
    with pytest.raises(Forged):
        table.bo.ledger.take([*honest, replace(backer, sig=bytes(64))])
    assert [poll.ballot.attempt for poll in table.bo.ledger.polls] == [1]


def test_a_forged_proposal_does_not_convict_its_seat(table):
    ballot, proposal = table.ballot([1], 1, Departure(4, "left"))
    with pytest.raises(Forged):
        table.bo.ledger.take([ballot, replace(proposal, sig=bytes(64))])
    table.bo.ledger.take([ballot, proposal])
    assert table.bo.ledger.evidence.seats == {1}


def test_a_note_and_the_entry_of_a_seat_that_is_not_here_yet_are_passed_over(table):
    note = table.seats[1].sign(table.now, Note(seat=1, step=1, says="paused", about=bytes(32)))
    entry = table.twins()[0]
    table.bo.ledger.take([note, replace(entry, seat=5), entry])
    assert table.bo.ledger.chain.pending and not table.bo.ledger.journal.is_paused


def test_a_table_of_version_1_passes_over_a_ballot_of_version_2():
    ann, bo = (machine.table for machine in in_play(machines=2, version=1).machines)
    ballot = Ballot(ann.state.step, ann.state.head, 1, (), end=True)
    bo.ledger.take([ballot, *ann.signing._votes(ballot, [1], True)])
    assert not list(bo.ledger.polls)


def test_a_vote_of_its_own_that_it_had_lost_and_a_no_that_frees_it_are_stored(table):
    ballot, proposal, own, vote = table.ballot([1, 2, 3])
    stored = table.bo._effects.evidence
    table.bo.ledger.take([ballot, proposal, own])
    assert stored == [encode((ballot, proposal, own))]
    no = table.seats[3].sign(table.now, replace(vote, yes=False))
    table.bo.ledger.take([no])
    assert stored[1:] == [encode((ballot, proposal, own, no))]


def test_a_ping_must_be_another_machine_s_and_signed_by_it(table):
    (ping,) = table.ann.gossip._heartbeat.pings()[:1]
    assert not table.ann.presence.hear(ping, b"")
    assert not table.bo.presence.hear(replace(ping, held=True), b"")
    assert table.bo.presence.hear(ping, b"")


def test_a_game_of_version_1_is_not_ended_because_a_ping_asks_for_it():
    world = in_play(machines=2, version=1)
    ann, bo = world.machines
    bo.table.motions.answer(END, True)
    world.run_for(3)
    assert ann.table.motions.backs(END) and b'"end"' not in ann.disk.journal


@pytest.mark.parametrize(
    ("frame", "words"),
    [
        (b"\x04" + b'{"kind":"leave"}'.ljust(MAX_MESSAGE_BYTES), "not a message"),
        (b"GET / HTTP/1.1", "not a message"),
        (b'\x05{"kind":"leave"}', "Upgrade this one"),
        (b'\x03{"kind":"leave"}', "Ask them to upgrade"),
    ],
    ids=["long", "foreign", "newer", "older"],
)
def test_a_frame_is_refused_for_its_size_form_or_version(frame, words):
    with pytest.raises(Malformed, match=words):
        unpack(frame)


def test_a_player_who_joins_again_gets_the_charter_and_a_stranger_a_refusal(table):
    for link in (table.ann.ledger.link, stranger().link):
        table.bo.receive(link, Join("Ann", bytes(32)), table.world.now)
    assert [type(unpack(frame)) for _, frame in table.bo._effects.sends] == [Header, Rebuff]


def test_a_watcher_can_give_a_move_back_only_to_a_machine_that_has_restarted(table):
    mover = to_move(table.world)[0].table
    mover.receive(stranger().link, Items((table.twins()[0],), page=True), table.world.now)
    assert mover.state.head == table.now.head


def test_at_a_private_table_only_someone_who_was_let_in_can_ask_to_play():
    world = playing(2, private=True)
    ann, liz = world.machines[0].table, stranger()
    for is_let_in in (False, True):
        ann.knocks.answer(liz.link, is_let_in)
        ann.receive(
            liz.link, application(ann.state, liz.player(0, "Liz"), liz.signer(0)), world.now
        )
        assert len(ann.applicants.describe()) == is_let_in


def test_a_play_that_runs_on_past_the_end_of_the_turn_is_refused_whole():
    mover = to_move(in_play(may_i=True))[0].table
    step, card = mover.state.step, mover.view(mover.state).hand[0]
    with pytest.raises(IllegalMove, match="isn't your turn"):
        mover.play(mover.person, [Take(), Discard(card), Pass()], step)
    assert mover.state.step == step


def test_at_a_private_table_a_stranger_gets_no_charter_and_no_page_and_moves_nothing():
    world = in_play(private=True)
    mover, other, _ = (machine.table for machine in to_move(world))
    state, link = other.state, stranger().link
    entry = mover.seats[mover.person].entry(state, bodies.Play("take"))
    asking = Join("Eve", bytes(32), watch=True), Status(1, state.table, (), (), (), ())
    for message in (*asking, Items((entry,))):
        other.receive(link, message, world.now)
    assert [unpack(frame) for _, frame in other._effects.sends] == [Rebuff("wait")]
    assert other.state is state
