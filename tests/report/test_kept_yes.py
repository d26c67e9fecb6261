"""The last to vote on an early end says no, and keeps a yes for a second log."""

import json
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from p2p_rummy.log.encoding import encode
from p2p_rummy.log.entries import sign
from p2p_rummy.peer import requests
from p2p_rummy.peer.ballots.motions import END
from p2p_rummy.report.verify import verify_log
from p2p_rummy.store.files import StorageError
from p2p_rummy.store.game import GameFolder
from tests.processes import run, verdict
from tests.sim.scenes import in_play, let_play, log_of
from tests.store.folders import JOURNAL, LOG, V1, contents, shared_game

REFUSALS = "refusals.jsonl"
HEADING = b'{"format":"p2p-rummy-refusals","version":1}\n'


@pytest.fixture(scope="module")
def game():
    world = in_play()
    cheat = world.machines[2].table
    cheat.voter._approves = lambda poll: False
    for machine in world.machines:
        machine.handle(requests.Answer(END, True))
    world.run(lambda: any(len(poll.yes) == 2 and poll.no for poll in cheat.ledger.polls))
    poll = next(poll for poll in cheat.ledger.polls if len(poll.yes) == 2 and poll.no)
    for machine in world.machines:
        machine.handle(requests.Answer(END, False))
    world.run_for(2)
    let_play(world)
    (no,) = poll.no.values()
    yes = sign(replace(no, yes=True), cheat.state.table, cheat.seats[no.seat].signer)
    votes = sorted([*poll.yes.values(), yes], key=lambda vote: vote.seat)
    before = [line for step in cheat.ledger.chain.steps[: no.step - 1] for line in step.lines]
    return SimpleNamespace(world=world, no=no, yes=yes, lines=[*before, poll.ballot, *votes])


@pytest.fixture
def second(game, tmp_path):
    (tmp_path / "shown").mkdir()
    (path := tmp_path / "shown" / "second.jsonl").write_bytes(log_of(game.world.header, game.lines))
    return path


def forget(folder):
    GameFolder.reopen(folder).close("forgotten")
    return folder


def accused(*files):
    return verify_log(*files).cheat


def test_the_no_outlives_the_journal_and_convicts_beside_the_real_log(game, second):
    folder = forget(shared_game(game.world))
    assert set(contents(folder)) == {LOG, REFUSALS}
    assert (folder / REFUSALS).read_bytes().startswith(HEADING + encode([game.no]) + b"\n")
    assert verify_log(folder / LOG).verdict == "fair"
    assert verify_log(second).verdict == "unfinished"
    found = verdict(folder / LOG, second)
    assert (found["verdict"], found["cheat"]) == ("cheated", game.no.seat)
    assert "a yes and a no" in found["reason"] and REFUSALS in found["reason"]


def test_a_journal_convicts_beside_a_log_and_either_file_does_as_an_argument(game, second):
    folder = shared_game(game.world)
    assert accused(second, folder / LOG) == accused(folder / JOURNAL, second) == game.no.seat
    renamed = (forget(folder) / REFUSALS).rename(folder / "from Ann.txt")
    renamed.write_text(renamed.read_text(), encoding="utf-16")
    assert accused(second, renamed) == game.no.seat
    assert verify_log(folder / LOG, renamed) == verify_log(folder / LOG)


def test_a_yes_counts_however_it_is_spelt(game, second):
    second.write_bytes(second.read_bytes().replace(b'"vote"', b'"\\u0076ote"'))
    second.with_name(REFUSALS).write_bytes(HEADING + encode([game.no]))
    assert accused(second) == game.no.seat


def test_nothing_more_is_kept_of_a_game_without_a_no(fair_game):
    assert set(contents(forget(shared_game(fair_game)))) == {LOG}


def test_the_journal_stays_if_the_noes_cannot_be_written(game, second, monkeypatch):
    def fail(*_):
        raise StorageError("The disk is full.")

    monkeypatch.setattr("p2p_rummy.store.refusals.replace_file", fail)
    folder = forget(shared_game(game.world))
    assert set(contents(folder)) == {LOG, JOURNAL}
    assert accused(folder / LOG, second) == game.no.seat


def signed_by(game, machine, vote, table=None):
    signer = game.world.machines[machine].keyring.signer(0)
    return HEADING + encode([sign(vote, table or game.world.header.charter.hash, signer)]) + b"\n"


WORTHLESS = {
    "a yes turned into a no": lambda g: HEADING + encode([replace(g.yes, yes=False)]),
    "another seat's signature": lambda g: signed_by(g, 0, g.no),
    "another table's no": lambda g: signed_by(g, 2, g.no, table=bytes(32)),
    "another ballot's no": lambda g: signed_by(g, 2, replace(g.no, ballot=bytes(32))),
    "the same yes": lambda g: signed_by(g, 2, g.yes),
    "another game's journal": lambda g: next(V1.glob(f"home/games/*/{JOURNAL}")).read_bytes(),
    "a cut line": lambda g: HEADING + encode([g.no])[:-20],
    "nothing": lambda g: b"",
    "bytes": lambda g: bytes(range(256)),
    "deep nesting": lambda g: b'["vote",' + b"[" * 100_000,
    "a line past the limit": lambda g: HEADING + bytes(3 * 10**6),
    "a newer format": lambda g: HEADING.replace(b"1}", b"2}") + encode([g.no]),
}


@pytest.mark.parametrize("kind", WORTHLESS)
def test_a_worthless_file_convicts_nobody_and_changes_no_verdict(game, second, kind):
    real = second.with_name(LOG)
    real.write_bytes(game.world.machines[0].disk.log)
    for name in (REFUSALS, JOURNAL):
        second.with_name(name).write_bytes(WORTHLESS[kind](game))
    assert [verify_log(log).verdict for log in (real, second)] == ["fair", "unfinished"]
    assert accused(second, second.with_name(REFUSALS)) is None


def test_a_newer_file_says_to_upgrade_and_one_with_no_log_says_what_is_missing(game, second):
    (file := second.with_name(REFUSALS)).write_bytes(WORTHLESS["a newer format"](game))
    assert "Upgrade" in verify_log(second).reason
    given = verify_log(second, file)
    assert given.verdict == "unreadable" and "Upgrade" in given.reason
    alone = run("verify", "--json", file)
    assert alone.returncode == 2 and "not a log itself" in json.loads(alone.stdout)["reason"]
