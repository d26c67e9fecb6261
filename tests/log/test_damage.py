"""Any change to a log makes it fail, and none gets a player blamed."""

import json
import random

import pytest

from p2p_rummy.log.audit import audit
from tests.sim.world import World

SMALL = {"based_on": "basic", "cards_dealt": 4, "may_i": True, "stalemate_rounds": 1}


def verdict_of(lines):
    return audit(enumerate(lines, 1))


def lines_of(machine):
    return [line for _, line in machine.disk.lines()]


@pytest.fixture(scope="module")
def short_log():
    """Every kind of line but a reshuffle's, a ballot among them, in as few lines as can be."""
    world = World(seed=2, machines=3, rules=SMALL)
    last = world.machines[2]
    world.run(lambda: last.table and last.table.state.position)
    last.table.membership.leave()
    world.run()
    return lines_of(world.machines[0])


def places(value, path=()):
    if isinstance(value, dict | list) and value:
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))
    else:
        yield path


def with_change(line, path):
    parent = value = json.loads(line)
    for key in path[:-1]:
        parent = parent[key]
    match old := parent[path[-1]]:
        case bool():
            parent[path[-1]] = not old
        case int():
            parent[path[-1]] = old + 1
        case str():
            at = len(old) // 2
            parent[path[-1]] = old[:at] + ("A" if old[at : at + 1] != "A" else "B") + old[at + 1 :]
        case _:
            parent[path[-1]] = [1]
    return json.dumps(value) + "\n"


def test_the_logs_are_fair_as_they_stand(short_log, fair_game):
    assert verdict_of(short_log).verdict == "fair"
    assert verdict_of(lines_of(fair_game.machines[0])).verdict == "fair"


@pytest.mark.usefixtures("checks_shared")
def test_every_changed_value_is_damage_on_its_own_line(short_log):
    for at, line in enumerate(short_log):
        for path in places(json.loads(line)):
            # Later lines can't mend this one, and leaving most of them off keeps the test quick.
            finding = verdict_of(
                [*short_log[:at], with_change(line, path), *short_log[at + 1 : at + 3]]
            )
            if (at, path) == (0, ("version",)):
                assert finding.verdict == "unreadable" and "Upgrade" in str(finding.reason)
            else:
                assert (finding.verdict, finding.cheat) == ("damaged", None), (at, path)
                assert str(finding.reason).startswith(f"Line {at + 1}:"), (at, path)


@pytest.mark.usefixtures("checks_shared")
def test_every_line_is_needed(short_log):
    for at in range(len(short_log)):
        finding = verdict_of(short_log[:at] + short_log[at + 1 :])
        assert finding.verdict == ("unfinished" if at == len(short_log) - 1 else "damaged"), at
        assert finding.cheat is None


def test_a_repeated_or_misplaced_line_is_damage(short_log):
    for at in random.Random(0).sample(range(1, len(short_log) - 1), 12):
        before, (one, other), after = short_log[:at], short_log[at : at + 2], short_log[at + 2 :]
        assert verdict_of([*before, one, one, other, *after]).verdict == "damaged"
        assert verdict_of([*before, other, one, *after]).verdict == "damaged"


def test_a_log_cut_short_anywhere_is_unfinished(short_log):
    text = "".join(short_log)
    for size in [1, 5, 200, len(text) - 2, *random.Random(0).sample(range(len(text) - 2), 20)]:
        assert verdict_of(text[:size].splitlines(keepends=True)).verdict == "unfinished", size


def test_a_contract_game_is_as_strict(fair_game):
    lines, rng = lines_of(fair_game.machines[0]), random.Random(0)
    for at in rng.sample(range(1, len(lines) - 1), 5):
        changed = with_change(lines[at], rng.choice(list(places(json.loads(lines[at])))))
        for middle in ([changed], []):
            finding = verdict_of([*lines[:at], *middle, *lines[at + 1 :]])
            assert (finding.verdict, finding.cheat) == ("damaged", None)


def test_anything_after_the_end_is_damage(short_log):
    for extra in ('{"body":', "hello\n", short_log[5]):
        assert verdict_of([*short_log, extra]).verdict == "damaged"


def test_a_duplicate_key_is_refused_even_with_the_same_value(short_log):
    doubled = short_log[1].replace('{"body"', '{"seat":1,"body"')
    assert "a key is there twice" in str(verdict_of([short_log[0], doubled, *short_log[2:]]).reason)


@pytest.mark.parametrize(
    ("first", "verdict", "words"),
    [
        ("[1]", "unreadable", "not a p2p-rummy log"),
        ('{"name": "Ann"}', "unreadable", "not a p2p-rummy log"),
        ('{"prev": "", "step": 1}', "damaged", "charter should be here"),
        ('{"charter": ]}', "damaged", "Line 1"),
    ],
)
def test_a_first_line_is_told_apart_as_foreign_missing_or_damaged(short_log, first, verdict, words):
    finding = verdict_of([first + "\n", *short_log[1:]])
    assert finding.verdict == verdict and words in str(finding.reason)
