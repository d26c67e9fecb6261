"""The four readers of untrusted input. Each may refuse, and none may raise anything else.

Under atheris (pip install atheris): python -m tests.fuzz.targets NAME -max_total_time=600
"""

import sys
import tempfile
from contextlib import nullcontext, suppress
from functools import cache
from pathlib import Path

if __name__ == "__main__":
    import atheris

with atheris.instrument_imports(include=["p2p_rummy"]) if __name__ == "__main__" else nullcontext():
    from p2p_rummy.errors import RummyError
    from p2p_rummy.log.audit import audit
    from p2p_rummy.log.encoding import Malformed
    from p2p_rummy.net.discovery import read_record
    from p2p_rummy.peer.messages import pack, unpack
    from p2p_rummy.player.prompt import parse_commands
    from p2p_rummy.player.readings import readings
    from p2p_rummy.rules.judge import judge_cases
    from p2p_rummy.rules.view import View
    from p2p_rummy.text import is_clean
    from tests.sim.world import World

LOG = (Path(__file__).parents[1] / "vectors" / "logs" / "fair.jsonl").read_bytes().splitlines(True)


@cache
def real_frames():
    """One of each length that a short game sends, so every kind of message in play."""
    world, frames = World(1, 3, {"based_on": "basic", "cards_dealt": 3}), {}
    world.observe = lambda _, effects: frames.update({len(f): f for _, f in effects.sends})
    world.machines[0].table.say("hello", 0.0)
    world.machines[2].table.stay.leave()
    world.run_for(1.5)
    return [pack(world.header), *(frame for frame in frames.values() if len(frame) < 2000)]


@cache
def listening():
    world = World(1, 3, {"based_on": "basic", "cards_dealt": 3})
    return world.machines[0].table, world.machines[1].link


def wire(data):
    with suppress(Malformed):
        message = unpack(data)
        assert pack(message) == data
        table, link = listening()
        table.receive(link, message, 0.0)
        table._effects.take()


def log(data):
    text = data.decode(errors="replace")
    for lines in (text.splitlines(True), [LOG[0].decode(), *text.splitlines(True)]):
        finding = audit(enumerate(filter(str.strip, lines), 1))
        assert finding.cheat is None


def record(data):
    pairs = (part.partition(b"=") for part in data.split(b"\n"))
    text = {key: value if equals else None for key, equals, value in pairs}
    found = read_record(text, ["10.0.0.1"], 47800)
    assert not found or (len(found.link) == 32 and (not found.name or is_clean(found.name, 48)))


@cache
def view():
    case = {
        "rules": {"based_on": "contract", "wild_ranks": ["2"]},
        "drawn": True,
        "hands": ["JK JK 2C 2H 5H 7H 7H 7S 7D 8H 9H AS KS", "3C"],
        "melds": ["1: 4H JK=5H 6H", "2: 9C 9D 2S=9S"],
    }
    return View(1, judge_cases({"case": [case]})[0].position, (), ())


def command(data):
    with suppress(RummyError):
        for verb, rest in (c for c in parse_commands(data.decode(errors="replace")) if c.is_move):
            assert all(map(view().allows, readings(view(), verb, rest)))


TARGETS = {
    "wire": (wire, real_frames),
    "log": (log, lambda: [LOG[0], LOG[1], b"".join(LOG[1:5])]),
    "record": (record, lambda: [b"v=1\nid=" + b"a" * 16 + b"\nlink=" + b"b" * 64 + b"\nname=Ann"]),
    "command": (
        command,
        lambda: [
            b"down 7 7 jk, 7-9h",
            b"add 2c=7h to 1; x k",
            b"slide 5h in 1 high",
            b"swap 5",
            b"say hi; y",
        ],
    ),
}

if __name__ == "__main__":
    target, samples = TARGETS[sys.argv[1]]
    corpus = tempfile.mkdtemp()
    for number, sample in enumerate(samples()):
        Path(corpus, str(number)).write_bytes(sample)
    atheris.Setup([sys.argv[0], corpus, *sys.argv[2:]], target)
    atheris.Fuzz()
