import pytest

from tests.processes import Person, finish_together

pytestmark = pytest.mark.slow

BASIC = ("--rules", "basic", "--hands", 1)


def test_all_pause_are_killed_and_go_on(make_lan):
    lan = make_lan(3)
    people = [lan.start(1, "new", "--players", 3, *BASIC, kind=Person)]
    people += [lan.start(host, "join", kind=Person) for host in (2, 3)]
    for awaited, typed in (("LOBBY", "ready"), ("dealt, and turned up", "pause")):
        for person in people:
            person.expect(awaited)
            person.type(typed)
    for person in people:
        person.expect("STOPPED FOR THE NIGHT.*is saved")
    for person in people:
        person.kill()

    first = lan.start(1, "resume", kind=Person)
    first.expect("Here: you. Still to come: P. and P.")
    second = lan.start(2, "resume", "--give-up-after", 1)
    first.expect("Here: you and P2. Still to come: P3")
    assert "win" not in first.text.lower()
    third = lan.start(3, "resume")
    first.expect("Play goes on")
    first.kill()
    second.kill()
    result = finish_together([lan.start(1, "resume"), lan.start(2, "resume"), third])
    assert (result["verdict"], result["removed"]) == ("fair", [])
