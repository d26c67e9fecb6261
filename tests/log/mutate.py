"""Takes out each check of the verifiers, the referee and the peer in turn, in a copy of the
package, and reports any whose loss no test notices.

With pytest-cov installed: python -m tests.log.mutate [FILE[:LINE] ...]
"""

import ast
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from coverage import CoverageData

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "p2p_rummy"
FILES = [
    *(f"crypto/{name}.py" for name in ("group", "equality", "shuffle")),
    *(str(path.relative_to(PACKAGE)) for path in sorted(PACKAGE.glob("log/[a-z]*.py"))),
    *(str(path.relative_to(PACKAGE)) for path in sorted(PACKAGE.glob("peer/**/[a-z]*.py"))),
]
# Those that run the code in their own process, where its lines can be traced.
TESTS = [
    f"tests/{name}"
    for name in ("vectors", "crypto", "log", "peer", "player", "sim", "store/test_opening.py")
]
CHECKING_CALLS = (
    "verify",
    "_expect",
    "check_draft",
    "check_charter",
    "check_rules",
    "check_table",
    "check_player",
    "check_header",
    "check_admission",
    "check_ballot",
    "_check_place",
    "_authentic",
    "keep_evidence",
    "engine.play",
)
# No test could notice these: without them the answer is the same, only later or by another way.
SHORTCUTS = {
    "crypto/group.py": ("point == G", "len(terms) == 1 and terms[0][0] == 1"),
    "log/flow.py": ("not points",),
    "log/state.py": ("self.position is None",),
    "peer/ballots/voter.py": (
        "not (stance.proofs or stance.absent or stance.all_would_end or stance.to_admit)",
    ),
    "peer/ledger/evidence.py": ("not self._proofs and (not self._forks)",),
    "peer/ledger/clerk.py": ("known and known.body == entry.body",),
    "peer/lobby/guest.py": ("roster == self.roster",),
    "peer/sync/restart_guard.py": ("self._link(ping.seat) not in self._unheard",),
    "peer/table.py": ("view is None", "not due"),
}
TURNING_AWAY = ast.Raise | ast.Return | ast.Continue


def checks(tree):
    """Each is what goes, the line that runs when it acts, and what stands in its place."""
    for node in ast.walk(tree):
        if isinstance(node, ast.If) and isinstance(node.body[-1], TURNING_AWAY):
            either = isinstance(node.test, ast.BoolOp) and isinstance(node.test.op, ast.Or)
            for part in node.test.values if either else [node.test]:
                yield part, node.body[-1].lineno, "False"
        elif isinstance(node, ast.Expr) and ast.unparse(node).partition("(")[0].endswith(
            CHECKING_CALLS
        ):
            yield node.value, node.lineno, "None"
        elif isinstance(node, ast.match_case) and node.guard:
            yield node.guard, node.guard.lineno, "True"
        elif isinstance(node, ast.Dict) and "'factors'" in ast.unparse(node):
            yield from ((equation, node.lineno, "[]") for equation in node.values)


def without(source, node, instead):
    lines = source.encode().splitlines(True)
    start = sum(map(len, lines[: node.lineno - 1])) + node.col_offset
    end = sum(map(len, lines[: node.end_lineno - 1])) + node.end_col_offset
    return source.encode()[:start] + instead.encode() + source.encode()[end:]


def pytest(folder, *arguments):
    command = [sys.executable, "-m", "pytest", "-q", "-m", "", *arguments]
    env = os.environ | {"PYTHONPATH": str(folder), "PYTHONDONTWRITEBYTECODE": ""}
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)


def trace(folder):
    """Which tests run each line, and how long each test takes."""
    layers = (f"--cov=p2p_rummy/{layer}" for layer in ("crypto", "log", "peer"))
    run = pytest(folder, *layers, "--cov-context=test", "-vv", "--durations=0", *TESTS)
    assert not run.returncode, f"the tests fail with every check in place:\n{run.stdout[-3000:]}"
    seconds, lines = Counter(), CoverageData(folder / ".coverage")
    for took, test in re.findall(r"^([\d.]+)s (?:setup|call) +(.+)$", run.stdout, re.MULTILINE):
        seconds[test] += float(took)
    lines.read()
    return lines, seconds


def is_noticed(folder, tests):
    if not tests:
        return False
    (folder / "chosen").write_text("\n".join(tests))
    run = pytest(folder, "-n0", "-x", "--timeout=60", "@chosen")
    assert run.returncode in (0, 1) or "Error" in run.stdout, run.stdout + run.stderr
    return run.returncode != 0


def main():
    missed = tried = 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        for part in ("p2p_rummy", "tests", "docs"):
            shutil.copytree(ROOT / part, folder / part)
        shutil.copy(ROOT / "pyproject.toml", folder)
        lines, seconds = trace(folder)
        for file, _, only in (place.partition(":") for place in sys.argv[1:] or FILES):
            path = folder / "p2p_rummy" / file
            source, runs = path.read_text(), lines.contexts_by_lineno(str(path))
            for node, line, instead in checks(ast.parse(source)):
                if (only and int(only) != node.lineno) or ast.unparse(node) in SHORTCUTS.get(
                    file, ()
                ):
                    continue
                tests = {context.rpartition("|")[0] for context in runs.get(line, ())} - {""}
                path.write_bytes(without(source, node, instead))
                tried += 1
                # The quickest first, since the first failure ends a run.
                if not is_noticed(folder, sorted(tests, key=lambda test: (seconds[test], test))):
                    missed += 1
                    print(f"not noticed: {file}:{node.lineno} {ast.unparse(node)}", flush=True)
            path.write_text(source)
    print(f"{tried} checks taken out, {missed} not noticed")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
