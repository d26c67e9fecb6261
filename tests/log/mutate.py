"""Takes out each check of the verifiers, the referee and the peer in turn, in a copy of the
package, and reports any whose loss no test notices: python -m tests.log.mutate [FILE ...]
"""

import ast
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "p2p_rummy"
FILES = [
    *(f"crypto/{name}.py" for name in ("group", "equality", "shuffle")),
    *(str(path.relative_to(PACKAGE)) for path in sorted(PACKAGE.glob("log/[a-z]*.py"))),
    *(str(path.relative_to(PACKAGE)) for path in sorted(PACKAGE.glob("peer/**/[a-z]*.py"))),
]
# The quickest first, since the first failure ends a run.
TESTS = {
    "crypto": ["tests/vectors", "tests/log/test_referee.py"],
    "log": ["tests/vectors", "tests/log", "tests/test_promises.py", "tests/peer"],
    "peer": ["tests/peer", "tests/sim/test_storms.py"],
}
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


TURNING_AWAY = ast.Raise | ast.Return | ast.Continue


def mutations(tree):
    """Each is a line, what goes, and a function that takes it out of this tree."""
    for node in ast.walk(tree):
        if isinstance(node, ast.If) and isinstance(node.body[-1], TURNING_AWAY):
            yield (
                node.lineno,
                ast.unparse(node.test),
                lambda n=node: setattr(n, "test", ast.Constant(False)),
            )
            if isinstance(node.test, ast.BoolOp) and isinstance(node.test.op, ast.Or):
                for part in node.test.values:
                    yield (
                        node.lineno,
                        ast.unparse(part),
                        lambda n=node.test, p=part: n.values.__setitem__(
                            n.values.index(p), ast.Constant(False)
                        ),
                    )
        elif isinstance(node, ast.Expr) and ast.unparse(node).partition("(")[0].endswith(
            CHECKING_CALLS
        ):
            yield (
                node.lineno,
                ast.unparse(node),
                lambda n=node: setattr(n, "value", ast.Constant(None)),
            )
        elif isinstance(node, ast.match_case) and node.guard:
            yield (
                node.guard.lineno,
                ast.unparse(node.guard),
                lambda n=node: setattr(n, "guard", None),
            )
        elif isinstance(node, ast.Dict) and "'factors'" in ast.unparse(node):
            for at, key in enumerate(node.keys):
                yield (
                    key.lineno,
                    f"the equation {key.value}",
                    lambda n=node, i=at: n.values.__setitem__(i, ast.List([], ast.Load())),
                )


def passes(folder, file):
    tests = TESTS[file.partition("/")[0]]
    command = [sys.executable, "-B", "-m", "pytest", "-n0", "-x", "-q", "--timeout=60", *tests]
    env = os.environ | {"PYTHONPATH": str(folder)}
    return subprocess.run(command, cwd=folder, env=env, capture_output=True).returncode == 0


def main():
    missed = tried = 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for part in ("p2p_rummy", "tests"):
            shutil.copytree(
                ROOT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__")
            )
        shutil.copy(ROOT / "pyproject.toml", folder)
        files = sys.argv[1:] or FILES
        for layer in {file.partition("/")[0] for file in files}:
            assert passes(folder, layer), "the tests fail with every check in place"
        for file in files:
            path = folder / "p2p_rummy" / file
            source = path.read_text()
            for index in range(len(list(mutations(ast.parse(source))))):
                tree = ast.parse(source)
                line, what, take_out = list(mutations(tree))[index]
                take_out()
                path.write_text(ast.unparse(ast.fix_missing_locations(tree)))
                tried += 1
                if passes(folder, file):
                    missed += 1
                    print(f"not noticed: {file}:{line} {what}", flush=True)
            path.write_text(source)
    print(f"{tried} checks taken out, {missed} not noticed")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
