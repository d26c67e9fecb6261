import json
import shutil
from pathlib import Path

import pytest

from p2p_rummy import load_bot, parse_move
from p2p_rummy.bots.advice import advise
from p2p_rummy.report.review import Review
from p2p_rummy.rules.moves import Discard, Draw
from p2p_rummy.store.stand_in import StandInRecord
from tests.processes import Peer, Person, run
from tests.sim import world

LOGS = Path(__file__).parents[1] / "vectors" / "logs"


class Dozy:
    """Seat 1 never takes a discard, and throws its cheapest card. Seat 2 plays as the hint does."""

    def move(self, view):
        if view.seat == 2:
            return load_bot("sharp").move(view)
        move = load_bot("steady").move(view)
        if isinstance(move, Discard):
            return Discard(min(view.throwable, key=view.position.rules.value))
        return Draw() if view.phase == "draw" else move


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(world, "Steady", Dozy)
        game = world.World(seed=3, machines=2, hands=2, rules={"based_on": "contract"})
        game.run()
    path = tmp_path_factory.mktemp("review") / "log.jsonl"
    path.write_bytes(game.machines[0].disk.log)
    return path


def test_the_costliest_few_come_first_and_each_better_move_is_the_hint(log):
    review = Review(log, 1)
    costs = [mistake.cost for mistake in review.mistakes]
    assert len(costs) == 5 < review.decisions and costs == sorted(costs, reverse=True)
    for view, played, better, why, _ in review.mistakes:
        assert played != better == advise(view)[0] and view.allows(played) and why


def test_it_judges_on_what_the_seat_could_know(log):
    for view, *_ in Review(log, 1).mistakes:
        assert len(view.hand) == view.held(1)
        assert set(view.position.cards(2)) <= {*view.took(2), *view.threw(2)}
        assert all(isinstance(slot, int) for slot in view.position.stock)


def test_one_who_follows_every_hint_makes_no_mistake(log):
    review = Review(log, 2)
    assert review.decisions > 10 and review.mistakes == []


def test_the_command_prints_words_or_json(log):
    found = json.loads(run("review", log, "--seat", 1, "--json").stdout)
    first = found["mistakes"][0]
    assert found["seat"] == 1 and first["hand"] in (1, 2) and parse_move(first["played"])
    words = " ".join(run("review", log, "--seat", 1).stdout.split())
    assert f"Played: {first['played']} Better: {first['better']}, because {first['why']}." in words


def test_a_foreign_log_and_a_wrong_seat_name_the_seats(log):
    for flags in ((), ("--seat", 3)):
        result = run("review", log, *flags)
        assert result.returncode == 1 and "--seat 1 for Ann or 2 for Bo" in result.stderr


def test_an_unfinished_or_damaged_log_is_covered_as_far_as_it_can_be(log, tmp_path):
    lines, path = log.read_text().splitlines(keepends=True), tmp_path / "log.jsonl"
    path.write_text("".join(lines[:-12]))
    assert "in 1 deal. It can't cover deal 2" in str(Review(path, 1).coverage)
    path.write_text("".join([*lines[:-12], *lines[-11:]]))
    assert "It stops where the log is damaged. Line" in str(Review(path, 1).coverage)
    for text, words in (
        ("".join(lines[:3] + lines[4:]), "damage"),
        ("hi\n", "not a p2p-rummy log"),
    ):
        path.write_text(text)
        result = run("review", path, "--seat", 1)
        assert result.returncode == 1 and words in result.stderr


def test_your_seat_is_found_also_in_a_copy_of_the_log(tmp_path):
    table = "--players", 2, "--hands", 1, "--rules", "basic", "--port", 0
    opener = Peer("new", *table, "--home", tmp_path / "other")
    guest = Peer("join", f"127.0.0.1:{opener.wait_for('table')['port']}", "--port", 0)
    assert (opener.exit_code(), guest.exit_code()) == (0, 0)
    theirs = opener.wait_for("game_over")["log"]
    copy = shutil.copy(theirs, tmp_path / "copy.jsonl")
    seats = [
        json.loads(run("review", *log, "--json").stdout)["seat"] for log in ([], [copy], [theirs])
    ]
    assert seats == [2, 2, 1]


def test_it_is_offered_after_a_game():
    person = Person("solo", "--name", "Ann", "--rules", "basic", "--hands", 1, "--pace", 0)
    try:
        person.type("review")
        person.expect("once your game is over")
        person.type("away")
        person.expect("review: Review")
        person.type("review")
        person.expect("Review of Ann's play.*\nIt covers 0 decisions.* that a stand-in made")
    finally:
        person.kill()


def test_only_the_moves_between_leaving_and_coming_back_are_the_stand_ins(log, tmp_path):
    copy = Path(shutil.copy(log, tmp_path))
    for step, is_playing in ((0, False), (20, True), (30, True), (60, False), (70, False)):
        StandInRecord(copy).note(1, step, is_playing)
    assert [n for n in range(100) if StandInRecord(copy).played(1, n)] == list(range(20, 60))
    assert 0 < Review(copy, 1).decisions < Review(log, 1).decisions
    assert Review(copy, 2).coverage == Review(log, 2).coverage
    (tmp_path / "stand-in.json").write_text("{")
    assert Review(copy, 1).coverage == Review(log, 1).coverage
