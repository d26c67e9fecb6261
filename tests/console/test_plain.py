"""The real program in --plain: what it reads, and people who come and go."""

import os
import subprocess

from tests.processes import PROGRAM, verdict

SOLO = [*PROGRAM, "solo", "--name", "Gran", "--rules", "basic", "--bots", "1", "--pace", "0"]


def piped(data, *flags):
    env = os.environ | {"PYTHONUTF8": "1"}
    result = subprocess.run([*SOLO, *flags], input=data, capture_output=True, env=env, timeout=100)
    assert result.returncode == 0 and not result.stderr
    return result.stdout.decode()


def test_a_bom_is_skipped_and_a_stray_byte_spoils_only_itself():
    shown = piped("\ufeffsay grüß\r\n".encode() + b"say caf\xe9\n" + "say ♥".encode())
    said = [row.partition(" says: ")[2] for row in shown.splitlines() if " says: " in row]
    assert said == ["grüß", "caf\ufffd", "♥"]


def test_a_line_is_read_in_bounded_pieces():
    assert piped(b"z" * 10_000 + b"\n").count("isn't a command") == 3


def test_at_a_private_table_people_are_refused_admitted_kicked_nudged_and_leave(person, tmp_path):
    table = f"Den{os.getpid()}"
    ann = person("Ann", "new", "--table", table, "--private", "--rules", "basic")

    def knock(name, answer):
        guest = person(name, "join", table)
        ann.expect(f"{name} would like to sit down")
        ann.type(answer)
        return guest

    di = knock("Di", "refuse")
    di.expect("did not let you in")
    cy = knock("Cy", "admit")
    ann.expect("2  Cy")
    ann.type("kick cy")
    ann.expect("Cy was sent away")
    cy.expect("Ann has sent you away")
    assert (di.process.wait(30), cy.process.wait(30)) == (1, 1)

    bo = knock("Bo", "y")
    bo.expect(r"2  Bo \(you\)")
    bo.type("nudge; ready")
    ann.expect("Bo nudges the table")
    ann.type("ready")
    for one in (ann, bo):
        one.expect("dealt, and turned up")
    bo.type("quit for good")
    ann.expect("Bo left the game")
    ann.expect("GAME OVER: You win as the last player left")
    # Its input is still open, so its reader is waiting as it exits.
    assert bo.process.wait(30) == 0 and "Fatal" not in bo.text
    assert verdict(*tmp_path.glob("Ann/games/*/log.jsonl"))["verdict"] == "fair"
    assert not list(tmp_path.glob("Bo/games/*/seat.json"))
