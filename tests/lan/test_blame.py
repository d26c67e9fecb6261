"""Real processes: a restored backup frames nobody, and a bot makes no majority."""

import shutil

import pytest

from tests.processes import Person, finish_together, verdict, wait_until

pytestmark = pytest.mark.slow

BASIC = ("--rules", "basic", "--hands", 1)


def test_a_restored_backup_waits_for_the_machine_that_heard_its_last_move(make_lan):
    lan = make_lan(3)
    people = {1: lan.start(1, "new", "--players", 3, *BASIC, kind=Person)}
    people |= {host: lan.start(host, "join", kind=Person) for host in (2, 3)}
    for person in people.values():
        person.expect("LOBBY")
        person.type("ready")
    for person in people.values():
        person.expect("dealt, and turned up")
    mover = wait_until(lambda: next((h for h, p in people.items() if "YOUR TURN" in p.text), 0))
    witness, third = (host for host in people if host != mover)
    home, backup = lan.folder / f"home{mover}", lan.folder / "backup"
    shutil.copytree(home, backup)
    people[third].kill()
    people[mover].type("draw")
    (heard,) = (lan.folder / f"home{witness}").glob("games/*/log.jsonl")
    wait_until(lambda: b'"move":"draw"' in heard.read_bytes())
    people[mover].kill(), people[witness].kill()
    shutil.rmtree(home)
    backup.rename(home)

    behind, restored = lan.start(third, "resume"), lan.start(mover, "resume", kind=Person)
    restored.expect(
        f"Waiting for P{witness}, to check that your saved game is the latest.*go on without"
    )
    assert "YOUR TURN" not in restored.text
    back = lan.start(witness, "resume")
    restored.expect("You drew")
    restored.kill()
    result = finish_together([behind, back, lan.start(mover, "resume")])
    assert (result["verdict"], result["removed"]) == ("fair", [])


def test_a_person_and_a_bot_who_go_on_alone_are_contested(make_lan):
    lan = make_lan(2)
    flags = ("--pace", 0.1, "--give-up-after", 4)
    opener = lan.start(1, "new", "--players", 3, "--bots", 1, *BASIC, *flags)
    lan.start(2, "join", "--pace", 0.1).wait_for("turn")
    lan.cut(1, 2)
    assert verdict(opener.wait_for("game_over")["log"])["verdict"] == "contested"
